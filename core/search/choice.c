#include "search/choice.h"

#include "judges/network.h"
#include "search/turn.h"

enum {
  OUTLOOK_WEIGHT = 4, // as against the terms
  MOST_PROPOSED = 16,
  PATIENCE_PER_PROPOSAL = 64,
  MARGIN = 4 * POINT,       // how far behind the best by the terms a proposal may be
  MOST_PUT_OFF = 2 * POINT, // more would win no more, and leave the next search more to find
};

static Key key_by(Difference difference, const Position *position) {
  Key key = waste_of(position)->key;
  if (difference == BY_WASTE_AND_SPACES) return scramble(key + count_spaces(position));
  key += scramble(scramble(position->home.once) + position->home.twice);
  for (int column = 0; column < rules.columns; column++) {
    key += (Key)position->piles[column]->breaks << (4 * column);
  }
  return scramble(key);
}

int select_ends(Node **ends, int most, int margin, Difference difference) {
  forget_met();
  for (const Node *node = frontier.nodes; node < frontier.free; node++) {
    if (node->value >= frontier.best->value - margin) enqueue(node, node->value);
  }
  int found = 0;
  while (frontier.queued && found < most) {
    Node *node = dequeue();
    if (is_new(key_by(difference, &node->position))) ends[found++] = node;
  }
  return found;
}

Difference usual_difference(void) { return stock.is_open ? BY_WASTE_AND_SPACES : BY_WHAT_LASTS; }

int merit(const Node *node) {
  if (!stock.count) return node->value;
  return node->value - node->bonus + OUTLOOK_WEIGHT * outlook(&node->position);
}

const Node *put_off(const Node *end) {
  const Node *stop = end;
  const Pile *waste = waste_of(&end->position);
  for (const Node *node = end->parent; stock.count && node; node = node->parent) {
    if (waste_of(&node->position) != waste) break;
    bool is_near = node->value >= end->value - MOST_PUT_OFF;
    if (is_near && count_spaces(&node->position) >= count_spaces(&end->position)) stop = node;
  }
  return stop;
}

// Would any of the others make the planner stop somewhere else than the best does?
static bool is_choice(Node *const *ends, int count, bool puts_off) {
  for (int index = 1; index < count; index++) {
    if (!puts_off || put_off(ends[index]) != put_off(frontier.best)) return true;
  }
  return false;
}

const Node *choose(const Position *start, int patience, bool puts_off) {
  const Node *best = search_turn(start, patience);
  if (!stock.count) return best;
  Node *ends[MOST_PROPOSED];
  int most = min(1 + patience / PATIENCE_PER_PROPOSAL, MOST_PROPOSED);
  int count = select_ends(ends, most, MARGIN, usual_difference());
  if (!is_choice(ends, count, puts_off)) return best;
  int best_merit = -WON;
  for (int index = 0; index < count; index++) {
    int own_merit = merit(ends[index]);
    if (own_merit <= best_merit) continue;
    best = ends[index];
    best_merit = own_merit;
  }
  return best;
}
