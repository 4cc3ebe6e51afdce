// The second model: a neural network that estimates the odds of winning at the end of a turn.
//
// It reads each part of the table item by item. An item's units are the sum of its features' and
// of a share of the last item's, so they know what lies above a card, or between it and home. A
// layer sums up each part, the parts of a kind are pooled, and two more layers weigh the pools.
// tools/training/model.py is the same network in PyTorch.
#pragma once

#include "models/features.h"
#include "models/vectors.h"

enum { UNITS = 48, WIDTH = 48 }; // of an item, and of a layer
enum { ONE = 512 };              // the integer that stands for 1.0, in weights and in units
enum { CERTAIN = 10000 };        // luck is a change in the chance of winning, in such parts

typedef struct {
  Shorts lanes[UNITS / LANES];
} Units;

// The weights from two inputs to each unit of a layer. Its biases come last, like one more pair.
typedef struct {
  Shorts lanes[2 * WIDTH / LANES];
} Pair;

// In the order of a network's file.
typedef struct {
  Units features[FEATURES];
  Units memory[PART_KINDS]; // the share of each unit that passes on to the next item
  Pair parts[PART_KINDS][(UNITS / 2) + 1];
  Pair first[(PART_KINDS * WIDTH / 2) + 1], second[(WIDTH / 2) + 1];
  Pair luck[(WIDTH / 2) + 1]; // gives the worth of each unit of the card that is drawn
  Shorts odds[WIDTH / LANES];
} Network;

extern Network network;

// The natural logarithm of the odds of winning, in thousandths.
int log_odds(const Position *position);

// How much the next card of the stock changes the odds that `log_odds` has just given. Over all the
// cards that could be next it averages zero, however poor the network is.
int luck_of_next_card(void);

// How many more times the card is drawn next than it would be on average, in as many draws as the
// stock has cards. It is zero if the stock is visible.
int surprise_of(Cards card);
