#include "search/frontier.h"

#include "host/heap.h"

typedef struct {
  Key key;
  uint32_t epoch; // a slot of another epoch is free
  const Node *node;
} Slot;

Frontier frontier;

static struct {
  Slot *slots;
  uint32_t mask, epoch;
  uint32_t cleared; // slots are cleared when they are first needed, since most never are
} table;

// A binary heap, from index 1. An entry is a priority above a node's number, counted backwards.
static int64_t *queue;

// A power of two that leaves the table half empty.
static uint32_t count_slots(int nodes) { return 2U << (31 - __builtin_clz(max(1, 2 * nodes - 1))); }

void reserve_nodes(int nodes) {
  table.slots = ALLOCATE(Slot, count_slots(nodes));
  table.cleared = table.epoch = 0;
  queue = ALLOCATE(int64_t, nodes + 2);
  frontier = (Frontier){.nodes = ALLOCATE(Node, nodes + 1)};
}

void begin_search(int nodes) {
  table.mask = count_slots(nodes) - 1;
  while (table.cleared <= table.mask) table.slots[table.cleared++].epoch = 0;
  forget_met();
  frontier.free = frontier.nodes;
  frontier.best = NULL;
  frontier.room = nodes;
}

void forget_met(void) {
  table.epoch++;
  frontier.queued = 0;
}

void enqueue(const Node *node, int priority) {
  int64_t entry = priority * ((int64_t)1 << 32) - (node - frontier.nodes);
  unsigned slot = ++frontier.queued;
  for (; slot > 1 && queue[slot / 2] < entry; slot /= 2) queue[slot] = queue[slot / 2];
  queue[slot] = entry;
}

Node *dequeue(void) {
  unsigned length = --frontier.queued;
  int64_t first = queue[1];
  int64_t last = queue[length + 1];
  unsigned slot = 1;
  for (unsigned child = 2; child <= length; child = 2 * slot) {
    child += queue[child + 1] > queue[child];
    if (queue[child] <= last) break;
    queue[slot] = queue[child];
    slot = child;
  }
  queue[slot] = last;
  return &frontier.nodes[(uint32_t)-first];
}

bool is_new(const Node *node, Key key) {
  for (uint32_t index = (uint32_t)key;; index++) {
    Slot *slot = &table.slots[index & table.mask];
    if (slot->epoch != table.epoch) {
      *slot = (Slot){key, table.epoch, node};
      return true;
    }
    if (slot->key != key) continue;
    // A proof cannot rest on a hash.
    if (!frontier.is_thorough || same_position(&node->position, &slot->node->position)) {
      return false;
    }
  }
}

void keep(int value) {
  Node *node = frontier.free++;
  spend_node();
  node->value = value;
  if (!frontier.best || value > frontier.best->value) frontier.best = node;
}
