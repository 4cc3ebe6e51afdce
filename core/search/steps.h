// The steps that are worth trying from a position. A run's move through spaces is one step.
#pragma once

#include "table/position.h"

// From each pile: home, onto each column, and with each length to a space.
enum { MOST_STEPS = (MOST_COLUMNS + 1) * (1 + MOST_COLUMNS + RANKS) };

// Gives how many there are. With `is_thorough`, they reach all that any legal move does.
int list_steps(const Position *position, bool is_thorough, Step steps[MOST_STEPS]);
