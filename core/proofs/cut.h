// The waste cut: can any table at all have just the lowest cards of this waste left in it?
#pragma once

#include "table/position.h"

// What it remembers holds for one start alone, so this comes before each search.
void forget_cuts(void);

// The highest pile of the waste that no table of so many columns can uncover, or EMPTY.
const Pile *find_cut(const Position *position, int columns);
