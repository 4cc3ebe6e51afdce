// The steps that are worth trying from a position. A run's move through spaces is one step.
#pragma once

#include "table/position.h"

// From each pile: home, onto each column, and with each length to a space.
enum { MOST_STEPS = (MOST_COLUMNS + 1) * (1 + MOST_COLUMNS + RANKS) };

// Returns the number of steps. With `is_exhaustive`, no legal move is left out.
int list_steps(const Position *position, bool is_exhaustive, Step steps[MOST_STEPS]);
