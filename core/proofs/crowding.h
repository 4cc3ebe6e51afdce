// A table's crowding: the fewest columns that its loose cards need. A card is loose if it is not in
// the stock, the waste or the kept part of a column. docs/internals/proofs.md has the argument.
//
// `fixed` cards need no place, `covered` ones take no card, and `held` ones cannot go home.
// `home` is what the higher foundations hold now.
#pragma once

#include "table/cards.h"

// The cards that need a place and find no taker: `once` for a first twin, `twice` for a second.
// A card that is home counts as loose.
static inline Twins homeless(Twins fixed, Twins covered) {
  return (Twins){
      DECK & ~fixed.twice & ~lower(DECK & ~covered.twice),
      DECK & ~fixed.once & ~lower(DECK & ~covered.once),
  };
}

// The cards that could be on top of each suit's two foundations.
typedef struct {
  Cards higher, lower;
} Endings;

static inline Endings find_endings(Twins held, Cards home) {
  return (Endings){reach(DECK & ~held.twice) & ~lower(home), reach(DECK & ~held.once)};
}

// Nothing lies on a card that has just been lifted, so it is as good as covered, unless it is home.
static inline Twins cover_lifted(Twins covered, Cards lifted, Twins held, Cards home) {
  Endings ends = find_endings(held, home);
  return plus(covered, singles(lifted & ~(ends.higher & ~home) & ~ends.lower));
}

// The fewest runs that find no card to lie on, with the foundations at their best heights.
static inline int crowding(Twins fixed, Twins covered, Twins held, Cards home) {
  Twins heads = homeless(fixed, covered);
  Endings ends = find_endings(held, home);
  // A foundation is a run that needs no column. The lower one does best to go as far as it can.
  heads.twice &= ~ends.lower | lower(ends.lower);
  return size(heads.once) + size(heads.twice) -
         count_suits((heads.once | heads.twice) & ends.higher);
}

// The crowding if the cards `away` are off the table, and all others are loose.
static inline int crowding_without(Twins away, Cards home) {
  return crowding(away, away, away, home);
}

// What is left of `unseen` once every card is drawn that gives a run somewhere to lie.
static inline Twins left_undrawn(Twins fixed, Twins covered, Twins unseen) {
  while (unseen.once) {
    Twins heads = homeless(plus(fixed, unseen), plus(covered, unseen));
    Cards takers = higher(heads.once | heads.twice) & unseen.once;
    if (!takers) break;
    unseen = minus(unseen, singles(takers));
  }
  return unseen;
}

// The least crowding if each of the `unseen` cards may be either drawn or left in the stock.
static inline int least_crowding(Twins fixed, Twins covered, Twins held, Twins unseen, Cards home) {
  return crowding(plus(fixed, left_undrawn(fixed, covered, unseen)), covered, held, home);
}
