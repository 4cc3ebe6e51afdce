#include "search/attempts.h"

#include "host/heap.h"
#include "models/network.h"
#include "proofs/deadlock.h"
#include "proofs/relaxed.h"
#include "search/choice.h"
#include "search/turn.h"

enum {
  PROPOSED_PER_SURVIVOR = 6, // for the network to choose from
  ODDS_WEIGHT = 40,          // of the network's log-odds, where the terms' value has 1
  DEAD = -2 * WON,           // the value of a node that has a deadlock
};

// Wide beams win most deals, but a table with much to move needs deep ones.
static const int NODES_PER_SURVIVOR[] = {
    [BY_TERMS] = 14,
    [BY_NETWORK] = 24,
    [BY_NETWORK_FINELY] = 8,
};

typedef struct {
  Position position;
  int bonus, trail_index;
} Survivor;

static AttemptOptions attempt;
static int widest, most_survivors; // the most nodes and survivors in a layer
static Survivor *survivors;        // in a beam, the best first
static int survivor_count, rooted;
static int alive, most_alive; // a beam roots survivors until so many have no deadlock
static Node **proposed;
static TrailEntry *trail;
static int trail_length;

void reserve_attempt(AttemptOptions wanted, int stock_count) {
  attempt = wanted;
  int draws = stock.is_visible ? stock_count : 0;
  int share = attempt.nodes / (draws + 4) + 1;
  widest = attempt.is_proof ? attempt.nodes : min(8 * share, attempt.nodes);
  most_alive = share / NODES_PER_SURVIVOR[attempt.selection] + 1;
  most_survivors = most_alive * (attempt.selection == BY_TERMS ? 1 : PROPOSED_PER_SURVIVOR);
  if (attempt.is_proof) most_survivors = attempt.nodes;
  if (!draws) most_survivors = 0;
  reserve_nodes(widest);
  reserve_piles(attempt.is_proof ? most_survivors : most_survivors * draws);
  survivors = ALLOCATE(Survivor, most_survivors);
  proposed = ALLOCATE(Node *, attempt.is_proof ? 0 : most_survivors);
  trail = ALLOCATE(TrailEntry, draws ? attempt.nodes + 1 : 0);
  frontier.is_exhaustive = attempt.is_proof;
}

TrailEntry trail_at(int trail_index) { return trail[trail_index]; }

// The index that a node of this layer will have in the trail.
static int trail_index_of(const Node *node) { return trail_length + (int)(node - frontier.nodes); }

static void extend_trail(void) {
  for (const Node *node = frontier.nodes; node < frontier.free; node++) {
    trail[trail_index_of(node)] = node->parent
                                      ? (TrailEntry){trail_index_of(node->parent), node->step}
                                      : (TrailEntry){node->trail_index, DRAW};
  }
  trail_length = trail_index_of(frontier.free);
}

static void add_survivor(const Node *node) {
  survivors[survivor_count++] = (Survivor){node->position, node->bonus, trail_index_of(node)};
}

static void select_all(void) {
  for (const Node *node = frontier.nodes; node < frontier.free; node++) {
    if (node->value != DEAD) add_survivor(node);
  }
}

static int worth_of(const Node *node) {
  if (attempt.selection == BY_TERMS) return node->value;
  return node->value - node->bonus + ODDS_WEIGHT * log_odds(&node->position);
}

static void select_best(void) {
  Difference difference =
      attempt.selection == BY_NETWORK_FINELY ? BY_IRREVERSIBLE_MOVES : BY_WASTE_AND_SPACES;
  int count = select_ends(proposed, most_survivors, ANY_MARGIN, difference);
  clear_visited();
  for (int index = 0; index < count && proposed[index]->value != DEAD; index++) {
    Node *node = proposed[index];
    int worth = worth_of(node);
    node->bonus += worth - node->value;
    enqueue(node, worth);
  }
  while (frontier.queued) add_survivor(dequeue());
}

// Most layers of a beam need few nodes, so each may take twice its share. The last takes the rest.
static int layer_size(int stock_count) {
  int left = attempt.nodes - frontier.searched;
  return min(attempt.is_proof || !stock_count ? left : 2 * left / (stock_count + 8), widest);
}

static void draw(void) {
  survivor_count = rooted = alive = 0;
  if (attempt.is_proof) {
    select_all();
  } else {
    select_best();
  }
  extend_trail();
  set_stock_count(stock.count - 1);
  begin_search(layer_size(stock.count));
}

static void add_as_root(const Survivor *survivor) {
  if (attempt.is_relaxed) {
    add_relaxed(&survivor->position);
  } else {
    add_root(&survivor->position, survivor->bonus, survivor->trail_index);
  }
}

static bool mark_if_dead(Node *node) {
  if (!attempt.prunes_deadlocks || find_deadlock(&node->position, rules.columns) == EMPTY)
    return false;
  node->value = DEAD;
  return true;
}

// Survivors that had the same waste share the new one, which saves a proof half of its memory.
static void add_after_draw(Survivor *survivor) {
  Pile *waste = waste_of(&survivor->position);
  if (!waste->above || top_of(waste->above) != drawn_card()) {
    waste->above = add_to_waste(waste, drawn_card());
  }
  survivor->position.piles[WASTE] = waste->above;
  Node *root = frontier.free;
  add_as_root(survivor);
  if (!attempt.is_proof && frontier.free > root && !mark_if_dead(root)) alive++;
}

static void grow(Node *node) {
  if (node->value == DEAD || (attempt.is_proof && mark_if_dead(node))) return;
  if (attempt.is_relaxed) {
    expand_relaxed(node);
  } else {
    expand(node);
  }
}

void begin_attempt(const Position *start) {
  survivor_count = rooted = 0;
  alive = 1;
  trail_length = 1;
  clear_deadlock_cache();
  set_start(start);
  begin_search(layer_size(stock.count));
  add_as_root(&(Survivor){.position = *start});
}

// Expanding a node takes time even if it finds nothing new, so each one lowers `stop` by one.
static AttemptStatus grow_layer(int *stop) {
  for (; frontier.searched < *stop; --*stop) {
    if (has_won()) return SOLVED;
    if (is_full()) return OUT_OF_NODES;
    if (rooted < survivor_count && (attempt.is_proof || alive < most_alive)) {
      add_after_draw(&survivors[rooted++]);
    } else if (frontier.queued) {
      grow(dequeue());
    } else {
      return EXHAUSTED;
    }
  }
  return RUNNING;
}

AttemptStatus continue_attempt(int nodes) {
  int stop = frontier.searched + nodes;
  while (true) {
    AttemptStatus layer = grow_layer(&stop);
    if (layer == RUNNING || !stock.count || !stock.is_visible) return layer;
    bool goes_on = attempt.is_proof ? layer == EXHAUSTED : alive && layer_size(stock.count - 1);
    if (!goes_on) return layer;
    draw();
  }
}
