// The terms that relate piles to each other.
#include "models/evaluation.h"

#include "models/vectors.h"

// The cards in each place, in the order of FAIR_PLACES. Of two twins in the tableau, the easier to
// reach counts.
typedef struct {
  Cards top, in_run, under_run, deep, near_waste, only_waste, unseen, both_unseen;
} Places;

// The weights of each role, with a lane for each place.
static struct {
  Shorts early, late;
} place_weights[ROLE_COUNT];

void set_weights(const Weights *new_weights) {
  weights = *new_weights;
  for (int role = 0; role < ROLE_COUNT; role++) {
    for (int place = 0; place < PLACE_COUNT; place++) {
      place_weights[role].early[place] = (int16_t)early_part(weights.roles[role].places[place]);
      place_weights[role].late[place] = (int16_t)late_part(weights.roles[role].places[place]);
    }
  }
}

static Shorts zip_low(Shorts one, Shorts other) {
  return __builtin_shufflevector(one, other, 0, 8, 1, 9, 2, 10, 3, 11);
}

static Shorts zip_high(Shorts one, Shorts other) {
  return __builtin_shufflevector(one, other, 4, 12, 5, 13, 6, 14, 7, 15);
}

// Gives each place a lane, which holds 16 of its bits in each of four vectors.
static void transpose(const Places *in, Shorts quarters[4]) {
  quarters[0] = (Shorts)(Longs){in->top, in->in_run};
  quarters[1] = (Shorts)(Longs){in->under_run, in->deep};
  quarters[2] = (Shorts)(Longs){in->near_waste, in->only_waste};
  quarters[3] = (Shorts)(Longs){in->unseen, in->both_unseen};
  for (int round = 0; round < 3; round++) {
    const Shorts was[4] = {quarters[0], quarters[1], quarters[2], quarters[3]};
    quarters[0] = zip_low(was[0], was[2]);
    quarters[1] = zip_high(was[0], was[2]);
    quarters[2] = zip_low(was[1], was[3]);
    quarters[3] = zip_high(was[1], was[3]);
  }
}

// How many of some cards are in each place.
static Shorts count_in_places(Cards cards, const Shorts places[4]) {
  Shorts twice = (Shorts)(Longs){cards, cards};
#define COUNT_QUARTER(low, high)                                                                   \
  count_bits((Bytes)(places[low] & __builtin_shufflevector(twice, twice, low, low, low, low, high, \
                                                           high, high, high)))
  return add_pairs(COUNT_QUARTER(0, 4) + COUNT_QUARTER(1, 5) + COUNT_QUARTER(2, 6) +
                   COUNT_QUARTER(3, 7));
}

// Scores the places where the cards of each role lie.
static Score place_score(const Cards roles[ROLE_COUNT], const Places *in) {
  Shorts places[4];
  transpose(in, places);
  Ints early = {0};
  Ints late = {0};
#pragma GCC unroll 1 // unrolled, it runs out of registers in wasmtime
  for (int role = 0; role < ROLE_COUNT; role++) {
    Shorts counts = count_in_places(roles[role], places);
    early += dot(counts, place_weights[role].early);
    late += dot(counts, place_weights[role].late);
  }
  return pack_score(sum_of(early), sum_of(late));
}

// Scores the cards of each role that will soon be drawn.
static Score horizon_score(const Cards roles[ROLE_COUNT]) {
  Score score = 0;
  for (int role = 0; role < ROLE_COUNT; role++) {
    for (int horizon = 0; horizon < HORIZONS; horizon++) {
      int count = size(roles[role] & stock.soon[horizon]);
      score += weights.roles[role].horizons[horizon] * count;
    }
  }
  return score;
}

static Score role_score(const Position *position, const Roles *any, const Places *in) {
  Cards first = next_home(position->home.once);
  Cards second = next_home(position->home.twice);
  Cards third = higher(higher(first));
  const Cards roles[ROLE_COUNT] = {
      first,                                 // next_home
      second,                                // next_home_second_twin
      higher(first),                         // then_home
      higher(second),                        // then_home_second_twin
      third | higher(third),                 // later_home
      higher(any->last_blocker),             // takes_last_blocker
      higher(any->blocker),                  // takes_blocker
      higher(any->buried_blockers),          // takes_buried_blocker
      higher(any->ordered_base),             // takes_ordered_column
      higher(waste_of(position)->roles.run), // takes_waste
      lower(any->ordered_top),               // fits_ordered_column
      lower(any->top & ~any->ordered_top),   // fits_blocked_column
  };
  return place_score(roles, in) + (stock.is_visible ? horizon_score(roles) : 0);
}

static Score space_score(const Pile *waste, const Roles *any, int spaces) {
  if (!spaces) return 0;
  return weights.spaces_first + weights.spaces_second * (spaces > 1) +
         weights.spaces_third * (spaces > 2) + weights.spaces_further * max(0, spaces - 3) +
         weights.spaces_waste_with_a_space * waste->height +
         weights.spaces_last_blockers_with_a_space * size(any->last_blocker);
}

static int tally_shift(Kind kind, int stuck) { return 16 * (int)kind + 4 * stuck; }

