// Playing on, turn by turn, with the unseen cards in some order that they might have.
#pragma once

#include "table/position.h"

// A game that the planner plays by itself, from the end of a turn.
typedef struct {
  Position position;
  Position meant; // the end that its last turn aimed at, with no step put off
  int patience;
  bool puts_off;
  bool is_over;
} Game;

// Takes back the draws of any game before it, so that the stock has so many cards again.
Game start_game(const Position *start, int stock_count, int patience);

// Draws and plays a turn so many times. After the last draw it plays the game out.
void play(Game *game, int draws);

// The outlook, or WON or -WON once the game is over.
int standing(const Game *game);

// The standing after a quicker `play`. It stops once the game is all but decided, or where it
// joins one that it remembers: the plans of a turn often come to the same.
int roll_out(Game *game, int draws, uint64_t shuffle);

// What it remembers holds for one set of weights.
void forget_roll_outs(void);
