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
} visited;

// A binary heap, from index 1. An entry is a priority times 2^32, minus the node's number.
static int64_t *queue;

// A power of two that leaves the table half empty.
static uint32_t count_slots(int nodes) { return 2U << (31 - __builtin_clz(max(1, 2 * nodes - 1))); }

void reserve_nodes(int nodes) {
  visited.slots = ALLOCATE(uint32_t, count_slots(nodes));
  visited.entries = ALLOCATE(Entry, nodes);
  queue = ALLOCATE(int64_t, nodes + 2);
  frontier = (Frontier){.nodes = ALLOCATE(Node, nodes + 1)};
}

void begin_search(int nodes) {
  visited.mask = count_slots(nodes) - 1;
  clear_visited();
  frontier.free = frontier.nodes;
  frontier.best = NULL;
  frontier.room = nodes;
}

void clear_visited(void) {
  visited.count = 0;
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

bool seems_visited(Key key) {
  uint32_t number = visited.slots[key & visited.mask];
  return (visited.entries[number < visited.count ? number : 0].key == key) &
         !frontier.is_exhaustive;
}

bool visit_if_new(Key key) {
  for (uint32_t slot = key & visited.mask;; slot = (slot + 1) & visited.mask) {
    uint32_t number = visited.slots[slot];
    if (number >= visited.count || visited.entries[number].slot != slot) {
      visited.slots[slot] = visited.count;
      visited.entries[visited.count++] = (Entry){key, slot};
      return true;
    }
    if (visited.entries[number].key != key) continue;
    if (!frontier.is_exhaustive) return false;
    // A proof cannot trust a hash. It keeps a node for each entry, so both have the same number.
    if (same_position(&frontier.free->position, &frontier.nodes[number].position)) return false;
  }
}

void keep(int value) {
  Node *node = frontier.free++;
  spend_node();
  node->value = value;
  if (!frontier.best || value > frontier.best->value) frontier.best = node;
}
