#include "proofs/relaxed.h"

#include "proofs/crowding.h"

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
  if (source == WASTE || !rules.moves_runs) {
    covered = cover_lifted(covered, top_of(position->piles[source]), held, home);
  }
  return least_crowding(held, covered, held, unseen, home) <= free_columns;
}

static void lift(Position *position, int source) {
  Pile *rest = position->piles[source]->below;
  position->piles[source] = source == WASTE ? rest : rest->kept;
}

// Is there a place for a pile's top card that no other card can need while that one is held?
static bool is_free(const Position *position, int source, Twins loose) {
  Cards card = top_of(position->piles[source]);
  // A card that is loose only once must not be needed by the twin.
  Cards enough = position->piles[source]->below->cards.once & card ? loose.once : loose.twice;
  Cards neighbours = higher(card) | (source == WASTE ? lower(card) : 0);
  return (neighbours & enough) || !(all_lower(card) & ~loose.twice);
}

// Lifts a card that it cannot hurt to lift. Returns false if there is none.
static bool lift_free_card(Position *position) {
  Twins held = unseen_cards();
  for (int source = 0; source <= WASTE; source++) held = plus(held, position->piles[source]->cards);
  Twins loose = minus((Twins){DECK, DECK}, held);
  for (int source = 0; source <= WASTE; source++) {
    if (position->piles[source] == EMPTY) continue;
    if (!is_free(position, source, loose) || !can_lift(position, source)) continue;
    lift(position, source);
    return true;
  }
  return false;
}

void add_relaxed(const Position *position) {
  Node *node = frontier.free;
  *node = (Node){.position = *position};
  Pile **piles = node->position.piles;
  for (int column = 0; column < rules.columns; column++) piles[column] = piles[column]->kept;
  while (lift_free_card(&node->position)) continue;
  if (is_full() || !visit_if_new(key_of(&node->position))) return;
  int left = piles[WASTE]->height;
  for (int column = 0; column < rules.columns; column++) left += piles[column]->breaks;
  bool must_draw = stock.is_visible && stock.count;
  enqueue(node, -left);
  keep(left || must_draw ? -left : WON);
}

void expand_relaxed(const Node *node) {
  for (int source = 0; source <= WASTE; source++) {
    if (node->position.piles[source] == EMPTY || !can_lift(&node->position, source)) continue;
    Position lifted = node->position;
    lift(&lifted, source);
    add_relaxed(&lifted);
  }
}
