// The cards that are left to draw. All positions of a turn share them.
#pragma once

#include "models/terms.h"
#include "table/cards.h"

typedef struct {
  int count;
  bool is_visible;                 // may the search see their order? A fair search may not.
  Cards cards[CARDS_IN_PLAY];      // the next card to draw is the last
  Twins unseen[CARDS_IN_PLAY + 1]; // the cards in the stock, for each count
  Cards soon[HORIZONS];            // if visible: the cards drawn within each horizon
} Stock;

extern Stock stock;

static inline Twins unseen_cards(void) { return stock.unseen[stock.count]; }

// The card that was drawn last.
static inline Cards drawn_card(void) { return stock.cards[stock.count]; }

// Writes the cards to `stock.cards` in a fixed order, and returns how many they are.
int sort_stock(Twins cards);

// Makes the first `count` of `stock.cards` the stock.
void fill_stock(int count);

// Goes on to a later turn, or back to an earlier one.
void set_stock_count(int count);

// Shuffles the stock. The result depends on the shuffle's number, and not on the order before.
void shuffle_stock(uint64_t shuffle);
