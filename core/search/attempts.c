#include "search/attempts.h"

#include "host/heap.h"
#include "proofs/cut.h"
#include "proofs/loose.h"
#include "search/choice.h"
#include "search/turn.h"

enum {
  NODES_PER_SEED = 14,
  PROPOSED_PER_SEED = 2, // for the network to choose from
  DEAD = -2 * WON,       // the value of a node that the waste cut has ruled out
};

typedef struct {
  Position position;
  int bonus, mark;
} Seed;

static Attempt attempt;
static int widest, most_seeds; // nodes and seeds in a layer
static Seed *seeds;
static int seed_count, planted;
static Node **proposed;
static Mark *trail;
static int trail_length;

void reserve_attempt(Attempt wanted, int stock_count) {
  attempt = wanted;
  int draws = stock.is_open ? stock_count : 0;
  int share = attempt.nodes / (draws + 4) + 1;
  widest = attempt.is_proof ? attempt.nodes : min(8 * share, attempt.nodes);
  most_seeds = attempt.is_proof ? attempt.nodes : share / NODES_PER_SEED + 1;
  if (!draws) most_seeds = 0;
  reserve_nodes(widest);
  reserve_piles(attempt.is_proof ? most_seeds : most_seeds * draws);
  seeds = ALLOCATE(Seed, most_seeds);
  proposed = ALLOCATE(Node *, attempt.is_proof ? 0 : PROPOSED_PER_SEED * most_seeds);
  trail = ALLOCATE(Mark, draws ? attempt.nodes + 1 : 0);
  frontier.is_thorough = attempt.is_proof;
}

Mark trail_at(int mark) { return trail[mark]; }

// Where a node of this layer will stand in the trail.
static int mark_of(const Node *node) { return trail_length + (int)(node - frontier.nodes); }

static void extend_trail(void) {
  for (const Node *node = frontier.nodes; node < frontier.free; node++) {
    trail[mark_of(node)] =
        node->parent ? (Mark){mark_of(node->parent), node->step} : (Mark){node->mark, DRAW};
  }
  trail_length = mark_of(frontier.free);
}

static void add_seed(const Node *node) {
  seeds[seed_count++] = (Seed){node->position, node->bonus, mark_of(node)};
}

static void seed_with_all(void) {
  for (const Node *node = frontier.nodes; node < frontier.free; node++) {
    if (node->value != DEAD) add_seed(node);
  }
}

static void seed_with_best(void) {
  bool by_terms = attempt.seeding == BY_TERMS;
  int most = by_terms ? most_seeds : PROPOSED_PER_SEED * most_seeds;
  Difference difference = attempt.seeding == FINELY ? BY_WHAT_LASTS : BY_WASTE_AND_SPACES;
  int count = select_ends(proposed, most, ANY_MARGIN, difference);
  forget_met();
  for (int index = 0; index < count; index++) {
    Node *node = proposed[index];
    int worth = by_terms ? node->value : merit(node);
    node->bonus += worth - node->value;
    enqueue(node, worth);
  }
  while (frontier.queued && seed_count < most_seeds) add_seed(dequeue());
}

// Most of a beam's layers need little, so one may take twice its share. The last takes the rest.
static int layer_size(int stock_count) {
  int left = attempt.nodes - frontier.searched;
  return min(attempt.is_proof || !stock_count ? left : 2 * left / (stock_count + 8), widest);
}

static void draw(void) {
  seed_count = planted = 0;
  if (attempt.is_proof) {
    seed_with_all();
  } else {
    seed_with_best();
  }
  extend_trail();
  set_stock_count(stock.count - 1);
  begin_search(layer_size(stock.count));
}

static void plant(const Seed *seed) {
  if (attempt.is_loose) {
    add_loose(&seed->position);
  } else {
    add_root(&seed->position, seed->bonus, seed->mark);
  }
}

// Seeds that had the same waste share the new one, which saves a proof half of its memory.
static void plant_after_draw(Seed *seed) {
  Pile *waste = waste_of(&seed->position);
  if (!waste->above || top_of(waste->above) != drawn_card()) {
    waste->above = add_to_waste(waste, drawn_card());
  }
  seed->position.piles[WASTE] = waste->above;
  plant(seed);
}

static void grow(Node *node) {
  bool is_doubted = attempt.uses_cuts && (attempt.is_proof || !node->parent);
  if (is_doubted && find_cut(&node->position, rules.columns) != EMPTY) {
    node->value = DEAD;
  } else if (attempt.is_loose) {
    expand_loose(node);
  } else {
    expand(node);
  }
}

void begin_attempt(const Position *start) {
  seed_count = planted = 0;
  trail_length = 1;
  forget_cuts();
  set_start(start);
  begin_search(layer_size(stock.count));
  plant(&(Seed){.position = *start});
}

// A node that brings nothing new takes time too, so each one brings the `stop` nearer.
static Outcome grow_layer(int *stop) {
  for (; frontier.searched < *stop; --*stop) {
    if (has_won()) return SOLVED;
    if (is_full()) return OUT_OF_NODES;
    if (planted < seed_count) {
      plant_after_draw(&seeds[planted++]);
    } else if (frontier.queued) {
      grow(dequeue());
    } else {
      return EXHAUSTED;
    }
  }
  return GROWING;
}

Outcome continue_attempt(int nodes) {
  int stop = frontier.searched + nodes;
  while (true) {
    Outcome layer = grow_layer(&stop);
    if (layer == GROWING || !stock.count || !stock.is_open) return layer;
    bool goes_on =
        attempt.is_proof ? layer == EXHAUSTED : frontier.best && layer_size(stock.count - 1);
    if (!goes_on) return layer;
    draw();
  }
}
