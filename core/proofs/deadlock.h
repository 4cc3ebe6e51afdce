// A deadlock is a card of the waste that the columns never have room to uncover, so the game is
// lost. docs/internals/proofs.md has the argument.
#pragma once

#include "table/position.h"

// Cached answers hold for one start only, so call this before each search.
void clear_deadlock_cache(void);

// The highest pile of the waste that no table of so many columns can uncover, or EMPTY.
const Pile *find_deadlock(const Position *position, int columns);
