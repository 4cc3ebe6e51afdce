#include "models/features.h"

#include "proofs/crowding.h"

enum { NOWHERE = SPOTS, NO_CARD = DECK_SIZE, DRAWS_PER_STAGE = 6, NEVER = ROUNDS - 1 };

#define FEATURE(name) ((uint16_t)offsetof(Features, name))

static Description description;

// Facts about each card. A card whose twins are both home has no entry.
static struct {
  uint8_t first[DECK_SIZE + 1], second[DECK_SIZE + 1]; // the spots of its twins
  uint8_t ahead[DECK_SIZE];                            // the ranks between it and home
  uint8_t wait[DECK_SIZE];    // the hardest zone that holds one of those ranks
  uint8_t related[DECK_SIZE]; // in the waste: which of its relatives lie over and under it
  uint8_t tight[DECK_SIZE];   // in the waste: how hard it is to make room for the cards above
} cards;

// The cards that some columns keep in place, as in docs/internals/proofs.md.
typedef struct {
  Twins held, covered;
  int free_columns;
} Kept;

// Facts about the whole table.
static struct {
  int stage, spaces;
  Cards home;
  Cards at_hand[NEVER], movable[NEVER]; // in each round
  Kept blocked, stuck;                  // as the columns are now, and after the last round
} whole;

static void add_item(int part, const uint16_t features[FEATURES_PER_ITEM], Cards card) {
  Item *item = &description.items[description.item_count++];
  __builtin_memcpy(item->features, features, sizeof item->features);
  item->card = card;
  description.lengths[part]++;
}

static int bucket(int count) {
  const uint64_t starts = (1 << 1) | (1 << 2) | (1 << 3) | (1 << 4) | (1 << 6) | (1 << 8) |
                          (1 << 11) | (1 << 15) | (1 << 20) | (1 << 27) | ((uint64_t)1 << 38);
  return size(starts & (((uint64_t)2 << min(count, 38)) - 1));
}

static int slack_bucket(int spare_columns) { return max(0, min(spare_columns + 4, SLACKS - 1)); }

// Columns to spare, if the cards `away` are off the table and all that is not kept is loose.
static int slack(Kept kept, Twins away) {
  Twins held = plus(kept.held, away);
  return kept.free_columns - crowding(held, plus(kept.covered, away), held, whole.home);
}

static Kept keep_too(Kept kept, const Pile *pile) {
  return (Kept){
      plus(kept.held, pile->cards),
      plus(kept.covered, pile->below->cards),
      kept.free_columns - (pile != EMPTY),
  };
}

// Each round takes away the runs that could go home, or onto a card that is unseen or uncovered.
static void play_rounds(const Position *position) {
  const Pile *left[MOST_COLUMNS];
  Cards at_hand = unseen_cards().once;
  whole.blocked = whole.stuck = (Kept){.free_columns = rules.columns};
  for (int column = 0; column < rules.columns; column++) {
    left[column] = position->piles[column];
    at_hand |= left[column]->roles.run;
    whole.blocked = keep_too(whole.blocked, left[column]->kept);
  }
  for (int round = 0; round < NEVER; round++) {
    whole.at_hand[round] = at_hand;
    whole.movable[round] = movable_cards(position, at_hand);
    for (int column = 0; column < rules.columns; column++) {
      const Pile *kept = left[column]->kept;
      left[column] = top_of(kept) & whole.movable[round] ? kept->below : left[column];
      at_hand |= left[column]->roles.run;
    }
  }
  for (int column = 0; column < rules.columns; column++) {
    whole.stuck = keep_too(whole.stuck, left[column]->kept);
  }
}

// The first round whose set has the card.
static int first_round(const Cards sets[NEVER], Cards card) {
  int round = 0;
  for (int index = 0; index < NEVER; index++) round += !(sets[index] & card);
  return round;
}

static void put(Cards card, int spot) {
  int index = index_of(card);
  int other = cards.first[index];
  cards.first[index] = min(spot, other);
  cards.second[index] = other == NOWHERE ? spot : max(spot, other);
}

// Returns 0 for a card that is home, and for no card.
static unsigned spot_of(const uint8_t *twins, Cards card) {
  unsigned spot = twins[index_of(card | card_at(NO_CARD))];
  return spot == NOWHERE ? 0 : spot;
}

static unsigned zone_of(unsigned spot) { return spot / SPOTS_PER_ZONE; }

static void find_in_column(const Pile *column) {
  Zone zone = ON_TOP;
  int runs_above = 0;
  int stuck = 0;
  for (const Pile *pile = column; pile != EMPTY; pile = pile->below) {
    Cards card = top_of(pile);
    bool is_head = pile->roles.run == card;
    if (runs_above < 2) {
      put(card, (int)zone * SPOTS_PER_ZONE + 2 * is_head + (pile->breaks > 0));
    } else {
      put(card, DEEP * SPOTS_PER_ZONE + min(runs_above - 2 + stuck, SPOTS_PER_ZONE - 1));
    }
    runs_above += is_head;
    stuck += is_head & !(card & whole.movable[0]);
    Zone under = stuck ? UNDER_STUCK : UNDER_MOVABLE;
    zone = runs_above ? under : IN_RUN;
  }
}

