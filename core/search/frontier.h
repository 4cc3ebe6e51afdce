// The nodes of a search: a queue with the best first, and a hash table of the visited positions.
#pragma once

#include "table/position.h"

enum { WON = 1 << 28 }; // the value of a won position

// A position, and how the search came to it.
typedef struct Node {
  Position position;
  int value;
  int bonus; // in a beam: what the network added to the value of the survivor it comes from
  const struct Node *parent;
  union {
    Step step;       // from its parent
    int trail_index; // with no parent: its survivor's index in the solver's trail, or 0
  };
} Node;

typedef struct {
  Node *nodes;
  Node *free; // the next node is made here, even if it will not be kept
  Node *best;
  int room;           // how many more nodes may be kept
  int queued;         // nodes in the queue
  int searched;       // nodes in this job
  bool is_exhaustive; // must every move be tried, as in a proof?
} Frontier;

extern Frontier frontier;

// Makes room for so many nodes at a time.
void reserve_nodes(int nodes);

// Starts a new search of at most so many nodes.
void begin_search(int nodes);

// Empties the queue and the hash table, but keeps the nodes.
void clear_visited(void);

// Of two nodes with equal priority, the older comes out first.
void enqueue(const Node *node, int priority);
Node *dequeue(void);

// Marks a key as visited, and returns whether it was new. In an exhaustive search, it must be the
// key of the free node.
bool visit_if_new(Key key);

// A quick check that marks nothing. It may return false for a key that has been visited.
bool seems_visited(Key key);

// Keeps the free node.
void keep(int value);

static inline void spend_node(void) {
  frontier.searched++;
  frontier.room--;
}

static inline bool is_full(void) { return frontier.room == 0; }

static inline bool has_won(void) { return frontier.best && frontier.best->value == WON; }
