// The cards that are left to draw. All positions of a turn share them.
#pragma once

#include "judges/terms.h"
#include "table/cards.h"

typedef struct {
  int count;
  bool is_open;                    // may the search see their order? A fair one may not.
  Cards cards[CARDS_IN_PLAY];      // the next one last
  Twins unseen[CARDS_IN_PLAY + 1]; // by how many are left
  Cards soon[HORIZONS];            // if it is open: those that come within each horizon
} Stock;

extern Stock stock;

static inline Twins unseen_cards(void) { return stock.unseen[stock.count]; }

// The card by which the count was last lowered.
static inline Cards drawn_card(void) { return stock.cards[stock.count]; }

// Writes these to `stock.cards`, and gives how many they are.
int sort_stock(Twins cards);

// Takes the first so many of `stock.cards` for the stock.
void fill_stock(int count);

// Goes on to a later turn, or back to an earlier one.
void set_stock_count(int count);

// Gives the stock a numbered order, which owes nothing to the order that it had.
void shuffle_stock(uint64_t shuffle);
