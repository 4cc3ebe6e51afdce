// A job reads a request, and writes a reply. ft_widget/search/messages.py is the other end.
//
// A request is a list of 64-bit numbers. A reply is rows of 32-bit numbers, and each row comes
// after its length.
#pragma once

#include "models/network.h"
#include "search/frontier.h"

enum { OUT_OF_MEMORY = -1 };

typedef struct {
  int32_t *reply;
  int32_t reply_length;
  // The longest request is a network.
  int64_t request[sizeof(Network) / sizeof(int64_t)];
} Mailbox;

extern Mailbox mailbox;

// Starts reading the request from its beginning, and writing a new reply.
void open_mailbox(void);

int64_t read_long(void);
int read_int(void);
void read_bytes(void *target, size_t count);

// Reads a position, and sets the rules and the stock. Call `reserve_piles` first.
Position read_position(void);

void begin_row(void);
void write_int(int number);

// These write a row each.
#define WRITE_ROW(...) write_row((int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))
void write_row(const int *numbers, int count);
void write_position(const Position *position);
void write_steps(const Node *node);
