// How good a position is: a weighted count of the terms.
#pragma once

#include "table/position.h"

// Piles are scored as they are made, so this comes before a position is read.
void set_weights(const Weights *new_weights);

Score score_position(const Position *position);

// The score as it counts with the cards that are left to draw.
int evaluate(const Position *position);
