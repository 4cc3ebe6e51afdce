#include "search/rollouts.h"

#include "judges/network.h"
#include "search/choice.h"
#include "search/turn.h"

enum {
  STRIDE = 3,          // draws between two looks at how a roll-out stands
  DECIDED = 4 * POINT, // odds of 55 to 1
  LATE = 9, // with fewer cards to draw, too much hangs on details that the network misses
  MEMOS = 1 << 15,
};

// How the roll-out from a position ended.
typedef struct {
  Key key;
  int standing;
  uint8_t columns;
  bool moves_runs;
} Memo;

static Memo memos[MEMOS];

Game start_game(const Position *start, int stock_count, int patience) {
  forget_wastes_after(waste_of(start));
  set_stock_count(stock_count);
  return (Game){*start, *start, patience, .puts_off = !stock.is_open};
}

static void play_turn(Game *game) {
  const Node *end = choose(&game->position, game->patience, game->puts_off);
  game->meant = end->position;
  game->position = (game->puts_off ? put_off(end) : end)->position;
}

void play(Game *game, int draws) {
  for (; draws > 0 && stock.count; draws--) {
    set_stock_count(stock.count - 1);
    game->position.piles[WASTE] = add_to_waste(waste_of(&game->position), drawn_card());
    if (stock.count) play_turn(game);
  }
  while (!stock.count && !game->is_over) {
    const Node *best = search_turn(&game->position, game->patience);
    game->position = best->position;
    game->is_over = best->value == WON || is_idle(best);
  }
}

int standing(const Game *game) {
  if (!game->is_over) return outlook(&game->meant);
  return game->position.home.twice == DECK ? WON : -WON;
}

// So that what is remembered is just what playing on would give.
static void sort_columns(Position *position) {
  Pile **piles = position->piles;
  for (int column = 1; column < rules.columns; column++) {
    Pile *pile = piles[column];
    int slot = column;
    for (; slot > 0 && piles[slot - 1]->key > pile->key; slot--) piles[slot] = piles[slot - 1];
    piles[slot] = pile;
  }
}

static Memo *memo_at(Key key) { return &memos[key % MEMOS]; }

static bool is_remembered(Key key) {
  const Memo *memo = memo_at(key);
  return memo->key == key && memo->columns == rules.columns && memo->moves_runs == rules.moves_runs;
}

int roll_out(Game *game, int draws, uint64_t shuffle) {
  int last = stock.count - draws >= LATE ? stock.count - draws : 0; // the stock's count at the end
  Key cards = scramble(scramble(shuffle) + unseen_cards().once);
  Key setting = scramble(cards + ((Key)game->patience << 8) + last);
  Key passed[CARDS_IN_PLAY];
  int looks = 0;
  int end = 0;
  game->puts_off = false; // which would double its time
  do {
    sort_columns(&game->position);
    Key key = scramble(scramble(key_of(&game->position)) + setting + stock.count);
    if (is_remembered(key)) {
      end = memo_at(key)->standing;
      break;
    }
    passed[looks++] = key;
    play(game, min(stock.count - last, STRIDE));
    end = standing(game);
  } while (stock.count != last && (__builtin_abs(end) <= DECIDED || stock.count < LATE));
  for (int look = 0; look < looks; look++) {
    *memo_at(passed[look]) = (Memo){passed[look], end, rules.columns, rules.moves_runs};
  }
  return end;
}

void forget_roll_outs(void) {
  for (int slot = 0; slot < MEMOS; slot++) memos[slot] = (Memo){0};
}
