#include "search/choice.h"

#include "models/network.h"
#include "search/turn.h"

enum {
  NETWORK_WEIGHT = 10, // the terms' value has a weight of 1
  MOST_PROPOSED = 32,
  PATIENCE_PER_PROPOSAL = 32,
  MARGIN = 4 * POINT,         // how far a proposal's value may be behind the best
  MOST_POSTPONED = 2 * POINT, // a higher limit wins no more games, and costs nodes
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
  clear_visited();
  for (const Node *node = frontier.nodes; node < frontier.free; node++) {
    if (node->value >= frontier.best->value - margin) enqueue(node, node->value);
  }
  int found = 0;
  while (frontier.queued && found < most) {
    Node *node = dequeue();
    if (visit_if_new(key_by(difference, &node->position))) ends[found++] = node;
  }
  return found;
}

Difference usual_difference(void) {
  return stock.is_visible ? BY_WASTE_AND_SPACES : BY_IRREVERSIBLE_MOVES;
}

int combined_value(const Node *node) {
  if (!stock.count) return node->value;
  frontier.searched += NODES_PER_ESTIMATE;
  return node->value + NETWORK_WEIGHT * log_odds(&node->position);
}

const Node *postpone(const Node *end) {
  const Node *stop = end;
  const Pile *waste = waste_of(&end->position);
  for (const Node *node = end->parent; stock.count && node; node = node->parent) {
    if (waste_of(&node->position) != waste) break;
    bool is_near = node->value >= end->value - MOST_POSTPONED;
    if (is_near && count_spaces(&node->position) >= count_spaces(&end->position)) stop = node;
  }
  return stop;
}

// Does the choice matter? It does if the ends do not all make the planner draw at the same node.
static bool choice_matters(Node *const *ends, int count, bool postpones) {
  for (int index = 1; index < count; index++) {
    if (!postpones || postpone(ends[index]) != postpone(frontier.best)) return true;
  }
  return false;
}

const Node *choose(const Position *start, int patience, bool postpones) {
  const Node *best = search_turn(start, patience);
  if (!stock.count) return best;
  Node *ends[MOST_PROPOSED];
  int most = min(1 + patience / PATIENCE_PER_PROPOSAL, MOST_PROPOSED);
  int count = select_ends(ends, most, MARGIN, usual_difference());
  if (!choice_matters(ends, count, postpones)) return best;
  int best_value = -WON;
  for (int index = 0; index < count; index++) {
    int value = combined_value(ends[index]);
    if (value <= best_value) continue;
    best = ends[index];
    best_value = value;
  }
  return best;
}
