// The search for a table that fits: one with room for all cards but those left in the waste.
//
// A column is kept up to one of its breaks, or not at all. The search starts with nothing kept, and
// decides only the columns where keeping could help. docs/internals/proofs.md has the argument.
#pragma once

#include "table/position.h"

// The breaks of all columns in one number, each in four bits of which the highest is spare.
typedef uint64_t Breaks;
enum { BREAK_BITS = 4, MOST_BREAKS = 7 };

// The moment when a card has just left the waste, and the columns that a table may then have.
typedef struct {
  Twins waste;
  Cards lifted;
  int columns;
} Cut;

// What a table keeps of its columns and of the stock.
typedef struct {
  Twins held, covered; // the cards of the kept parts, and those of them that are not on top
  Breaks breaks;
  int columns; // how many columns have a kept part
  int undrawn; // cards in the stock
} Fit;

// A sum is one count of the columns that a table needs. Sums count against the search's nodes.
typedef struct {
  int left;
  unsigned made;
} Sums;

extern Sums sums;

// Counts one more sum. Returns false if none is left.
bool spend_sum(void);

// A table that fits, with as few cards undrawn as can be. If none fits, `undrawn` is more than the
// stock has. If the sums run out, the table is one that may not fit, so no false proof results.
Fit find_fit(const Position *position, Cut cut);
