// The solver's attempts, with one layer for each draw.
//
// A layer's seeds are nodes of the layer before. One best-first search goes on from them all until
// the layer is full. A beam keeps the best few, and a proof keeps every one.
#pragma once

#include "search/frontier.h"

// How a beam picks its seeds.
typedef enum {
  BY_TERMS,
  BY_OUTLOOK,
  FINELY, // by the outlook, of all that differ in any lasting way
} Seeding;

typedef enum { GROWING, EXHAUSTED, OUT_OF_NODES, SOLVED } Outcome;

typedef struct {
  int nodes;
  bool is_proof;
  bool is_loose;  // is it the easier game that is searched?
  bool uses_cuts; // a beam looks for one at each seed, and a proof at each node
  Seeding seeding;
} Attempt;

// Makes room for it, with so many cards to draw. This comes before its start is read.
void reserve_attempt(Attempt wanted, int stock_count);

void begin_attempt(const Position *start);

// Goes on for about as long as so many nodes take.
Outcome continue_attempt(int nodes);

// The way back from a node of an earlier layer. Mark 0 is the start.
typedef struct {
  int before;
  Step step;
} Mark;

Mark trail_at(int mark);
