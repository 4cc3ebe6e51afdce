// Where the planner ends a turn. The terms propose a few ends, and the network picks one.
#pragma once

#include "search/frontier.h"

enum { NODES_PER_ESTIMATE = 25 }; // what the planner counts for an estimate, which takes as long
enum { ANY_MARGIN = 1 << 30 };    // more than any two values differ by

// What makes two ends count as different.
typedef enum {
  BY_WASTE_AND_SPACES,   // a narrow beam needs ends that differ this much
  BY_IRREVERSIBLE_MOVES, // the waste, the foundations and the breaks
} Difference;

// Lists up to `most` of the best nodes that differ, within `margin` of the best. Returns how many.
int select_ends(Node **ends, int most, int margin, Difference difference);

// The finer difference in a fair search, and the coarser one when the stock is visible.
Difference usual_difference(void);

// The terms' value plus a multiple of the network's log-odds. With an empty stock, just the value.
int combined_value(const Node *node);

// The node on the way to `end` where it is best to stop and draw.
//
// A draw covers only the waste. So the steps after the last one from the waste can wait until one
// more card is known. Steps that make a space or gain much are never postponed.
const Node *postpone(const Node *end);

// The best end of a turn. `postpones` says whether the caller will postpone its last steps.
const Node *choose(const Position *start, int patience, bool postpones);
