// An easier game, in which cards that have been moved may lie anywhere that there is room.
//
// A node holds only the waste, and each column as far as its top break. A step lifts one card off
// these. If that game cannot be won, nor can the real one.
#pragma once

#include "search/frontier.h"

// Keeps what is fixed of a position, if it is new and there is room.
void add_loose(const Position *position);

void expand_loose(const Node *node);
