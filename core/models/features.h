// The features that the network reads. Each belongs to one part of the table: a suit, a column or
// the waste. All suits share one set of features, and so do all columns.
#pragma once

#include "models/vectors.h"
#include "table/position.h"

// Where a card can lie, the easiest to reach first. The far waste takes two zones. A zone is
// divided into a few finer spots.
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
  SPOTS_PER_ZONE = 4,
  SPOTS = ZONES * SPOTS_PER_ZONE,
  FAR = 8,            // the cap on ranks above a foundation, and on cards in a run
  RUN_KINDS = 7,      // a blocker with 0 to 2 more above it, or the bottom run with 0 to 3
  NEAR = 4,           // cards at the top of the waste that are looked at one by one
  BUCKETS = 12,       // a count falls into one of so many, which grow wider as it rises
  RELATIVE_SETS = 16, // the combinations of four related cards that a card can lie over
  UNITS = 32,
};

// What a feature adds to its part.
typedef struct {
  Shorts lanes[UNITS / LANES];
} Units;

// The features' weights, in the order of a network's file. A card's first twin is the easier to
// reach, and its taker is the card that it builds on.
typedef struct {
  // Of a suit.
  Units suit_stage[BUCKETS], suit_spaces[BUCKETS];
  Units first_rank[RANKS][SPOTS], second_rank[RANKS][SPOTS];
  Units first_ahead[FAR][SPOTS], second_ahead[FAR][SPOTS];
  Units twins[ZONES][ZONES], first_taker[ZONES][ZONES], second_taker[ZONES][ZONES];
  Units waste_over[RELATIVE_SETS][RANKS], waste_crowd[BUCKETS][FAR];
  // Of a column.
  Units column_stage[BUCKETS], column_spaces[BUCKETS];
  Units run_rank[RUN_KINDS][RANKS], run_length[RUN_KINDS][FAR];
  Units run_taker[RUN_KINDS][SPOTS], run_other_taker[RUN_KINDS][ZONES];
  Units run_ahead[RUN_KINDS][FAR], run_wait[RUN_KINDS][ZONES];
  Units run_twin[RUN_KINDS][ZONES], run_fitting[RUN_KINDS][SPOTS];
  // Of the waste, which also stands for the table as a whole.
  Units stock_size[FULL_STOCK + 1], waste_size[BUCKETS], spaces[BUCKETS];
  Units near_rank[NEAR][RANKS], near_taker[NEAR][SPOTS];
  Units near_ahead[NEAR][FAR], near_wait[NEAR][ZONES];
  Units crowd[BUCKETS][BUCKETS], crowd_now[BUCKETS][BUCKETS], worst_crowd[BUCKETS][BUCKETS];
  // Of a card that lies over related cards: in a column, and in the waste by depth and distance.
  Units run_over[RUN_KINDS][RELATIVE_SETS];
  Units suit_taker_above[BUCKETS][BUCKETS], suit_lower_above[BUCKETS][BUCKETS];
  Units taker_above[BUCKETS][BUCKETS];
} Features;

extern Features features;

// The active features of one part. The waste has most: three for each card, and twenty more.
typedef struct {
  int count;
  const Units *has[(3 * CARDS_IN_PLAY) + 20];
} Part;

typedef struct {
  Part columns[MOST_COLUMNS], waste, suits[SUITS];
} ActiveFeatures;

// The result is static, so the next call overwrites it.
const ActiveFeatures *find_features(const Position *position);