static int tallied(uint64_t tally, Kind kind, int stuck) {
  return (int)(tally >> tally_shift(kind, stuck)) & 15;
}

// Scores the columns that the cards at hand could empty, with no help from a space.
static Score clearing_score(const Position *position, Cards at_hand) {
  // To these terms, a king whose twin is home is no obstacle.
  Cards movable = movable_cards(position, at_hand) | (position->home.once & KINGS);
  // A count of four bits for each kind of column, and each number of runs that are stuck in it.
  uint64_t tally = 0;
  for (int column = 0; column < rules.columns; column++) {
    const Pile *pile = position->piles[column];
    tally += (uint64_t)1 << tally_shift(pile->kind, min(size(pile->roles.heads & ~movable), 2));
  }
  int ordered = tallied(tally, ORDERED, 0);
  int one_break = tallied(tally, ONE_BREAK, 0);
  int more_breaks = tallied(tally, MORE_BREAKS, 0);
  int nearly = tallied(tally, ONE_BREAK, 1) + tallied(tally, MORE_BREAKS, 1);
  int unblocked = tallied(tally, SPACE, 0) + ordered + tallied(tally, ORDERED, 1);
  return weights.spaces_ordered_column_can_be_cleared * ordered +
         weights.spaces_one_break_can_be_cleared * one_break +
         weights.spaces_more_breaks_can_be_cleared * more_breaks +
         weights.spaces_all_runs_but_one_can_be_cleared * nearly +
         weights.spaces_some_column_can_be_cleared * min(1, ordered + one_break) +
         weights.ordered_one_column_or_space * min(1, unblocked) +
         weights.ordered_up_to_three_columns_or_spaces * min(3, unblocked) +
         weights.ordered_up_to_six_columns_or_spaces * min(6, unblocked);
}

// Scores the cards that are home, and how easily more can follow.
static Score home_score(Twins home, Cards waste, const Places *in) {
  Cards open = in->top | in->in_run;
  Cards reached = unbroken(home.once | open | in->under_run | in->deep | in->unseen);
  return weights.home_first_twin * size(home.once) + weights.home_second_twin * size(home.twice) +
         weights.home_passed_twin_in_waste * size(home.once & waste) +
         weights.home_passed_twin_unseen * size(home.once & in->unseen) +
         weights.home_reach_by_open_cards * size(unbroken(home.once | open)) +
         weights.home_reach_by_open_or_unseen * size(unbroken(home.once | open | in->unseen)) +
         weights.home_reach_without_waste * size(reached) +
         weights.home_second_reach_without_waste * size(unbroken(reached & ~waste)) +
         weights.home_waste_within_reach * size(higher(reached) & waste);
}

// Scores what could be built on what, now or later.
static Score building_score(const Roles *any, Cards waste, const Places *in) {
  return weights.ordered_distinct_cards * size(any->in_order) +
         weights.ordered_room_for_unseen * size(any->room & in->unseen) +
         weights.ordered_room_for_waste * size(any->room & waste) +
         weights.ordered_room_for_blocker * size(any->room & (any->last_blocker | any->blocker)) +
         weights.blocked_distinct_tops * size(any->top) +
         weights.blocked_distinct_open_cards * size(any->run) +
         weights.waste_no_twin_in_play * size(in->only_waste) +
         weights.waste_no_parent_in_play * size(higher(waste) & in->only_waste);
}

static void add_roles(Roles *all, const Roles *more) {
  for (size_t pair = 0; pair < sizeof(Roles) / sizeof(Longs); pair++) {
    ((Longs *)all)[pair] |= ((const Longs *)more)[pair];
  }
}

static Places locate_cards(const Roles *any, const Pile *waste) {
  Twins unseen = unseen_cards();
  return (Places){
      .top = any->top,
      .in_run = any->run & ~any->top,
      .under_run = any->under_run & ~any->run,
      .deep = any->deep & ~(any->run | any->under_run),
      .near_waste = waste->roles.run & ~any->run,
      .only_waste = waste->cards.once & ~(any->run | any->under_run | any->deep | unseen.once),
      .unseen = unseen.once,
      .both_unseen = unseen.twice,
  };
}

Score score_position(const Position *position) {
  const Pile *waste = waste_of(position);
  Roles any = {0}; // the cards that have each role in any column
  Score score = waste->score;
  int spaces = 0;
  for (int column = 0; column < rules.columns; column++) {
    const Pile *pile = position->piles[column];
    add_roles(&any, &pile->roles);
    score += pile->score;
    spaces += pile == EMPTY;
  }
  Places in = locate_cards(&any, waste);
  return score + role_score(position, &any, &in) + space_score(waste, &any, spaces) +
         home_score(position->home, waste->cards.once, &in) +
         building_score(&any, waste->cards.once, &in) +
         clearing_score(position, any.run | in.unseen);
}

int evaluate(const Position *position) {
  Score score = score_position(position);
  int early = min(stock.count, FULL_STOCK);
  int sum = early_part(score) * early + late_part(score) * (FULL_STOCK - early);
  return sum >> __builtin_ctz(FULL_STOCK); // rounds down, which a division would not
}
