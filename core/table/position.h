// Positions, and the search's own copy of the rules that change them.
#pragma once

#include "table/piles.h"
#include "table/stock.h"

enum { MOST_COLUMNS = 13 };

typedef struct {
  int columns;
  bool moves_runs; // does a run move as one card?
} Rules;

extern Rules rules;

// The waste is the pile after the last column. As a step's target, that number means home.
#define WASTE (rules.columns)
#define HOME (rules.columns)

typedef struct {
  Twins home; // `once` is on each suit's higher foundation, and `twice` on its lower one
  Pile *piles[MOST_COLUMNS + 1];
} Position;

// It takes the top cards of a pile to a column or home. A draw takes none.
typedef struct {
  unsigned source : 8, target : 8, count : 16;
} Step;

#define DRAW ((Step){0, 0, 0})

static inline Pile *waste_of(const Position *position) { return position->piles[WASTE]; }

// The cards that can go home.
static inline Cards wanted_cards(const Position *position) {
  return next_home(position->home.once) | next_home(position->home.twice);
}

// The cards that can go home and will never be missed.
static inline Cards safe_cards(const Position *position) { return next_home(position->home.twice); }

// The cards that have somewhere to go with the help of those at hand: onto one of them, or home.
static inline Cards movable_cards(const Position *position, Cards at_hand) {
  Cards homing = unbroken(position->home.once | at_hand);
  return lower(at_hand) | ((homing | next_home(homing)) & ~position->home.once) |
         safe_cards(position);
}

int count_spaces(const Position *position);

// The move must be legal.
void move_cards(Pile **source, Pile **target, int count);

void send_safe_cards_home(Position *position);

// A legal step from a position with no safe card on top. The cards that become safe follow it.
void take_step(Position *position, Step step);

// A hash of a position of this turn, whatever the order of its columns.
Key key_of(const Position *position);

// Is it certain that two positions of a turn differ only in the order of their columns?
bool same_position(const Position *one, const Position *other);
