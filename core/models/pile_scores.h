// The terms that concern one pile alone. They are scored once, when the pile is made.
#pragma once

#include "table/piles.h"

// Extra costs for each card, which steer a beam away from the dead ends of earlier beams.
typedef struct {
  Score in_waste[DECK_SIZE];
  Score blocked[DECK_SIZE]; // for each card above it in its column, if it is beneath the top run
} Penalties;

extern Penalties penalties;

void score_column(Pile *column);
void score_waste(Pile *waste);
