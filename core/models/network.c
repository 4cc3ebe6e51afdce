#include "models/network.h"

enum { SHIFT = 9 }; // divides by ONE

typedef struct {
  Shorts lanes[WIDTH / LANES];
} Layer;

_Static_assert(UNITS == WIDTH, "The luck layer gives a weight to each of an item's units");

Network network;

// What the latest estimate has left for `luck_of_next_card`.
static struct {
  const Description *description;
  Units items[MOST_ITEMS];
  Layer last;
  int log_odds;
} latest;

// NOLINTNEXTLINE(bugprone-macro-parentheses): `at` is a name
#define FOR_LANES(at, count) _Pragma("GCC unroll 16") for (int at = 0; at < (count) / LANES; at++)

static inline Layer weigh(const Pair *weights, const void *inputs, int count) {
  Ints sums[2 * WIDTH / LANES];
  FOR_LANES(at, 2 * WIDTH) sums[at] = dot(weights[count / 2].lanes[at], both(ONE));
  for (int pair = 0; pair < count / 2; pair++) {
    int32_t two = 0;
    __builtin_memcpy(&two, (const int32_t *)inputs + pair, sizeof two);
    FOR_LANES(at, 2 * WIDTH) sums[at] += dot(weights[pair].lanes[at], both(two));
  }
  Layer layer;
  FOR_LANES(at, WIDTH) layer.lanes[at] = narrow(sums[2 * at], sums[(2 * at) + 1], SHIFT);
  return layer;
}

static inline void add_positive(Layer *sum, Layer more) {
  FOR_LANES(at, WIDTH) sum->lanes[at] = add_capped(sum->lanes[at], positive(more.lanes[at]));
}

// Fills in the units of a part's items, and returns their sum.
static inline Units read_part(const Item *items, int count, const Units *memory, Units *found) {
  Units units = {0};
  Units sum = {0};
  for (const Item *item = items; item < items + count; item++) {
    FOR_LANES(at, UNITS)
    units.lanes[at] = share_of(units.lanes[at], memory->lanes[at] * (1 << (15 - SHIFT)));
#pragma GCC unroll 10
    for (int index = 0; index < FEATURES_PER_ITEM; index++) {
      const Units *feature = &network.features[item->features[index]];
      FOR_LANES(at, UNITS) units.lanes[at] = add_capped(units.lanes[at], feature->lanes[at]);
    }
    FOR_LANES(at, UNITS) {
      found->lanes[at] = units.lanes[at] = positive(units.lanes[at]);
      sum.lanes[at] = add_capped(sum.lanes[at], units.lanes[at]);
    }
    found++;
  }
  return sum;
}

static inline int weigh_one(const Shorts *weights, const Shorts *inputs, int count) {
  Ints sums = {0};
  for (int at = 0; at < count / LANES; at++) sums += dot(weights[at], inputs[at]);
  return sum_of(sums);
}

int log_odds(const Position *position) {
  const Description *table = latest.description = describe(position);
  Layer pools[PART_KINDS] = {0};
  for (int part = 0, first = 0; part < PARTS; first += table->lengths[part++]) {
    if (!table->lengths[part]) continue;
    PartKind kind = kind_of(part);
    Units sum = read_part(&table->items[first], table->lengths[part], &network.memory[kind],
                          &latest.items[first]);
    add_positive(&pools[kind], weigh(network.parts[kind], &sum, UNITS));
  }
  latest.last = (Layer){0};
  add_positive(&latest.last, weigh(network.first, pools, PART_KINDS * WIDTH));
  add_positive(&latest.last, weigh(network.second, &latest.last, WIDTH));
  int64_t sum = weigh_one(network.odds, latest.last.lanes, WIDTH);
  return latest.log_odds = (int)((sum * POINT) >> (2 * SHIFT));
}

int surprise_of(Cards card) {
  if (stock.is_visible || !stock.count) return 0;
  Twins unseen = unseen_cards();
  int drawn = card == stock.cards[stock.count - 1] ? stock.count : 0;
  return drawn - size(unseen.once & card) - size(unseen.twice & card);
}

int luck_of_next_card(void) {
  const Layer worth = weigh(network.luck, &latest.last, WIDTH);
  int64_t sum = 0;
  for (int index = 0; index < latest.description->item_count; index++) {
    int64_t surprise = surprise_of(latest.description->items[index].card);
    if (surprise) sum += surprise * weigh_one(worth.lanes, latest.items[index].lanes, UNITS);
  }
  // A chance p changes by p(1 - p) times its log-odds' change. That is about 1 / (4 + x² + x⁴/12).
  double square = (double)latest.log_odds * latest.log_odds / (POINT * POINT);
  double slope = 1 / (4 + square + (square * square / 12));
  return (int)((double)sum * slope * CERTAIN / (ONE * ONE) / max(stock.count, 1));
}
