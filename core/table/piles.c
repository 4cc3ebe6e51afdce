#include "table/piles.h"

#include "host/heap.h"
#include "models/pile_scores.h"

// Each dealt card, and each card alone in a space, can be the bottom of a run of thirteen.
enum { MOST_COLUMNS_MADE = (CARDS_IN_PLAY + DECK_SIZE) * RANKS };

Pile empty_pile = {.below = EMPTY, .kept = EMPTY, .lowest_rank = RANKS};

static Pile *free_column, *first_waste, *free_waste;
static Pile *alone[DECK_SIZE]; // for each card, the column that holds it alone, or NULL

void reserve_piles(int draws) {
  free_column = ALLOCATE(Pile, MOST_COLUMNS_MADE);
  free_waste = first_waste = ALLOCATE(Pile, CARDS_IN_PLAY + draws);
  EMPTY->above = NULL;
  for (int index = 0; index < DECK_SIZE; index++) alone[index] = NULL;
}

static Pile *stack(Pile *pile, Pile *below, Cards card) {
  *pile = *below;
  pile->roles.top = card;
  pile->key = scramble(below->key + card);
  pile->cards = plus(below->cards, singles(card));
  pile->height++;
  pile->lowest_rank = min(below->lowest_rank, rank_of(card));
  pile->below = below;
  pile->above = NULL;
  return pile;
}

static bool builds_on(const Pile *column, Cards card) {
  return column == EMPTY || lower(top_of(column)) == card;
}

static void add_break(Pile *column) {
  const Roles *was = &column->below->roles;
  Cards card = top_of(column);
  bool is_first = column->breaks == 0;
  column->breaks++;
  column->kept = column;
  column->roles = (Roles){
      .top = card,
      .run = card,
      .under_run = was->run,
      .deep = was->deep | was->under_run,
      .last_blocker = is_first ? card : 0,
      .blocker = is_first ? 0 : card,
      .buried_blockers = was->buried_blockers | was->last_blocker | was->blocker,
      .heads = was->heads | card,
  };
}

static void extend_run(Pile *column) {
  Roles *roles = &column->roles;
  roles->run |= roles->top;
  if (column->breaks) return;
  roles->in_order = roles->run;
  roles->ordered_top = roles->top;
  roles->ordered_base = roles->heads = roles->top << column->below->height;
  roles->room = all_lower(roles->top);
}

static Pile *new_column(Pile *below, Cards card) {
  Pile *column = stack(free_column++, below, card);
  if (builds_on(below, card)) {
    extend_run(column);
  } else {
    add_break(column);
  }
  column->kind = ORDERED + min(column->breaks, 2);
  score_column(column);
  return column;
}

Pile *build(Pile *column, Cards card) {
  Pile **made = column == EMPTY ? &alone[index_of(card)] : &column->above;
  if (!*made) *made = new_column(column, card);
  return *made;
}

Pile *deal(Pile *column, Cards card) {
  return builds_on(column, card) ? build(column, card) : new_column(column, card);
}

Pile *add_to_waste(Pile *waste, Cards card) {
  Pile *pile = stack(free_waste++, waste, card);
  pile->key = scramble(pile->key); // so that it differs from a column of the same cards
  pile->roles.run = card | top_of(waste) | top_of(waste->below);
  score_waste(pile);
  return pile;
}

void forget_wastes_after(Pile *waste) { free_waste = waste == EMPTY ? first_waste : waste + 1; }
