// The search for a table that fits: one with room for all cards but those left in the waste.
//
// A column is kept up to one of its breaks, or not at all. The search decides one column after
// another. Until a column is decided, its blockers are taken to need no place.
#pragma once

#include "table/position.h"

// The breaks of all columns in one number, each in four bits of which the highest is spare.
typedef uint64_t Breaks;
enum { BREAK_BITS = 4, MOST_BREAKS = 7 };

// A table that fits.
typedef struct {
  Twins held, covered; // the cards that it keeps, and those of them that are not on top
  Breaks breaks;
  int columns; // how many columns have a kept part
  int undrawn; // cards in the stock
} Fit;

// A sum is one calculation of a table's crowding. Sums count against the search's nodes.
typedef struct {
  int left;
  unsigned made;
} Sums;

extern Sums sums;

// Counts one more sum. Returns false if none is left.
bool spend_sum(void);

// The fewest cards that can be left in the stock when a table fits. If no table fits, the result is
// more than the stock has. If the sums run out, it may be too low, so no false proof results.
int fewest_undrawn(const Position *position, Twins waste, int columns);

// The table that `fewest_undrawn` has just found.
Fit found_fit(int undrawn);
