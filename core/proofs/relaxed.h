// The relaxed game: cards that have been moved may be rearranged freely, as long as there is room.
//
// A node holds only the waste, and each column as far as its top break. A step lifts one card off
// these. If this easier game cannot be won, neither can the real one.
#pragma once

#include "search/frontier.h"

// Adds a node with the position's waste and kept parts, if that is new and there is room. The cards
// that it cannot hurt to lift are lifted first.
void add_relaxed(const Position *position);

void expand_relaxed(const Node *node);
