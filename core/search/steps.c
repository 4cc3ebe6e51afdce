// Sets of bits take the place of most branches here, since the processor cannot predict them.
#include "search/steps.h"

// A set of piles, with a bit for each.
typedef unsigned Piles;

// Where cards can go.
typedef struct {
  Cards wanted, fitting;     // the cards that can go home, and onto a card
  Cards takes[MOST_COLUMNS]; // by column
  Piles spaces;
} Openings;

static void find_openings(const Position *position, Openings *open) {
  open->wanted = wanted_cards(position);
  open->fitting = open->spaces = 0;
  for (int column = 0; column < rules.columns; column++) {
    open->takes[column] = lower(top_of(position->piles[column]));
    open->fitting |= open->takes[column];
    open->spaces |= (Piles)(position->piles[column] == EMPTY) << column;
  }
}

static Piles columns_that_take(const Openings *open, Cards cards) {
  Piles columns = 0;
  for (int column = 0; (cards & open->fitting) && column < rules.columns; column++) {
    columns |= (Piles)((open->takes[column] & cards) != 0) << column;
  }
  return columns;
}

static Cards run_at(const Position *position, int source) {
  return source == WASTE ? top_of(waste_of(position)) : position->piles[source]->roles.run;
}

static Piles piles_that_can_move(const Position *position, const Openings *open) {
  Cards welcome = open->spaces ? DECK : open->fitting;
  Piles piles = 0;
  for (int pile = 0; pile <= WASTE; pile++) {
    Cards cards =
        (top_of(position->piles[pile]) & open->wanted) | (run_at(position, pile) & welcome);
    piles |= (Piles)(cards != 0) << pile;
  }
  return piles;
}

int list_steps(const Position *position, bool is_exhaustive, Step steps[MOST_STEPS]) {
  Openings open;
  find_openings(position, &open);
  // The longest run that can move onto a card. A run half as long can move to a space.
  int longest = rules.moves_runs ? 2 * RANKS : 1 << size(open.spaces);
  int found = 0;
  for (Piles sources = piles_that_can_move(position, &open); sources; sources &= sources - 1) {
    int source = index_of(sources);
    Cards top = top_of(position->piles[source]);
    Cards run = run_at(position, source);
    steps[found] = (Step){source, HOME, 1};
    found += (top & open.wanted) != 0;
    for (Piles targets = columns_that_take(&open, run); targets; targets &= targets - 1) {
      int count = size(run & (2 * open.takes[index_of(targets)] - 1));
      steps[found] = (Step){source, index_of(targets), count};
      found += count <= longest;
    }
    // To a space, try the whole run, and each part of it that covers a card which can go home.
    Cards heads = (run & ~lower(run)) | (run & lower(open.wanted));
    if (is_exhaustive) heads |= rules.moves_runs ? run : top;
    for (; open.spaces && heads; heads &= heads - 1) {
      int count = index_of(heads) - index_of(top) + 1;
      steps[found] = (Step){source, index_of(open.spaces), count};
      found += 2 * count <= longest;
    }
  }
  return found;
}
