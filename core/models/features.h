// The features that the network reads.
//
// A table has parts: the waste, the suits, the columns, and the table as a whole. A part is a row
// of items: a suit's cards from home up, a column's runs from the top down, or the waste's cards
// from the top down. An item has ten features. All suits share theirs, and so do all columns.
#pragma once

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
  NEAR = 4,           // cards at the top of the waste that have a spot each
  BUCKETS = 12,       // a count falls into one of so many, which grow wider as it rises
  STAGES = 12,        // of the game, by the cards that are left to draw
  SPACES = 7,         // from none to six or more
  SLACKS = 12,        // columns to spare, from four too few to seven or more
  ROUNDS = 6,         // of taking away every run that has somewhere to go. The last means never.
  RELATIVE_SETS = 16, // the combinations of four related cards that a card can lie over
};

// An item has one feature from each table of its kind. A card's first twin is the easier to reach,
// and its taker is the card that it builds on. Slack is columns to spare.
// clang-format off
#define FEATURE_TABLES(TABLE) \
  TABLE(card_first_rank, [RANKS][SPOTS]) \
  TABLE(card_second_rank, [RANKS][SPOTS]) \
  TABLE(card_first_ahead, [FAR][SPOTS]) \
  TABLE(card_second_ahead, [FAR][SPOTS]) \
  TABLE(card_twins, [ZONES][ZONES]) \
  TABLE(card_first_taker, [ZONES][SPOTS]) \
  TABLE(card_second_taker, [ZONES][ZONES]) \
  TABLE(card_rounds, [ROUNDS][FAR]) \
  TABLE(card_in_waste, [4 * RELATIVE_SETS + 1][3]) \
  TABLE(card_time, [STAGES][SPACES]) \
  TABLE(run_rank, [RUN_KINDS][RANKS]) \
  TABLE(run_length, [RUN_KINDS][FAR][2]) \
  TABLE(run_taker, [RUN_KINDS][SPOTS]) \
  TABLE(run_twins, [2][ZONES][ZONES]) \
  TABLE(run_wait, [2][FAR][ZONES]) \
  TABLE(run_fitting, [RUN_KINDS][SPOTS]) \
  TABLE(run_over, [RUN_KINDS][RELATIVE_SETS]) \
  TABLE(run_round, [RUN_KINDS][ROUNDS]) \
  TABLE(run_slack, [RUN_KINDS][SLACKS]) \
  TABLE(run_time, [STAGES][SPACES]) \
  TABLE(waste_rank, [BUCKETS][RANKS]) \
  TABLE(waste_taker, [NEAR + 1][SPOTS]) \
  TABLE(waste_wait, [FAR][ZONES]) \
  TABLE(waste_last_slack, [BUCKETS][SLACKS]) \
  TABLE(waste_slack_now, [BUCKETS][SLACKS]) \
  TABLE(waste_stuck_slack, [BUCKETS][SLACKS]) \
  TABLE(waste_best_slack, [STAGES][SLACKS]) \
  TABLE(waste_relatives, [4 * RELATIVE_SETS]) \
  TABLE(waste_twin, [BUCKETS][ZONES]) \
  TABLE(waste_time, [STAGES][SPACES]) \
  TABLE(whole_game, [MOST_COLUMNS + 1][2]) \
  TABLE(whole_stock, [FULL_STOCK + 1]) \
  TABLE(whole_spaces, [STAGES][SPACES]) \
  TABLE(whole_waste, [STAGES][BUCKETS]) \
  TABLE(whole_home, [STAGES][BUCKETS]) \
  TABLE(whole_unblocked, [STAGES][SLACKS]) \
  TABLE(whole_unstuck, [STAGES][SLACKS]) \
  TABLE(whole_slack, [STAGES][SLACKS]) \
  TABLE(whole_worst_slack, [STAGES][SLACKS]) \
  TABLE(whole_slack_and_spaces, [SLACKS][SPACES])
// clang-format on

// Each byte stands for a feature, whose number is its place in the struct.
#define DECLARE_TABLE(name, sizes) char name sizes; // NOLINT(bugprone-macro-parentheses)
typedef struct {
  FEATURE_TABLES(DECLARE_TABLE)
} Features;

enum { FEATURES = sizeof(Features), FEATURES_PER_ITEM = 10 };

typedef struct {
  uint16_t features[FEATURES_PER_ITEM];
  Cards card; // if it is one of a suit's
} Item;

typedef enum { WASTE_PART, SUIT_PART, COLUMN_PART, WHOLE_PART, PART_KINDS } PartKind;

enum { PARTS = SUITS + MOST_COLUMNS + 2, MOST_ITEMS = DECK_SIZE + CARDS_IN_PLAY + 1 };

// The parts come in the order of their kinds, and their items follow one another.
typedef struct {
  int lengths[PARTS];
  Item items[MOST_ITEMS];
  int item_count;
} Description;

static inline PartKind kind_of(int part) {
  return (part > 0) + (part > SUITS) + (part == PARTS - 1);
}

// The result is static, so the next call overwrites it.
const Description *describe(const Position *position);