static void find_spots(const Position *position) {
  for (int index = 0; index <= NO_CARD; index++) cards.first[index] = cards.second[index] = NOWHERE;
  for (int draws = 0; draws < stock.count; draws++) {
    int spot = stock.is_visible ? SOON * SPOTS_PER_ZONE + max(0, bucket(draws + 2) - 4)
                                : UNSEEN * SPOTS_PER_ZONE;
    put(stock.cards[stock.count - 1 - draws], spot);
  }
  int depth = 0;
  for (const Pile *pile = waste_of(position); pile != EMPTY; pile = pile->below, depth++) {
    put(top_of(pile),
        (depth < NEAR ? NEAR_WASTE * SPOTS_PER_ZONE : FAR_WASTE * SPOTS_PER_ZONE - NEAR) +
            bucket(depth));
  }
  for (int column = 0; column < rules.columns; column++) find_in_column(position->piles[column]);
}

static void find_ways_home(Twins home) {
  for (int suit = 0; suit < SUITS; suit++) {
    int high = size_in_suit(home.once, suit);
    int low = size_in_suit(home.twice, suit);
    int wait = 0;
    for (int rank = low; rank < RANKS; rank++) {
      int index = suit * RANKS + rank;
      if (rank == high) wait = 0;
      cards.ahead[index] = min(rank - (rank >= high ? high : low), FAR - 1);
      cards.wait[index] = wait;
      cards.related[index] = cards.tight[index] = 0;
      wait = max(wait, (int)zone_of(cards.first[index]));
    }
  }
}

// Four bits, for whether a card lies over its twin, its taker, a card that builds on it, and a
// `needed` lower card of its suit.
static int relatives_beneath(Cards card, Cards beneath, Cards needed) {
  return size(beneath & card) + 2 * size(beneath & higher(card)) + 4 * size(beneath & lower(card)) +
         8 * ((needed & all_lower(card)) != 0);
}

static void describe_suit(int suit, Twins home) {
  int high = size_in_suit(home.once, suit);
  int low = size_in_suit(home.twice, suit);
  for (int rank = low; rank < RANKS; rank++) {
    int index = suit * RANKS + rank;
    Cards card = card_at(index);
    unsigned first = rank < high ? AT_HOME : cards.first[index];
    unsigned second = cards.second[index];
    unsigned other_taker = zone_of(spot_of(cards.second, higher(card)));
    const uint16_t features[FEATURES_PER_ITEM] = {
        FEATURE(card_first_rank[rank][first]),
        FEATURE(card_second_rank[rank][second]),
        FEATURE(card_first_ahead[cards.ahead[index]][first]),
        FEATURE(card_second_ahead[min(rank - low, FAR - 1)][second]),
        FEATURE(card_twins[zone_of(first)][zone_of(second)]),
        FEATURE(card_first_taker[zone_of(cards.first[index])][spot_of(cards.first, higher(card))]),
        FEATURE(card_second_taker[zone_of(second)][other_taker]),
        FEATURE(card_rounds[first_round(whole.at_hand, card)][cards.ahead[index]]),
        FEATURE(card_in_waste[cards.related[index]][cards.tight[index]]),
        FEATURE(card_time[whole.stage][whole.spaces]),
    };
    add_item(1 + suit, features, card);
  }
}

static void describe_column(int part, const Pile *pile, Twins away) {
  const Pile *kept = pile->kept;
  const Kept others = {
      minus(whole.blocked.held, kept->cards),
      minus(whole.blocked.covered, kept->below->cards),
      whole.blocked.free_columns + (kept != EMPTY),
  };
  for (int runs_above = 0; pile != EMPTY; runs_above++) {
    bool is_blocker = pile->breaks > 0;
    int kind = is_blocker ? min(runs_above, 2) : 3 + min(runs_above, 3);
    int length = size(pile->roles.run);
    Cards top = top_of(pile);
    Cards head = top << (length - 1);
    unsigned twin = zone_of(spot_of(runs_above ? cards.first : cards.second, top));
    unsigned other_taker = zone_of(spot_of(cards.second, higher(head)));
    pile = pile->kept->below;
    const uint16_t features[FEATURES_PER_ITEM] = {
        FEATURE(run_rank[kind][rank_of(head)]),
        FEATURE(run_length[kind][min(length, FAR) - 1][rules.moves_runs]),
        FEATURE(run_taker[kind][spot_of(cards.first, higher(head))]),
        FEATURE(run_twins[is_blocker][twin][other_taker]),
        FEATURE(run_wait[is_blocker][cards.ahead[index_of(top)]][cards.wait[index_of(top)]]),
        FEATURE(run_fitting[kind][spot_of(cards.first, lower(top))]),
        FEATURE(run_over[kind][relatives_beneath(head, pile->cards.once, pile->cards.once)]),
        FEATURE(run_round[kind][first_round(whole.movable, head)]),
        FEATURE(run_slack[kind][slack_bucket(slack(keep_too(others, pile->kept), away))]),
        FEATURE(run_time[whole.stage][whole.spaces]),
    };
    add_item(part, features, 0);
  }
}

