#include "search/turn.h"

#include "models/evaluation.h"
#include "search/steps.h"

enum {
  IDLE = -WON,   // added to the value if the stock is empty and no progress has been made
  LIMIT = 8,     // a turn takes at most this many times its patience in nodes
  LAST_TURN = 8, // the last turn decides the game, so it has this many times the patience
};

static struct {
  const Pile *waste;
  Twins home;
} at_start;

int most_nodes(int patience) { return patience * LIMIT * LAST_TURN; }

bool is_idle(const Node *node) { return node->value < IDLE / 2; }

void set_start(const Position *start) {
  at_start.waste = waste_of(start);
  at_start.home = start->home;
}

static bool made_progress(const Position *position) {
  return waste_of(position) != at_start.waste || !same_cards(position->home, at_start.home);
}

// Keeps the free node, if it is new and there is room.
static void add(Key key) {
  Node *node = frontier.free;
  if (is_full() || !visit_if_new(key)) return;
  int value = evaluate(&node->position) + node->bonus;
  enqueue(node, value);
  if (node->position.home.twice == DECK) {
    value = WON;
  } else if (!stock.count && !made_progress(&node->position)) {
    value += IDLE;
  }
  keep(value);
}

void add_root(const Position *position, int bonus, int trail_index) {
  Node *root = frontier.free;
  *root = (Node){.position = *position, .bonus = bonus, .trail_index = trail_index};
  send_safe_cards_home(&root->position);
  add(key_of(&root->position));
}

// Most steps lead to a visited position. The new key shows that, without the cost of making a node.
static bool leads_back(const Position *position, Key key, Step step) {
  if (step.target == HOME) return false;
  Pile *source = position->piles[step.source];
  Pile *target = position->piles[step.target];
  key -= source->key + target->key;
  move_cards(&source, &target, step.count);
  return seems_visited(key + source->key + target->key);
}

static void add_child(const Node *parent, Step step) {
  Node *child = frontier.free;
  *child = (Node){parent->position, .bonus = parent->bonus, .parent = parent, .step = step};
  take_step(&child->position, step);
  add(key_of(&child->position));
}

void expand(const Node *node) {
  static Step steps[MOST_STEPS];
  Key key = key_of(&node->position);
  int count = list_steps(&node->position, frontier.is_exhaustive, steps);
  int fresh = 0;
  for (int index = 0; index < count; index++) {
    steps[fresh] = steps[index];
    fresh += !leads_back(&node->position, key, steps[index]);
  }
  for (int index = 0; index < fresh; index++) add_child(node, steps[index]);
}

Node *search_turn(const Position *start, int patience) {
  if (!stock.count) patience *= LAST_TURN;
  begin_search(patience * LIMIT);
  set_start(start);
  add_root(start, 0, 0);
  while (frontier.queued && !is_full() && !has_won() && frontier.free - frontier.best <= patience) {
    expand(dequeue());
  }
  return frontier.best;
}
