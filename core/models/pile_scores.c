#include "models/pile_scores.h"

Penalties penalties;

static int lowness(int rank) { return RANKS - 1 - rank; }

static bool any(Cards cards) { return cards != 0; }

// Scores a card that lies on one that it does not build on.
static Score break_score(const Pile *below, Cards card) {
  Cards beneath = below->cards.once;
  return weights.blocked_ranks_over_lowest * max(0, rank_of(card) - below->lowest_rank) +
         weights.blocked_by_king * any(card & KINGS) +
         weights.blocked_over_own_suit * any(beneath & all_lower(card)) +
         weights.blocked_over_own_parent * any(beneath & higher(card)) +
         weights.blocked_lowness_covered * lowness(below->lowest_rank);
}

// Scores a card that makes a blocker longer.
static Score built_score(const Pile *below, Cards card) {
  bool is_second = size(below->roles.run) == 1;
  return (is_second ? weights.blocked_second_card_of_run : weights.blocked_further_card_of_run) +
         weights.blocked_built_per_break * below->breaks +
         weights.blocked_built_over_lowness * max(0, rank_of(card) - below->lowest_rank) +
         weights.blocked_built_over_own_suit * any(below->cards.once & all_lower(card));
}

static Score blocked_penalties(const Pile *column) {
  Score sum = 0;
  for (const Pile *pile = column; pile != EMPTY; pile = pile->below) {
    if (!(top_of(pile) & column->roles.run)) sum += penalties.blocked[index_of(top_of(pile))];
  }
  return sum;
}

// Scores a column as a whole.
static Score shape_score(const Pile *column) {
  if (column->breaks) {
    return weights.blocked_one_break * (column->breaks == 1) +
           weights.blocked_two_breaks * (column->breaks == 2);
  }
  int height = column->height;
  Cards base = column->roles.ordered_base;
  return weights.ordered_column + weights.ordered_card * height +
         weights.ordered_single_card * (height == 1) +
         weights.ordered_rank_of_base * rank_of(base) +
         (weights.ordered_on_king + weights.ordered_card_on_king * height) * any(base & KINGS);
}

void score_column(Pile *column) {
  const Pile *below = column->below;
  column->inherited = below->inherited - blocked_penalties(column);
  if (column->breaks > below->breaks) {
    column->inherited += break_score(below, top_of(column));
  } else if (column->breaks) {
    column->inherited += built_score(below, top_of(column));
  }
  column->score = column->inherited + shape_score(column);
}

void score_waste(Pile *waste) {
  const Pile *below = waste->below;
  Cards card = top_of(waste);
  Cards beneath = below->cards.once;
  int rank = rank_of(card);
  int rise = below == EMPTY ? 0 : max(0, rank - rank_of(top_of(below)));
  Score twins = weights.waste_both_twins + weights.waste_lowness_of_both_twins * lowness(rank);
  waste->score = below->score + weights.waste_card + weights.waste_lowness * lowness(rank) +
                 weights.waste_king * any(card & KINGS) + weights.waste_depth * below->height +
                 twins * any(beneath & card) +
                 weights.waste_over_own_suit * size(beneath & all_lower(card)) +
                 weights.waste_over_twins_of_own_suit * any(below->cards.twice & all_lower(card)) +
                 weights.waste_over_own_parent * any(beneath & higher(card)) +
                 weights.waste_near_own_child * any(below->roles.run & lower(card)) +
                 weights.waste_ranks_over_last * rise - penalties.in_waste[index_of(card)];
}
