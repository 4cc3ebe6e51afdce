#include "models/features.h"

#include "proofs/crowding.h"

enum { NOWHERE = SPOTS, NO_CARD = DECK_SIZE, MOST_SPACES = 6, DRAWS_PER_STAGE = 6 };

Features features;

// Facts about each card. A card whose twins are both home has no entry.
static struct {
  uint8_t first[DECK_SIZE + 1], second[DECK_SIZE + 1]; // the spots of its twins
  uint8_t ahead[DECK_SIZE];                            // the ranks between it and home
  uint8_t wait[DECK_SIZE]; // the hardest zone that holds one of those ranks
} cards;

static void add_feature(Part *part, const Units *feature) { part->has[part->count++] = feature; }

static int bucket(int count) {
  const uint64_t starts = (1 << 1) | (1 << 2) | (1 << 3) | (1 << 4) | (1 << 6) | (1 << 8) |
                          (1 << 11) | (1 << 15) | (1 << 20) | (1 << 27) | ((uint64_t)1 << 38);
  return size(starts & (((uint64_t)2 << min(count, 38)) - 1));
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

static void find_in_column(const Pile *column, Cards movable) {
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
    stuck += is_head & !(card & movable);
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
  Cards at_hand = unseen_cards().once;
  for (int column = 0; column < rules.columns; column++) {
    at_hand |= position->piles[column]->roles.run;
  }
  Cards movable = movable_cards(position, at_hand);
  for (int column = 0; column < rules.columns; column++) {
    find_in_column(position->piles[column], movable);
  }
}

// This also fills in `cards.ahead` and `cards.wait`, for the other parts.
static void add_suit_features(Part *part, Twins home, int suit) {
  int high = size_in_suit(home.once, suit);
  int low = size_in_suit(home.twice, suit);
  int wait = 0;
  for (int rank = low; rank < RANKS; rank++) {
    int index = suit * RANKS + rank;
    unsigned first = cards.first[index];
    unsigned second = cards.second[index];
    int ahead = min(rank - (rank >= high ? high : low), FAR - 1);
    if (rank == high) wait = 0;
    cards.ahead[index] = ahead;
    cards.wait[index] = wait;
    wait = max(wait, (int)(first / SPOTS_PER_ZONE));
    add_feature(part, &features.second_rank[rank][second]);
    add_feature(part, &features.second_ahead[min(rank - low, FAR - 1)][second]);
    if (rank >= high) {
      add_feature(part, &features.first_rank[rank][first]);
      add_feature(part, &features.first_ahead[ahead][first]);
      add_feature(part, &features.twins[first / SPOTS_PER_ZONE][second / SPOTS_PER_ZONE]);
    }
    if (rank < RANKS - 1) {
      add_feature(
          part,
          &features.first_taker[first / SPOTS_PER_ZONE][cards.first[index + 1] / SPOTS_PER_ZONE]);
      add_feature(part, &features.second_taker[second / SPOTS_PER_ZONE]
                                              [cards.second[index + 1] / SPOTS_PER_ZONE]);
    }
  }
}

// Four bits, for whether a card lies over its twin, its taker, a card that builds on it, and a
// `needed` lower card of its suit.
static int relatives_beneath(Cards card, Cards beneath, Cards needed) {
  return size(beneath & card) + 2 * size(beneath & higher(card)) + 4 * size(beneath & lower(card)) +
         8 * ((needed & all_lower(card)) != 0);
}

static void add_column_features(Part *part, const Pile *pile) {
  for (int runs_above = 0; pile != EMPTY && runs_above < FAR; runs_above++) {
    int kind = pile->breaks ? min(runs_above, 2) : 3 + min(runs_above, 3);
    int length = size(pile->roles.run);
    Cards top = top_of(pile);
    Cards head = top << (length - 1);
    unsigned twin = spot_of(runs_above ? cards.first : cards.second, top);
    pile = pile->kept->below;
    add_feature(part, &features.run_rank[kind][rank_of(head)]);
    add_feature(part, &features.run_length[kind][min(length, FAR) - 1]);
    add_feature(part, &features.run_taker[kind][spot_of(cards.first, higher(head))]);
    add_feature(
        part,
        &features.run_other_taker[kind][spot_of(cards.second, higher(head)) / SPOTS_PER_ZONE]);
    add_feature(part, &features.run_ahead[kind][cards.ahead[index_of(top)]]);
    add_feature(part, &features.run_wait[kind][cards.wait[index_of(top)]]);
    add_feature(part, &features.run_twin[kind][twin / SPOTS_PER_ZONE]);
    add_feature(part, &features.run_fitting[kind][spot_of(cards.first, lower(top))]);
    add_feature(
        part,
        &features.run_over[kind][relatives_beneath(head, pile->cards.once, pile->cards.once)]);
  }
}

static void add_near_card_features(Part *waste, Cards card, int depth) {
  add_feature(waste, &features.near_rank[depth][rank_of(card)]);
  add_feature(waste, &features.near_taker[depth][spot_of(cards.first, higher(card))]);
  add_feature(waste, &features.near_ahead[depth][cards.ahead[index_of(card)]]);
  add_feature(waste, &features.near_wait[depth][cards.wait[index_of(card)]]);
}

static void add_waste_features(ActiveFeatures *parts, const Position *position, int stage) {
  Part *waste = &parts->waste;
  Cards home = position->home.once;
  Cards above = 0;
  uint8_t depth_of[DECK_SIZE]; // of the cards above
  int depth = 0;
  int worst = 0;
  for (const Pile *pile = waste_of(position); pile != EMPTY; pile = pile->below, depth++) {
    Cards card = top_of(pile);
    Twins beneath = pile->below->cards;
    Part *suit = &parts->suits[suit_of(card)];
    int index = index_of(card);
    int deepness = bucket(depth);
    if (depth < NEAR) add_near_card_features(waste, card, depth);
    // The columns needed to move this card off the waste: after the last draw, and right now.
    int crowd = min(crowding_without(beneath, home), BUCKETS - 1);
    int crowd_now = min(crowding_without(plus(beneath, unseen_cards()), home) / 2, BUCKETS - 1);
    add_feature(waste, &features.crowd[deepness][crowd]);
    add_feature(waste, &features.crowd_now[deepness][crowd_now]);
    if (above & higher(card)) {
      int distance = bucket(depth - depth_of[index + 1]);
      add_feature(waste, &features.taker_above[deepness][distance]);
      add_feature(suit, &features.suit_taker_above[deepness][distance]);
    }
    if (above & lower(card)) {
      add_feature(suit, &features.suit_lower_above[deepness][bucket(depth - depth_of[index - 1])]);
    }
    Cards needed = beneath.twice | (beneath.once & home);
    add_feature(suit,
                &features.waste_over[relatives_beneath(card, beneath.once, needed)][rank_of(card)]);
    add_feature(suit, &features.waste_crowd[crowd][cards.ahead[index]]);
    above |= card;
    depth_of[index] = depth;
    worst = max(worst, crowd);
  }
  add_feature(waste, &features.waste_size[bucket(depth)]);
  add_feature(waste, &features.worst_crowd[stage][worst]);
}

static void begin_part(Part *part, const Units *stage, const Units *spaces) {
  part->count = 0;
  add_feature(part, stage);
  add_feature(part, spaces);
}

const ActiveFeatures *find_features(const Position *position) {
  static ActiveFeatures parts;
  int stage = min(stock.count / DRAWS_PER_STAGE, BUCKETS - 1);
  int spaces = min(count_spaces(position), MOST_SPACES);
  find_spots(position);
  for (int suit = 0; suit < SUITS; suit++) {
    Part *part = &parts.suits[suit];
    begin_part(part, &features.suit_stage[stage], &features.suit_spaces[spaces]);
    add_suit_features(part, position->home, suit);
  }
  for (int column = 0; column < MOST_COLUMNS; column++) {
    Part *part = &parts.columns[column];
    part->count = 0;
    if (column >= rules.columns || position->piles[column] == EMPTY) continue;
    begin_part(part, &features.column_stage[stage], &features.column_spaces[spaces]);
    add_column_features(part, position->piles[column]);
  }
  int stock_size = min(stock.count, FULL_STOCK);
  begin_part(&parts.waste, &features.stock_size[stock_size], &features.spaces[spaces]);
  add_waste_features(&parts, position, stage);
  return &parts;
}
