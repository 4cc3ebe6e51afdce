#include "search/rollouts.h"

#include "models/network.h"
#include "search/choice.h"
#include "search/turn.h"

enum {
  ROUGH = 9, // with fewer cards to draw, the network is too rough to call a game decided
  FEW = 5,   // with so few, the result is often certain, and a guess at the luck would blur it
  CACHE_SIZE = 1 << 15,
};

// How the rollout from a position ended.
typedef struct {
  Key key;
  Rollout rest;
  uint8_t columns;
  bool moves_runs;
} CacheEntry;

static CacheEntry rollout_cache[CACHE_SIZE];

Game start_game(const Position *start, int stock_count, int patience) {
  forget_wastes_after(waste_of(start));
  set_stock_count(stock_count);
  return (Game){*start, *start, patience, .postpones = !stock.is_visible};
}

void play_turn(Game *game) {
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

Rollout roll_out(Game *game, int decided, int draws, uint64_t shuffle) {
  int last = max(stock.count - draws, 0); // the stock's count at the end
  Key cards = scramble(scramble(scramble(shuffle) + unseen_cards().once) + unseen_cards().twice);
  Key setting = scramble(cards + ((Key)decided << 28) + ((Key)game->patience << 8) + last);
  struct {
    Key key;
    Rollout so_far;
  } passed[CARDS_IN_PLAY + 1];
  int looks = 0;
  Rollout found = {.log_odds = log_odds(&game->position)};
  do {
    sort_columns(&game->position);
    Key key = scramble(scramble(scramble(key_of(&game->position)) + key_of(&game->goal)) + setting +
                       stock.count);
    if (is_cached(key)) {
      Rollout rest = cache_entry(key)->rest;
      found = (Rollout){rest.log_odds, found.luck + rest.luck, found.nodes + rest.nodes};
      break;
    }
    passed[looks].key = key;
    passed[looks++].so_far = found;
    if (stock.count > FEW) found.luck += luck_of_next_card();
    int searched = frontier.searched;
    play(game, 1);
    found.log_odds = game_log_odds(game);
    frontier.searched += NODES_PER_ESTIMATE;
    found.nodes += frontier.searched - searched;
  } while (stock.count != last &&
           (__builtin_abs(found.log_odds) <= decided || stock.count < ROUGH));
  for (int look = 0; look < looks; look++) {
    Rollout before = passed[look].so_far;
    Rollout rest = {found.log_odds, found.luck - before.luck, found.nodes - before.nodes};
    Key key = passed[look].key;
    *cache_entry(key) = (CacheEntry){key, rest, rules.columns, rules.moves_runs};
  }
  return found;
}

void clear_rollout_cache(void) {
  for (int slot = 0; slot < CACHE_SIZE; slot++) rollout_cache[slot] = (CacheEntry){0};
}
