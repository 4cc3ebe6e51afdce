#include "proofs/keeping.h"

#include "proofs/crowding.h"
#include "search/frontier.h"

enum { SUMS_PER_NODE = 16, PARTS_PER_SUM = 8 }; // so many take about as long

// A set of columns, with a bit for each.
typedef unsigned Columns;

// One way to keep a column.
typedef struct {
  Twins held, covered;
} KeptPart;

// How many columns too many a table needs, by a count of the cards `counted` alone.
typedef struct {
  Cards counted;
  int columns;
} Shortage;

Sums sums;

static struct {
  Cut cut;
  Cards home;
  Twins unseen; // in a fair search, the cards that may or may not have been drawn
  int breaks[MOST_COLUMNS];
  KeptPart parts[MOST_COLUMNS][MOST_BREAKS + 1]; // by the breaks that are kept
  Fit found;
} keeping;

bool spend_sum(void) {
  if (is_full()) sums.left = 0;
  if (!sums.left) return false;
  sums.left--;
  if (++sums.made % SUMS_PER_NODE == 0) spend_node();
  return true;
}

static int count_among(Twins cards, Cards some) {
  return size(cards.once & some) + size(cards.twice & some);
}

// Each counted card that is held needs no place, and each taker that is covered offers none.
static int places_saved(KeptPart part, Cards counted) {
  return count_among(part.held, counted) - count_among(part.covered, higher(counted));
}

static int columns_saved(int column, int breaks, Cards counted) {
  return places_saved(keeping.parts[column][breaks], counted) - (breaks > 0);
}

// Any set of cards gives a true shortage. These give the greatest: the cards that lack a place,
// without those that a foundation is sure to take, and with those that a draw has given a place.
static Cards cards_to_count(KeptPart table, Endings ends) {
  Twins undrawn = left_undrawn(table.held, table.covered, keeping.unseen);
  Twins heads = homeless(plus(table.held, undrawn), table.covered);
  heads.twice &= ~ends.lower | lower(ends.lower);
  Cards counted = heads.once | heads.twice;
  for (int suit = 0; suit < SUITS; suit++) {
    Cards taken = counted & ends.higher & whole_suit(suit);
    counted &= ~(size(taken) == 1 ? taken & ~(heads.once & heads.twice) : 0);
  }
  Cards drawn = minus(keeping.unseen, undrawn).once;
  while (lower(counted & drawn) & ~counted) counted |= lower(counted & drawn);
  return counted;
}

static Shortage find_shortage(const Fit *fit) {
  Twins away = plus(keeping.cut.waste, stock.unseen[fit->undrawn]);
  Twins held = plus(away, fit->held);
  Twins covered = cover_lifted(plus(away, fit->covered), keeping.cut.lifted, held, keeping.home);
  KeptPart table = {held, covered};
  Endings ends = find_endings(held, keeping.home);
  Cards counted = cards_to_count(table, ends);
  // With every card loose, only the kings lack a place.
  int lacking = 2 * size(counted & KINGS) - places_saved(table, counted) -
                count_among(keeping.unseen, counted & ~higher(counted)) -
                count_suits(counted & ends.higher) - count_suits(counted & ends.lower);
  return (Shortage){counted, lacking + fit->columns - keeping.cut.columns};
}

// For how many numbers of undrawn cards a shortage lasts, from `undrawn` up. It stops at `most`.
static int lasting(Shortage shortage, int undrawn, int most) {
  int count = 0;
  for (; shortage.columns > 0 && count < most; count++) {
    Twins card = singles(stock.cards[undrawn + count]);
    shortage.columns -= places_saved((KeptPart){card, card}, shortage.counted);
  }
  return count;
}

// The column whose keeping could save most, and how.
typedef struct {
  int column, breaks, saved;
  int saved_by_all; // if every undecided column saved the most that it could
} Saving;

static Saving best_saving(Columns undecided, Cards counted) {
  Saving best = {0};
  int parts = 0;
  for (; undecided; undecided &= undecided - 1) {
    int column = index_of(undecided);
    int most = 0;
    for (int breaks = 1; breaks <= keeping.breaks[column]; breaks++, parts++) {
      int saved = columns_saved(column, breaks, counted);
      most = max(most, saved);
      if (saved > best.saved) best = (Saving){column, breaks, saved, best.saved_by_all};
    }
    best.saved_by_all += most;
  }
  for (; parts > 0; parts -= PARTS_PER_SUM) spend_sum();
  return best;
}

static Fit with_kept(Fit fit, int column, int breaks) {
  fit.held = plus(fit.held, keeping.parts[column][breaks].held);
  fit.covered = plus(fit.covered, keeping.parts[column][breaks].covered);
  fit.breaks |= (Breaks)breaks << (BREAK_BITS * column);
  fit.columns += breaks > 0;
  return fit;
}

// For how many numbers of undrawn cards no table fits, however the undecided columns are kept. It
// counts from the `fit`'s number up, and stops at `most`. If the answer is 0, a table is `found`.
// NOLINTNEXTLINE(misc-no-recursion): each call decides a column
static int rule_out(Fit fit, Columns undecided, int most) {
  Shortage least = spend_sum() ? find_shortage(&fit) : (Shortage){0};
  if (least.columns <= 0) {
    keeping.found = fit;
    return 0;
  }
  Saving best = best_saving(undecided, least.counted);
  least.columns -= best.saved_by_all;
  if (least.columns > 0) return lasting(least, fit.undrawn, most);
  int choices = keeping.breaks[best.column] + 1;
  for (int choice = 0; choice < choices && most; choice++) {
    int breaks = (best.breaks + choice) % choices;
    Shortage then = least;
    then.columns += best.saved - columns_saved(best.column, breaks, least.counted);
    most = then.columns > 0 ? lasting(then, fit.undrawn, most)
                            : rule_out(with_kept(fit, best.column, breaks),
                                       undecided & ~(1U << best.column), most);
  }
  return most;
}

Fit find_fit(const Position *position, Cut cut) {
  keeping.cut = cut;
  keeping.home = position->home.once;
  keeping.unseen = stock.is_visible ? NO_TWINS : unseen_cards();
  for (int column = 0; column < rules.columns; column++) {
    const Pile *kept = position->piles[column]->kept;
    keeping.breaks[column] = kept->breaks;
    for (; kept != EMPTY; kept = kept->below->kept) {
      keeping.parts[column][kept->breaks] = (KeptPart){kept->cards, kept->below->cards};
    }
  }
  // A fair search tries all numbers of draws as one.
  int end = stock.is_visible ? stock.count + 1 : 1;
  for (int undrawn = 0; undrawn < end;) {
    int ruled_out = rule_out((Fit){.undrawn = undrawn}, (1U << rules.columns) - 1, end - undrawn);
    if (!ruled_out) return keeping.found;
    undrawn += ruled_out;
  }
  return (Fit){.undrawn = stock.count + 1};
}
