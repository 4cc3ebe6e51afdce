// The first model of how good a position is: a weighted sum of the terms.
#pragma once

#include "table/position.h"

// Piles are scored when they are made, so call this before reading a position.
void set_weights(const Weights *new_weights);

Score score_position(const Position *position);

// The position's value: its early and late scores, blended by how many cards are left to draw.
int evaluate(const Position *position);
