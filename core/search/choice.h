// The planner's choice: the terms propose a few ends to a turn, and the network picks one.
#pragma once

#include "search/frontier.h"

enum { ANY_MARGIN = 1 << 30 }; // more than any two values differ by

// What makes two ends count as different.
typedef enum {
  BY_WASTE_AND_SPACES, // a narrow beam needs them so far apart
  BY_WHAT_LASTS,       // all that cannot be taken back: the waste, the foundations and the breaks
} Difference;

// Lists the best nodes that differ, up to `most` and within `margin` of the best. Gives how many.
int select_ends(Node **ends, int most, int margin, Difference difference);

// As the planner, or a player who sees the stock, tells them apart.
Difference usual_difference(void);

// The outlook, steadied by the terms. With an empty stock, the terms alone.
int merit(const Node *node);

// Where to stop on the way to `end`, and draw.
//
// A draw covers the waste and nothing else. So the steps after the last one from the waste can as
// well be made with one more card known. Those that make a space or gain much are not left.
const Node *put_off(const Node *end);

// The best end to a turn, for a planner that may put some steps off.
const Node *choose(const Position *start, int patience, bool puts_off);
