// Where each card lies, and what could move. The network's features are made of these facts.
#pragma once

#include "models/features.h"

enum { NOWHERE = SPOTS, NO_CARD = DECK_SIZE, NEVER = ROUNDS - 1 };

// Facts about each card. A card whose twins are both home has no entry.
typedef struct {
  uint8_t first[DECK_SIZE + 1], second[DECK_SIZE + 1]; // the spots of its twins
  uint8_t ahead[DECK_SIZE];                            // the ranks between it and home
  uint8_t wait[DECK_SIZE];    // the hardest zone that holds one of those ranks
  uint8_t related[DECK_SIZE]; // in the waste: which of its relatives lie over and under it
  uint8_t tight[DECK_SIZE];   // in the waste: how hard it is to make room for the cards above
} CardFacts;

// The cards that some columns keep in place, as in docs/internals/proofs.md.
typedef struct {
  Twins held, covered;
  int free_columns;
} Kept;

// Facts about the whole table.
typedef struct {
  int stage, spaces;
  Cards home;
  Cards at_hand[NEVER], movable[NEVER]; // in each round
  Kept blocked, stuck;                  // as the columns are now, and after the last round
} TableFacts;

extern CardFacts cards;
extern TableFacts whole;

// Fills in both, but for the facts of the waste, which come as it is described.
void find_facts(const Position *position);

static inline int bucket(int count) {
  const uint64_t starts = (1 << 1) | (1 << 2) | (1 << 3) | (1 << 4) | (1 << 6) | (1 << 8) |
                          (1 << 11) | (1 << 15) | (1 << 20) | (1 << 27) | ((uint64_t)1 << 38);
  return size(starts & (((uint64_t)2 << min(count, 38)) - 1));
}

static inline Kept keep_too(Kept kept, const Pile *pile) {
  return (Kept){
      plus(kept.held, pile->cards),
      plus(kept.covered, pile->below->cards),
      kept.free_columns - (pile != EMPTY),
  };
}

// Returns 0 for a card that is home, and for no card.
static inline unsigned spot_of(const uint8_t *twins, Cards card) {
  unsigned spot = twins[index_of(card | card_at(NO_CARD))];
  return spot == NOWHERE ? 0 : spot;
}

static inline unsigned zone_of(unsigned spot) { return spot / SPOTS_PER_ZONE; }
