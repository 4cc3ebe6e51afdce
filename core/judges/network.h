// The outlook: a small neural network's guess at the odds of winning from the end of a turn.
//
// Each part of the table adds up its features' units and drops those below zero. The parts of a
// kind are pooled, and a hidden layer weighs the pools. Units and pools are 16 bits wide.
#pragma once

#include "judges/features.h"

enum { POOLS = 3, HIDDEN = 16 };
enum { ONE = 512 }; // in the network's whole numbers

typedef struct {
  Units inward[POOLS];
  int16_t bias, outward;
} HiddenUnit;

extern HiddenUnit hidden_units[HIDDEN];

// The logarithm of the odds, in thousandths.
int outlook(const Position *position);
