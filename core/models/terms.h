// The terms: things to count in a position, each with a weight. The weights are in
// ft_widget/search/data/*.toml, under the same names.
#pragma once

#include <stdint.h>

enum { POINT = 1000 }; // weights are whole thousandths of a point
enum { FULL_STOCK = 64 };

// Two scores in one number, so that one addition sums both. The early score is for a full stock,
// and the late score is for an empty one.
typedef int64_t Score;

static inline Score pack_score(int early, int late) { return early + (late * ((Score)1 << 32)); }
static inline int early_part(Score score) { return (int32_t)score; }
static inline int late_part(Score score) { return (int)((score - early_part(score)) >> 32); }

// clang-format off
#define SINGLE_TERMS(TERM) \
  TERM(spaces, first) \
  TERM(spaces, second) \
  TERM(spaces, third) \
  TERM(spaces, further) \
  TERM(spaces, waste_with_a_space) \
  TERM(spaces, last_blockers_with_a_space) \
  TERM(spaces, ordered_column_can_be_cleared) \
  TERM(spaces, one_break_can_be_cleared) \
  TERM(spaces, more_breaks_can_be_cleared) \
  TERM(spaces, all_runs_but_one_can_be_cleared) \
  TERM(spaces, some_column_can_be_cleared) \
  TERM(home, first_twin) \
  TERM(home, second_twin) \
  TERM(home, passed_twin_in_waste) \
  TERM(home, passed_twin_unseen) \
  TERM(home, reach_by_open_cards) \
  TERM(home, reach_by_open_or_unseen) \
  TERM(home, reach_without_waste) \
  TERM(home, second_reach_without_waste) \
  TERM(home, waste_within_reach) \
  TERM(ordered, column) \
  TERM(ordered, one_column_or_space) \
  TERM(ordered, up_to_three_columns_or_spaces) \
  TERM(ordered, up_to_six_columns_or_spaces) \
  TERM(ordered, card) \
  TERM(ordered, single_card) \
  TERM(ordered, on_king) \
  TERM(ordered, card_on_king) \
  TERM(ordered, rank_of_base) \
  TERM(ordered, distinct_cards) \
  TERM(ordered, room_for_unseen) \
  TERM(ordered, room_for_waste) \
  TERM(ordered, room_for_blocker) \
  TERM(blocked, one_break) \
  TERM(blocked, two_breaks) \
  TERM(blocked, ranks_over_lowest) \
  TERM(blocked, by_king) \
  TERM(blocked, over_own_suit) \
  TERM(blocked, over_own_parent) \
  TERM(blocked, lowness_covered) \
  TERM(blocked, second_card_of_run) \
  TERM(blocked, further_card_of_run) \
  TERM(blocked, built_per_break) \
  TERM(blocked, built_over_lowness) \
  TERM(blocked, built_over_own_suit) \
  TERM(blocked, distinct_tops) \
  TERM(blocked, distinct_open_cards) \
  TERM(waste, card) \
  TERM(waste, lowness) \
  TERM(waste, king) \
  TERM(waste, depth) \
  TERM(waste, both_twins) \
  TERM(waste, lowness_of_both_twins) \
  TERM(waste, over_own_suit) \
  TERM(waste, over_twins_of_own_suit) \
  TERM(waste, over_own_parent) \
  TERM(waste, near_own_child) \
  TERM(waste, ranks_over_last) \
  TERM(waste, no_twin_in_play) \
  TERM(waste, no_parent_in_play)

// Each role has a term for each place, which counts the cards of that role in that place.
#define ROLES(ROLE) \
  ROLE(next_home) ROLE(next_home_second_twin) ROLE(then_home) ROLE(then_home_second_twin) \
  ROLE(later_home) ROLE(takes_last_blocker) ROLE(takes_blocker) ROLE(takes_buried_blocker) \
  ROLE(takes_ordered_column) ROLE(takes_waste) ROLE(fits_ordered_column) ROLE(fits_blocked_column)

#define FAIR_PLACES(TERM, role) \
  TERM(role, top) TERM(role, in_run) TERM(role, under_run) TERM(role, deep) \
  TERM(role, near_waste) TERM(role, only_waste) TERM(role, unseen) TERM(role, both_unseen)

// These look at the stock's order, and are the solver's alone.
#define HORIZON_PLACES(TERM, role) TERM(role, within_2) TERM(role, within_6) TERM(role, within_16)
// clang-format on

enum { ROLE_COUNT = 12, PLACE_COUNT = 8, HORIZONS = 3 };
static const int HORIZON_DRAWS[HORIZONS] = {2, 6, 16};

#define DECLARE_TERM(group, name) Score group##_##name;
typedef struct {
  SINGLE_TERMS(DECLARE_TERM)
  struct {
    Score places[PLACE_COUNT], horizons[HORIZONS];
  } roles[ROLE_COUNT];
} Weights;

enum { TERMS = sizeof(Weights) / sizeof(Score) };

extern Weights weights;

// The terms' names in the order of `Weights`, each after a space.
extern const char TERM_NAMES[];