// The most columns that there could be to spare with only the cards `beneath` left in the waste.
static int best_slack(Twins beneath) {
  if (!stock.is_visible) {
    return rules.columns - least_crowding(beneath, beneath, beneath, unseen_cards(), whole.home);
  }
  int least = RANKS * SUITS;
  for (int quarters = 1; quarters < 4; quarters++) {
    Twins undrawn = stock.unseen[stock.count * quarters / 4];
    least = min(least, crowding_without(plus(beneath, undrawn), whole.home));
  }
  return rules.columns - least;
}

// Returns the least slack, after the last draw, on the way to the bottom.
static int describe_waste(const Pile *pile) {
  const Kept nothing = {.free_columns = rules.columns};
  Cards above = 0;
  int worst = rules.columns;
  for (int depth = 0; pile != EMPTY; pile = pile->below, depth++) {
    Cards card = top_of(pile);
    Twins beneath = pile->below->cards;
    int index = index_of(card);
    int deepness = bucket(depth);
    Cards needed = beneath.twice | (beneath.once & whole.home);
    int related = relatives_beneath(card, beneath.once, needed) +
                  RELATIVE_SETS * (size(above & higher(card)) + 2 * size(above & lower(card)));
    int last_slack = slack(nothing, beneath);
    const uint16_t features[FEATURES_PER_ITEM] = {
        FEATURE(waste_rank[deepness][rank_of(card)]),
        FEATURE(waste_taker[min(depth, NEAR)][spot_of(cards.first, higher(card))]),
        FEATURE(waste_wait[cards.ahead[index]][cards.wait[index]]),
        FEATURE(waste_last_slack[deepness][slack_bucket(last_slack)]),
        FEATURE(waste_slack_now[deepness][slack_bucket(
            slack(whole.blocked, plus(beneath, unseen_cards())) + 2)]),
        FEATURE(waste_stuck_slack[deepness][slack_bucket(slack(whole.stuck, beneath))]),
        FEATURE(waste_best_slack[whole.stage][slack_bucket(best_slack(beneath))]),
        FEATURE(waste_relatives[related]),
        FEATURE(waste_twin[deepness][zone_of(cards.first[index])]),
        FEATURE(waste_time[whole.stage][whole.spaces]),
    };
    add_item(0, features, 0);
    cards.related[index] = 1 + related;
    cards.tight[index] = (last_slack < 4) + (last_slack < 2);
    above |= card;
    worst = min(worst, last_slack);
  }
  return worst;
}

const Description *describe(const Position *position) {
  const Pile *waste = waste_of(position);
  const Twins away = plus(waste->cards, unseen_cards());
  description.item_count = 0;
  for (int part = 0; part < PARTS; part++) description.lengths[part] = 0;
  int stage = whole.stage = min(stock.count / DRAWS_PER_STAGE, STAGES - 1);
  whole.spaces = min(count_spaces(position), SPACES - 1);
  whole.home = position->home.once;
  play_rounds(position);
  find_spots(position);
  find_ways_home(position->home);

  int worst_slack = describe_waste(waste);
  for (int suit = 0; suit < SUITS; suit++) describe_suit(suit, position->home);
  for (int column = 0; column < rules.columns; column++) {
    describe_column(1 + SUITS + column, position->piles[column], away);
  }
  int spare = slack_bucket(slack(whole.blocked, away));
  int home = size(position->home.once) + size(position->home.twice);
  const uint16_t features[FEATURES_PER_ITEM] = {
      FEATURE(whole_game[rules.columns][rules.moves_runs]),
      FEATURE(whole_stock[min(stock.count, FULL_STOCK)]),
      FEATURE(whole_spaces[stage][whole.spaces]),
      FEATURE(whole_waste[stage][bucket(waste->height)]),
      FEATURE(whole_home[stage][min(home / 5, BUCKETS - 1)]),
      FEATURE(whole_unblocked[stage][min(whole.blocked.free_columns, SLACKS - 1)]),
      FEATURE(whole_unstuck[stage][min(whole.stuck.free_columns, SLACKS - 1)]),
      FEATURE(whole_slack[stage][spare]),
      FEATURE(whole_worst_slack[stage][slack_bucket(worst_slack)]),
      FEATURE(whole_slack_and_spaces[spare][whole.spaces]),
  };
  add_item(PARTS - 1, features, 0);
  return &description;
}
