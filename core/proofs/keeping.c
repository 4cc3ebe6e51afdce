#include "proofs/keeping.h"

#include "proofs/crowding.h"
#include "search/frontier.h"

enum { SUMS_PER_NODE = 16 }; // so many sums count as one node

// The decision on one column.
typedef struct {
  const Pile *whole, *choice; // the most that can be kept, and what is kept now
  Twins undecided;            // the cards at the breaks of this level and the later ones
  Twins held, covered;        // by the earlier levels
  int free_columns;           // after the earlier levels
  int column;
} Level;

Sums sums;

static Level levels[MOST_COLUMNS + 1], *first_level;
static Level *const END = levels + MOST_COLUMNS;

bool spend_sum(void) {
  if (is_full()) sums.left = 0;
  if (!sums.left) return false;
  sums.left--;
  if (++sums.made % SUMS_PER_NODE == 0) spend_node();
  return true;
}

// The next shorter way to keep a column.
static const Pile *kept_below(const Pile *kept) { return kept->below->kept; }

// One level for each blocked column, the most blocked first.
static void list_levels(const Position *position) {
  Twins blockers = NO_TWINS;
  first_level = END;
  for (int breaks = 1; breaks <= MOST_BREAKS; breaks++) {
    for (int column = 0; column < rules.columns; column++) {
      const Pile *whole = position->piles[column]->kept;
      if (whole->breaks != breaks) continue;
      for (const Pile *kept = whole; kept != EMPTY; kept = kept_below(kept)) {
        blockers = plus(blockers, singles(top_of(kept)));
      }
      first_level--;
      first_level->column = column;
      first_level->whole = whole;
      first_level->undecided = blockers;
    }
  }
}

// Goes back to the latest level that has a choice left, makes that choice, and returns the level.
static Level *backtrack(Level *level) {
  while (level > first_level) {
    level--;
    level->choice = level->choice == EMPTY ? level->whole : kept_below(level->choice);
    if (level->choice != EMPTY) return level;
  }
  return NULL;
}

// Could a table fit without the cards `away`, and with any of `unseen`? If the sums run out, the
// answer is yes.
static bool may_fit(Twins away, Twins unseen, Cards home, int columns) {
  Twins held = away;
  Twins covered = away;
  for (Level *level = first_level; spend_sum(); level++) {
    if (least_crowding(plus(held, level->undecided), covered, held, unseen, home) > columns) {
      level = backtrack(level);
      if (!level) return false;
    } else if (level == END) {
      return true;
    } else {
      level->held = held;
      level->covered = covered;
      level->free_columns = columns;
      level->choice = EMPTY;
    }
    held = plus(level->held, level->choice->cards);
    covered = plus(level->covered, level->choice->below->cards);
    columns = level->free_columns - (level->choice != EMPTY);
  }
  return true;
}

// This rules out ever longer stretches of the stock at once. A fair search tries it all as one.
int fewest_undrawn(const Position *position, Twins waste, int columns) {
  Cards home = position->home.once;
  list_levels(position);
  if (!stock.is_visible) return may_fit(waste, unseen_cards(), home, columns) ? 0 : stock.count + 1;
  int fewest = 0;
  int stretch = 0;
  while (fewest <= stock.count) {
    int most = min(fewest + stretch, stock.count);
    Twins undrawn = stock.unseen[fewest];
    if (!may_fit(plus(waste, undrawn), minus(stock.unseen[most], undrawn), home, columns)) {
      fewest = most + 1;
      stretch = 2 * stretch + 1;
    } else if (most == fewest) {
      break;
    } else {
      stretch = (most - fewest) / 2;
    }
  }
  return fewest;
}

Fit found_fit(int undrawn) {
  Fit fit = {.undrawn = undrawn};
  for (const Level *level = first_level; level < END; level++) {
    fit.held = plus(fit.held, level->choice->cards);
    fit.covered = plus(fit.covered, level->choice->below->cards);
    fit.breaks |= (Breaks)level->choice->breaks << (BREAK_BITS * level->column);
    fit.columns += level->choice != EMPTY;
  }
  return fit;
}
