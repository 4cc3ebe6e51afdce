#include "models/facts.h"

enum { DRAWS_PER_STAGE = 6 };

CardFacts cards;
TableFacts whole;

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

static void put(Cards card, int spot) {
  int index = index_of(card);
  int other = cards.first[index];
  cards.first[index] = min(spot, other);
  cards.second[index] = other == NOWHERE ? spot : max(spot, other);
}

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

void find_facts(const Position *position) {
  whole.stage = min(stock.count / DRAWS_PER_STAGE, STAGES - 1);
  whole.spaces = min(count_spaces(position), SPACES - 1);
  whole.home = position->home.once;
  play_rounds(position);
  find_spots(position);
  find_ways_home(position->home);
}
