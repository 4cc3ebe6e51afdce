// The solver's attempts, with one layer for each draw.
//
// The nodes of a layer that go on to the next draw are its survivors. In a beam only the best few
// survive, and in a proof all do. One best-first search starts from all of them, and fills the next
// layer.
#pragma once

#include "search/frontier.h"

// How a beam selects its survivors.
typedef enum {
  BY_TERMS,
  BY_NETWORK,
  BY_NETWORK_FINELY, // positions count as different after any irreversible move
} Selection;

typedef enum { RUNNING, EXHAUSTED, OUT_OF_NODES, SOLVED } AttemptStatus;

typedef struct {
  int nodes;
  bool is_proof;
  bool is_relaxed;       // does it search the easier game of proofs/relaxed.h?
  bool prunes_deadlocks; // a beam checks each survivor, and a proof each node
  Selection selection;
} AttemptOptions;

// Makes room for an attempt with so many cards to draw. Call it before reading the position.
void reserve_attempt(AttemptOptions wanted, int stock_count);

void begin_attempt(const Position *start);

// Searches on for about the time that so many nodes take.
AttemptStatus continue_attempt(int nodes);

// A layer's nodes are overwritten by the next layer's, so the trail records how each was reached.
// Entry 0 is the start.
typedef struct {
  int before; // the index of the parent's entry
  Step step;
} TrailEntry;

TrailEntry trail_at(int trail_index);
