#include "table/position.h"

Rules rules;

int count_spaces(const Position *position) {
  int spaces = 0;
  for (int column = 0; column < rules.columns; column++) spaces += position->piles[column] == EMPTY;
  return spaces;
}

static void send_home(Position *position, int source) {
  position->home = plus(position->home, singles(top_of(position->piles[source])));
  position->piles[source] = position->piles[source]->below;
}

void move_cards(Pile **source, Pile **target, int count) {
  Cards top = top_of(*source);
  for (int depth = count - 1; depth >= 0; depth--) {
    *source = (*source)->below;
    *target = build(*target, top << depth);
  }
}

void send_safe_cards_home(Position *position) {
  for (int source = 0; source <= WASTE;) {
    if (top_of(position->piles[source]) & safe_cards(position)) {
      send_home(position, source);
      source = 0;
    } else {
      source++;
    }
  }
}

void take_step(Position *position, Step step) {
  Pile **source = &position->piles[step.source];
  if (step.target == HOME) {
    send_home(position, step.source);
  } else {
    move_cards(source, &position->piles[step.target], step.count);
    if (!(top_of(*source) & safe_cards(position))) return;
  }
  send_safe_cards_home(position);
}

Key key_of(const Position *position) {
  Key key = 0;
  for (int pile = 0; pile <= WASTE; pile++) key += position->piles[pile]->key;
  return key;
}

static int count_columns_like(const Position *position, const Pile *pile) {
  int count = 0;
  for (int column = 0; column < rules.columns; column++) count += position->piles[column] == pile;
  return count;
}

bool same_position(const Position *one, const Position *other) {
  for (int column = 0; column < rules.columns; column++) {
    const Pile *pile = one->piles[column];
    if (count_columns_like(one, pile) != count_columns_like(other, pile)) return false;
  }
  const Pile *waste = waste_of(one);
  const Pile *other_waste = waste_of(other);
  while (waste != other_waste && top_of(waste) == top_of(other_waste)) {
    waste = waste->below;
    other_waste = other_waste->below;
  }
  return waste == other_waste;
}
