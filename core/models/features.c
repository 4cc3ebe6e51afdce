#include "models/features.h"

#include "models/facts.h"
#include "proofs/crowding.h"

#define FEATURE(name) ((uint16_t)offsetof(Features, name))

static Description description;

static void add_item(int part, const uint16_t features[FEATURES_PER_ITEM], Cards card) {
  Item *item = &description.items[description.item_count++];
  __builtin_memcpy(item->features, features, sizeof item->features);
  item->card = card;
  description.lengths[part]++;
}

static int slack_bucket(int spare_columns) { return max(0, min(spare_columns + 4, SLACKS - 1)); }

// Columns to spare, if the cards `away` are off the table and all that is not kept is loose.
static int slack(Kept kept, Twins away) {
  Twins held = plus(kept.held, away);
  return kept.free_columns - crowding(held, plus(kept.covered, away), held, whole.home);
}

// The first round whose set has the card.
static int first_round(const Cards sets[NEVER], Cards card) {
  int round = 0;
  for (int index = 0; index < NEVER; index++) round += !(sets[index] & card);
  return round;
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
  find_facts(position);

  int stage = whole.stage;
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
