// The search for a table that has room, with some cards left in the waste.
//
// A column is kept up to one of its breaks, or not at all. The search decides one column after
// another. Until a column is decided, its blockers are taken to need no place.
#pragma once

#include "table/position.h"

// The breaks of all columns in one number, each in four bits of which the highest is spare.
typedef uint64_t Breaks;
enum { BREAK_BITS = 4, MOST_BREAKS = 7 };

// A table that has room.
typedef struct {
  Twins held, covered; // the cards that it keeps, and those of them that are not on top
  Breaks breaks;
  int columns; // that it keeps something of
  int undrawn; // cards in the stock
} Fit;

// Each sum of a table's crowding is paid for out of the search's nodes.
typedef struct {
  int left;
  unsigned made;
} Sums;

extern Sums sums;

// Pays for one more, if that can be done.
bool spend_sum(void);

// The fewest cards in the stock with which a table fits, or more than it has if none does.
// If the sums run out, it errs on the low side.
int fewest_undrawn(const Position *position, Twins waste, int columns);

// The table that `fewest_undrawn` has just found.
Fit found_fit(int undrawn);
