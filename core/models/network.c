#include "models/network.h"

enum { VECTORS = UNITS / LANES };

HiddenUnit hidden_units[HIDDEN];

static Units pool(const Part *parts, int count) {
  Units pooled = {0};
  for (const Part *part = parts; part < parts + count; part++) {
    Units sum = {0};
    for (int feature = 0; feature < part->count; feature++) {
      for (int at = 0; at < VECTORS; at++) sum.lanes[at] += part->has[feature]->lanes[at];
    }
    for (int at = 0; at < VECTORS; at++) {
      pooled.lanes[at] = add_capped(pooled.lanes[at], sum.lanes[at] & (sum.lanes[at] > 0));
    }
  }
  return pooled;
}

static int weigh_pools(const HiddenUnit *unit, const Units pools[POOLS]) {
  Ints sums = {0};
  for (int kind = 0; kind < POOLS; kind++) {
    for (int at = 0; at < VECTORS; at++) {
      sums += dot(unit->inward[kind].lanes[at], pools[kind].lanes[at]);
    }
  }
  return max(0, sum_of(sums) + unit->bias * ONE);
}

int log_odds(const Position *position) {
  const ActiveFeatures *parts = find_features(position);
  const Units pools[POOLS] = {
      pool(parts->columns, rules.columns),
      pool(&parts->waste, 1),
      pool(parts->suits, SUITS),
  };
  int64_t sum = 0;
  for (const HiddenUnit *unit = hidden_units; unit < hidden_units + HIDDEN; unit++) {
    sum += (int64_t)weigh_pools(unit, pools) * unit->outward;
  }
  return (int)((sum * POINT) >> (3 * __builtin_ctz(ONE))); // each of three layers is scaled by ONE
}
