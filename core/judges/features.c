#include "judges/features.h"

#include "proofs/crowding.h"

enum { NOWHERE = SPOTS, NO_CARD = DECK_SIZE, MOST_SPACES = 6, DRAWS_PER_STAGE = 6 };

Features features;

// By card. What is home twice has no entry.
static struct {
  uint8_t first[DECK_SIZE + 1], second[DECK_SIZE + 1]; // the spots of its twins
  uint8_t ahead[DECK_SIZE];                            // the ranks between it and home
  uint8_t wait[DECK_SIZE];                             // the hardest zone that those lie in
} cards;

static void note(Part *part, const Units *feature) { part->has[part->count++] = feature; }

static int grade(int count) {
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

// What is home, or is no card, has the spot 0.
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
      put(card, (int)zone * FINE + 2 * is_head + (pile->breaks > 0));
    } else {
      put(card, DEEP * FINE + min(runs_above - 2 + stuck, FINE - 1));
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
    int spot = stock.is_open ? SOON * FINE + max(0, grade(draws + 2) - 4) : UNSEEN * FINE;
    put(stock.cards[stock.count - 1 - draws], spot);
  }
  int depth = 0;
  for (const Pile *pile = waste_of(position); pile != EMPTY; pile = pile->below, depth++) {
    put(top_of(pile), (depth < NEAR ? NEAR_WASTE * FINE : FAR_WASTE * FINE - NEAR) + grade(depth));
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

// It also fills in `cards.ahead` and `cards.wait`, for the other parts.
static void survey_suit(Part *part, Twins home, int suit) {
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
    wait = max(wait, (int)(first / FINE));
    note(part, &features.second_rank[rank][second]);
    note(part, &features.second_ahead[min(rank - low, FAR - 1)][second]);
    if (rank >= high) {
      note(part, &features.first_rank[rank][first]);
      note(part, &features.first_ahead[ahead][first]);
      note(part, &features.twins[first / FINE][second / FINE]);
    }
    if (rank < RANKS - 1) {
      note(part, &features.first_taker[first / FINE][cards.first[index + 1] / FINE]);
      note(part, &features.second_taker[second / FINE][cards.second[index + 1] / FINE]);
    }
  }
}

// Does a card lie over its twin, its taker, a card that it takes, and a `needed` lower one?
static int kin(Cards card, Cards beneath, Cards needed) {
  return size(beneath & card) + 2 * size(beneath & higher(card)) + 4 * size(beneath & lower(card)) +
         8 * ((needed & all_lower(card)) != 0);
}

static void survey_column(Part *part, const Pile *pile) {
  for (int runs_above = 0; pile != EMPTY && runs_above < FAR; runs_above++) {
    int kind = pile->breaks ? min(runs_above, 2) : 3 + min(runs_above, 3);
    int length = size(pile->roles.run);
    Cards top = top_of(pile);
    Cards head = top << (length - 1);
    unsigned twin = spot_of(runs_above ? cards.first : cards.second, top);
    pile = pile->kept->below;
    note(part, &features.run_rank[kind][rank_of(head)]);
    note(part, &features.run_length[kind][min(length, FAR) - 1]);
    note(part, &features.run_taker[kind][spot_of(cards.first, higher(head))]);
    note(part, &features.run_other_taker[kind][spot_of(cards.second, higher(head)) / FINE]);
    note(part, &features.run_ahead[kind][cards.ahead[index_of(top)]]);
    note(part, &features.run_wait[kind][cards.wait[index_of(top)]]);
    note(part, &features.run_twin[kind][twin / FINE]);
    note(part, &features.run_fitting[kind][spot_of(cards.first, lower(top))]);
    note(part, &features.run_over[kind][kin(head, pile->cards.once, pile->cards.once)]);
  }
}

static void survey_near_card(Part *waste, Cards card, int depth) {
  note(waste, &features.near_rank[depth][rank_of(card)]);
  note(waste, &features.near_taker[depth][spot_of(cards.first, higher(card))]);
  note(waste, &features.near_ahead[depth][cards.ahead[index_of(card)]]);
  note(waste, &features.near_wait[depth][cards.wait[index_of(card)]]);
}

static void survey_waste(Survey *parts, const Position *position, int stage) {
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
    int deepness = grade(depth);
    if (depth < NEAR) survey_near_card(waste, card, depth);
    // The columns that it takes to lift this card off: once all are drawn, and with no draw.
    int crowd = min(crowding_without(beneath, home), GRADES - 1);
    int crowd_now = min(crowding_without(plus(beneath, unseen_cards()), home) / 2, GRADES - 1);
    note(waste, &features.crowd[deepness][crowd]);
    note(waste, &features.crowd_now[deepness][crowd_now]);
    if (above & higher(card)) {
      int distance = grade(depth - depth_of[index + 1]);
      note(waste, &features.taker_above[deepness][distance]);
      note(suit, &features.suit_taker_above[deepness][distance]);
    }
    if (above & lower(card)) {
      note(suit, &features.suit_lower_above[deepness][grade(depth - depth_of[index - 1])]);
    }
    Cards needed = beneath.twice | (beneath.once & home);
    note(suit, &features.waste_over[kin(card, beneath.once, needed)][rank_of(card)]);
    note(suit, &features.waste_crowd[crowd][cards.ahead[index]]);
    above |= card;
    depth_of[index] = depth;
    worst = max(worst, crowd);
  }
  note(waste, &features.waste_size[grade(depth)]);
  note(waste, &features.worst_crowd[stage][worst]);
}

static void begin_part(Part *part, const Units *stage, const Units *spaces) {
  part->count = 0;
  note(part, stage);
  note(part, spaces);
}

const Survey *survey(const Position *position) {
  static Survey parts;
  int stage = min(stock.count / DRAWS_PER_STAGE, GRADES - 1);
  int spaces = min(count_spaces(position), MOST_SPACES);
  find_spots(position);
  for (int suit = 0; suit < SUITS; suit++) {
    Part *part = &parts.suits[suit];
    begin_part(part, &features.suit_stage[stage], &features.suit_spaces[spaces]);
    survey_suit(part, position->home, suit);
  }
  for (int column = 0; column < MOST_COLUMNS; column++) {
    Part *part = &parts.columns[column];
    part->count = 0;
    if (column >= rules.columns || position->piles[column] == EMPTY) continue;
    begin_part(part, &features.column_stage[stage], &features.column_spaces[spaces]);
    survey_column(part, position->piles[column]);
  }
  int stock_size = min(stock.count, FULL_STOCK);
  begin_part(&parts.waste, &features.stock_size[stock_size], &features.spaces[spaces]);
  survey_waste(&parts, position, stage);
  return &parts;
}
