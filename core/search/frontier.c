#include "search/frontier.h"

#include "host/heap.h"

Frontier frontier;

typedef struct __attribute__((packed)) {
  Key key;
  uint32_t slot;
} Entry;

// A slot holds the number of an entry, and is in use only if that entry points back at it. So the
// slots need no clearing, and are small enough to stay in the processor's cache.
static struct {
  uint32_t *slots, mask;
  Entry *entries;
  uint32_t count;
} met;

// A binary heap, from index 1. An entry is a priority above a node's number, counted backwards.
static int64_t *queue;

// A power of two that leaves the table half empty.
static uint32_t count_slots(int nodes) { return 2U << (31 - __builtin_clz(max(1, 2 * nodes - 1))); }

void reserve_nodes(int nodes) {
  met.slots = ALLOCATE(uint32_t, count_slots(nodes));
  met.entries = ALLOCATE(Entry, nodes);
  queue = ALLOCATE(int64_t, nodes + 2);
  frontier = (Frontier){.nodes = ALLOCATE(Node, nodes + 1)};
}

void begin_search(int nodes) {
  met.mask = count_slots(nodes) - 1;
  forget_met();
  frontier.free = frontier.nodes;
  frontier.best = NULL;
  frontier.room = nodes;
}

void forget_met(void) {
  met.count = 0;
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

bool is_known(Key key) {
  uint32_t number = met.slots[key & met.mask];
  return (met.entries[number < met.count ? number : 0].key == key) & !frontier.is_thorough;
}

bool is_new(Key key) {
  for (uint32_t slot = key & met.mask;; slot = (slot + 1) & met.mask) {
    uint32_t number = met.slots[slot];
    if (number >= met.count || met.entries[number].slot != slot) {
      met.slots[slot] = met.count;
      met.entries[met.count++] = (Entry){key, slot};
      return true;
    }
    if (met.entries[number].key != key) continue;
    if (!frontier.is_thorough) return false;
    // A proof cannot rest on a hash. It keeps each node that it notes, so their numbers agree.
    if (same_position(&frontier.free->position, &frontier.nodes[number].position)) return false;
  }
}

void keep(int value) {
  Node *node = frontier.free++;
  spend_node();
  node->value = value;
  if (!frontier.best || value > frontier.best->value) frontier.best = node;
}
