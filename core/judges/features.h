// The features that the network reads. Each belongs to one part of the table: a suit, a column or
// the waste. All suits share one set of features, and so do all columns.
#pragma once

#include "judges/vectors.h"
#include "table/position.h"

// Where a card can lie, from the easiest to reach. The far waste takes two zones.
typedef enum {
  AT_HOME,
  ON_TOP,
  IN_RUN,
  UNDER_MOVABLE,
  NEAR_WASTE,
  SOON,
  UNSEEN,
  UNDER_STUCK,
  DEEP,
  FAR_WASTE,
} Zone;

enum {
  ZONES = FAR_WASTE + 2,
  FINE = 4, // spots in each zone
  SPOTS = ZONES * FINE,
  FAR = 8,       // ranks above a foundation, or cards in a run, from which all count alike
  RUN_KINDS = 7, // a blocker with 0 to 2 more above it, or the bottom run with 0 to 3
  NEAR = 4,      // cards at the top of the waste that are looked at one by one
  GRADES = 12,   // of a count, on a scale that grows coarser
  KINS = 16,     // which of four related cards a card lies over
  UNITS = 32,
};

// What a feature adds to its part.
typedef struct {
  Shorts lanes[UNITS / LANES];
} Units;

// In the order of a network's file. A card's first twin is the easier to reach, and its taker is
// the card that it builds on.
typedef struct {
  // Of a suit.
  Units suit_stage[GRADES], suit_spaces[GRADES];
  Units first_rank[RANKS][SPOTS], second_rank[RANKS][SPOTS];
  Units first_ahead[FAR][SPOTS], second_ahead[FAR][SPOTS];
  Units twins[ZONES][ZONES], first_taker[ZONES][ZONES], second_taker[ZONES][ZONES];
  Units waste_over[KINS][RANKS], waste_crowd[GRADES][FAR];
  // Of a column.
  Units column_stage[GRADES], column_spaces[GRADES];
  Units run_rank[RUN_KINDS][RANKS], run_length[RUN_KINDS][FAR];
  Units run_taker[RUN_KINDS][SPOTS], run_other_taker[RUN_KINDS][ZONES];
  Units run_ahead[RUN_KINDS][FAR], run_wait[RUN_KINDS][ZONES];
  Units run_twin[RUN_KINDS][ZONES], run_fitting[RUN_KINDS][SPOTS];
  // Of the waste, which also stands for the table as a whole.
  Units stock_size[FULL_STOCK + 1], waste_size[GRADES], spaces[GRADES];
  Units near_rank[NEAR][RANKS], near_taker[NEAR][SPOTS];
  Units near_ahead[NEAR][FAR], near_wait[NEAR][ZONES];
  Units crowd[GRADES][GRADES], crowd_now[GRADES][GRADES], worst_crowd[GRADES][GRADES];
  // Of a card that lies over its kin: in a column, and in the waste by depth and distance.
  Units run_over[RUN_KINDS][KINS];
  Units suit_taker_above[GRADES][GRADES], suit_lower_above[GRADES][GRADES];
  Units taker_above[GRADES][GRADES];
} Features;

extern Features features;

// The features that one part has. The waste has most: three for each card, and twenty more.
typedef struct {
  int count;
  const Units *has[(3 * CARDS_IN_PLAY) + 20];
} Part;

typedef struct {
  Part columns[MOST_COLUMNS], waste, suits[SUITS];
} Survey;

// It holds until the next one.
const Survey *survey(const Position *position);
