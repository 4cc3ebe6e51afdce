// The second model: a small neural network that estimates the odds of winning at the end of a turn.
//
// Each part of the table adds up its features' units and drops those below zero. The parts of a
// kind are pooled, and a hidden layer weighs the pools. Units and pools are 16 bits wide.
#pragma once

#include "models/features.h"

enum { POOLS = 3, HIDDEN = 16 };
enum { ONE = 512 }; // the integer that stands for 1.0 in the network's weights

typedef struct {
  Units inward[POOLS];
  int16_t bias, outward;
} HiddenUnit;

extern HiddenUnit hidden_units[HIDDEN];

// The natural logarithm of the odds of winning, in thousandths.
int log_odds(const Position *position);
