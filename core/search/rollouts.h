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

// Draws and plays a turn so many times. After the last draw it plays the game out.
void play(Game *game, int draws);

// The network's log-odds, or WON or -WON once the game is over.
int game_log_odds(const Game *game);

// Plays on like `play`, and returns the log-odds. It stops early if the game is nearly decided, or
// if it reaches a position in the cache. Rollouts of a turn's different plans often do that.
int roll_out(Game *game, int draws, uint64_t shuffle);

// Call this when the weights change, since the cached results depend on them.
void clear_rollout_cache(void);
