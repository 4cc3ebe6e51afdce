#include "proofs/relaxed.h"

#include "proofs/crowding.h"

void add_relaxed(const Position *position) {
  Node *node = frontier.free;
  *node = (Node){.position = *position};
  int left = waste_of(position)->height;
  for (int column = 0; column < rules.columns; column++) {
    node->position.piles[column] = position->piles[column]->kept;
    left += position->piles[column]->breaks;
  }
  if (is_full() || !visit_if_new(key_of(&node->position))) return;
  bool must_draw = stock.is_visible && stock.count;
  enqueue(node, -left);
  keep(left || must_draw ? -left : WON);
}

// Is there room just after a pile's top card has left it, with nothing yet in its place?
static bool can_lift(const Position *position, int source) {
  Twins held = stock.is_visible ? unseen_cards() : NO_TWINS;
  Twins unseen = stock.is_visible ? NO_TWINS : unseen_cards();
  Twins covered = held;
  int free_columns = rules.columns;
  for (int index = 0; index <= WASTE; index++) {
    const Pile *pile = position->piles[index];
    const Pile *rest = index == source ? pile->below : pile;
    held = plus(held, rest->cards);
    covered = plus(covered, index == WASTE ? rest->cards : pile->below->cards);
    free_columns -= index != WASTE && pile != EMPTY;
  }
  Cards home = position->home.once;
  Cards card = top_of(position->piles[source]);
  Cards may_be_home = (reach(DECK & ~held.twice) & ~home) | reach(DECK & ~held.once);
  bool goes_alone = source == WASTE || !rules.moves_runs;
  if (goes_alone && !(card & may_be_home)) covered = plus(covered, singles(card));
  return least_crowding(held, covered, held, unseen, home) <= free_columns;
}

void expand_relaxed(const Node *node) {
  for (int source = 0; source <= WASTE; source++) {
    if (node->position.piles[source] == EMPTY || !can_lift(&node->position, source)) continue;
    Position lifted = node->position;
    lifted.piles[source] = lifted.piles[source]->below;
    add_relaxed(&lifted);
  }
}
