#include "search/rollouts.h"

#include "models/network.h"
#include "search/choice.h"
#include "search/turn.h"

enum {
  STRIDE = 3,          // draws between two checks of a rollout's log-odds
  DECIDED = 4 * POINT, // odds of 55 to 1
  LATE = 9, // with fewer cards to draw, the network is too rough, so the game is played out
  CACHE_SIZE = 1 << 15,
};

// How the rollout from a position ended.
typedef struct {
  Key key;
  int log_odds, nodes;
  uint8_t columns;
  bool moves_runs;
} CacheEntry;

static CacheEntry rollout_cache[CACHE_SIZE];

Game start_game(const Position *start, int stock_count, int patience) {
  forget_wastes_after(waste_of(start));
  set_stock_count(stock_count);
  return (Game){*start, *start, patience, .postpones = !stock.is_visible};
}

static void play_turn(Game *game) {
  const Node *end = choose(&game->position, game->patience, game->postpones);
  game->goal = end->position;
  game->position = (game->postpones ? postpone(end) : end)->position;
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

int game_log_odds(const Game *game) {
  if (!game->is_over) return log_odds(&game->goal);
  return game->position.home.twice == DECK ? WON : -WON;
}

// Play depends on the order of the columns, but a key does not. With sorted columns, a cached
// result is exactly what playing on would give.
static void sort_columns(Position *position) {
  Pile **piles = position->piles;
  for (int column = 1; column < rules.columns; column++) {
    Pile *pile = piles[column];
    int slot = column;
    for (; slot > 0 && piles[slot - 1]->key > pile->key; slot--) piles[slot] = piles[slot - 1];
    piles[slot] = pile;
  }
}

static CacheEntry *cache_entry(Key key) { return &rollout_cache[key % CACHE_SIZE]; }

static bool is_cached(Key key) {
  const CacheEntry *entry = cache_entry(key);
  return entry->key == key && entry->columns == rules.columns &&
         entry->moves_runs == rules.moves_runs;
}

int roll_out(Game *game, int draws, uint64_t shuffle) {
  int last = stock.count - draws >= LATE ? stock.count - draws : 0; // the stock's count at the end
  Key cards = scramble(scramble(shuffle) + unseen_cards().once);
  Key setting = scramble(cards + ((Key)game->patience << 8) + last);
  Key passed[CARDS_IN_PLAY];
  int nodes_at[CARDS_IN_PLAY];
  int looks = 0;
  int end = 0;
  game->postpones = false; // postponing would double the rollout's time
  do {
    sort_columns(&game->position);
    Key key = scramble(scramble(key_of(&game->position)) + setting + stock.count);
    if (is_cached(key)) {
      end = cache_entry(key)->log_odds;
      frontier.searched += cache_entry(key)->nodes;
      break;
    }
    nodes_at[looks] = frontier.searched;
    passed[looks++] = key;
    play(game, min(stock.count - last, STRIDE));
    end = game_log_odds(game);
  } while (stock.count != last && (__builtin_abs(end) <= DECIDED || stock.count < LATE));
  for (int look = 0; look < looks; look++) {
    *cache_entry(passed[look]) = (CacheEntry){passed[look], end, frontier.searched - nodes_at[look],
                                              rules.columns, rules.moves_runs};
  }
  return end;
}

void clear_rollout_cache(void) {
  for (int slot = 0; slot < CACHE_SIZE; slot++) rollout_cache[slot] = (CacheEntry){0};
}
