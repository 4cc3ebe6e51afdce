// Best-first search of a turn: the positions that can be reached without a draw.
#pragma once

#include "search/frontier.h"

// The most nodes that a turn can take.
int most_nodes(int patience);

// The best node of a turn. It gives up after `patience` nodes in a row that are no better.
Node *search_turn(const Position *start, int patience);

// With an empty stock: has no card left the waste or gone home on the way to this node?
bool is_idle(const Node *node);

// The solver's layers use these two, to search from many roots that all come from `start`.
void set_start(const Position *start);
void add_root(const Position *position, int bonus, int trail_index);

// Adds the nodes one step away.
void expand(const Node *node);
