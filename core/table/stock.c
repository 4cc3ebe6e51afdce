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
  for (int horizon = 0; stock.is_open && horizon < HORIZONS; horizon++) {
    stock.soon[horizon] = 0;
    for (int index = max(0, count - HORIZON_DRAWS[horizon]); index < count; index++) {
      stock.soon[horizon] |= stock.cards[index];
    }
  }
}

void shuffle_stock(uint64_t shuffle) {
  const Cards decks[] = {unseen_cards().once, unseen_cards().twice};
  Key random = scramble(shuffle);
  int count = 0;
  for (int deck = 0; deck < 2; deck++) {
    for (Cards rest = decks[deck]; rest; rest &= rest - 1) {
      uint64_t place = scramble(random + count) % (count + 1);
      stock.cards[count++] = stock.cards[place];
      stock.cards[place] = card_at(index_of(rest));
    }
  }
  fill_stock(count);
}
