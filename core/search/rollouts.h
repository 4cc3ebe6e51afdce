// Rollouts: the planner plays on, turn by turn, on one shuffle of the unseen cards.
#pragma once

#include "table/position.h"

// A game that the planner plays by itself, from the end of a turn.
typedef struct {
  Position position;
  Position goal; // where its last turn would have ended with no step postponed
  int patience;
  bool postpones;
  bool is_over;
} Game;

// Starts a game. It takes back the last game's draws, so the stock has `stock_count` cards again.
Game start_game(const Position *start, int stock_count, int patience);

// Plays the turn that the game is in. The stock must not be empty.
void play_turn(Game *game);

// Draws and plays a turn so many times. After the last draw it plays the game out.
void play(Game *game, int draws);

// The network's log-odds, or WON or -WON once the game is over.
int game_log_odds(const Game *game);

typedef struct {
  int log_odds; // where it stopped
  int luck;     // of its draws. Taking that away leaves the mean as it is, with less noise.
  int nodes;    // which count even if they were cached
} Rollout;

// Plays on like `play`. It may stop early if the log-odds are past `decided` either way, or if it
// reaches a position in the cache. Rollouts of a turn's different plans often do that.
Rollout roll_out(Game *game, int decided, int draws, uint64_t shuffle);

// Call this when the weights change, since the cached results depend on them.
void clear_rollout_cache(void);
