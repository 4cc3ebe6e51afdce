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

// A step moves the top `count` cards of a pile to a column or home. A draw has a count of 0.
typedef struct {
  unsigned source : 8, target : 8, count : 16;
} Step;

#define DRAW ((Step){0, 0, 0})

static inline Pile *waste_of(const Position *position) { return position->piles[WASTE]; }

// The cards that can go home.
static inline Cards wanted_cards(const Position *position) {
  return next_home(position->home.once) | next_home(position->home.twice);
}

// The cards that can go home, and that no card will ever need to build on.
static inline Cards safe_cards(const Position *position) { return next_home(position->home.twice); }

// The cards that could be built on a card `at_hand`, or could go home after such cards.
static inline Cards movable_cards(const Position *position, Cards at_hand) {
  Cards homing = unbroken(position->home.once | at_hand);
  return lower(at_hand) | ((homing | next_home(homing)) & ~position->home.once) |
         safe_cards(position);
}

int count_spaces(const Position *position);

// The move must be legal.
void move_cards(Pile **source, Pile **target, int count);

void send_safe_cards_home(Position *position);

// Makes a legal step, and sends home the cards that become safe. No safe card may be on top before.
void take_step(Position *position, Step step);

// A hash that ignores the order of the columns. It leaves out the stock, so it holds for one turn.
Key key_of(const Position *position);

// Are two positions of a turn the same, apart from the order of their columns? It uses no hash.
bool same_position(const Position *one, const Position *other);
