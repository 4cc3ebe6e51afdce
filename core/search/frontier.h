// The nodes of a search: a queue with the best first, and a table of those that have been met.
#pragma once

#include "table/position.h"

enum { WON = 1 << 28 }; // the value of a won position

// A position, and how the search came to it.
typedef struct Node {
  Position position;
  int value;
  int bonus; // the part of its value that a beam gives for the outlook of its seed
  const struct Node *parent;
  union {
    Step step; // from its parent
    int mark;  // with no parent: where its seed stands in the solver's trail, or 0
  };
} Node;

typedef struct {
  Node *nodes;
  Node *free; // the next node is made here, even if it will not be kept
  Node *best;
  int room;         // for more nodes
  int queued;       // nodes in the queue
  int searched;     // nodes in this job
  bool is_thorough; // must every move be tried, as in a proof?
} Frontier;

extern Frontier frontier;

// Makes room for so many nodes at a time.
void reserve_nodes(int nodes);

// Starts afresh, and stops at so many nodes.
void begin_search(int nodes);

// Empties the queue and the table, and leaves the nodes.
void forget_met(void);

// Of equals, the older node comes out first.
void enqueue(const Node *node, int priority);
Node *dequeue(void);

// Notes a key, unless it has been noted. In a thorough search it must be the free node's.
bool is_new(Key key);

// A quick look, which notes nothing and may miss a key that has been noted.
bool is_known(Key key);

// Keeps the free node.
void keep(int value);

static inline void spend_node(void) {
  frontier.searched++;
  frontier.room--;
}

static inline bool is_full(void) { return frontier.room == 0; }

static inline bool has_won(void) { return frontier.best && frontier.best->value == WON; }
