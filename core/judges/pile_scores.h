// The terms that concern one pile alone. They are scored once, when the pile is made.
#pragma once

#include "table/piles.h"

// What the solver has learnt to fear, by card.
typedef struct {
  Score in_waste[DECK_SIZE];
  Score blocked[DECK_SIZE]; // for each card above it in its column, if it is beneath the top run
} Regrets;

extern Regrets regrets;

void score_column(Pile *column);
void score_waste(Pile *waste);
