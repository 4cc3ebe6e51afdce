#include "table/stock.h"

#include "table/keys.h"

Stock stock;

void fill_stock(int count) {
  for (int index = 0; index < count; index++) {
    stock.unseen[index + 1] = plus(stock.unseen[index], singles(stock.cards[index]));
  }
  set_stock_count(count);
}

void set_stock_count(int count) {
  stock.count = count;
  for (int horizon = 0; stock.is_visible && horizon < HORIZONS; horizon++) {
    stock.soon[horizon] = 0;
    for (int index = max(0, count - HORIZON_DRAWS[horizon]); index < count; index++) {
      stock.soon[horizon] |= stock.cards[index];
    }
  }
}

int sort_stock(Twins cards) {
  int count = 0;
  for (Cards rest = cards.once; rest; rest &= rest - 1) stock.cards[count++] = rest & -rest;
  for (Cards rest = cards.twice; rest; rest &= rest - 1) stock.cards[count++] = rest & -rest;
  return count;
}

void shuffle_stock(uint64_t shuffle) {
  Key random = scramble(shuffle);
  int count = sort_stock(unseen_cards());
  for (int index = 0; index < count; index++) {
    uint64_t other = scramble(random + index) % (index + 1);
    Cards card = stock.cards[index];
    stock.cards[index] = stock.cards[other];
    stock.cards[other] = card;
  }
  fill_stock(count);
}
