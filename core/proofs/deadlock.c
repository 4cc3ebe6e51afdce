// The nodes of one search ask nearly the same questions, so this file caches the answers,
// and the tables that fitted. No move adds a break, so a node's breaks say how much of each column
// can still be kept.
#include "proofs/deadlock.h"

#include "proofs/crowding.h"
#include "proofs/keeping.h"
#include "search/frontier.h"

enum { MOST_SUMS = 100000, FEW_SUMS = 32 }; // for one pile of the waste: in a proof, and in a beam
enum { QUESTIONS = 1 << 11, MOST_ANSWERS = 16, MOST_FITS = 64 };

// The waste is stored whole, since a proof cannot trust a hash.
typedef struct {
  Twins waste;
  int columns;
  int answered;
} Question;

typedef struct {
  Breaks breaks;
  Cards home;
  int undrawn;
  bool is_deadlock;
} Answer;

static Question questions[QUESTIONS];
static Answer answers[QUESTIONS][MOST_ANSWERS]; // the latest answers to each question
static Fit fits[MOST_FITS];                     // the latest tables that fitted
static int fitted;

void clear_deadlock_cache(void) {
  for (int slot = 0; slot < QUESTIONS; slot++) questions[slot].columns = 0;
  fitted = 0;
  sums.made = 0;
}

// Does every column have at most as many breaks as in `most`?
static bool within(Breaks breaks, Breaks most) {
  const Breaks spare = 0x8888888888888888;
  return (((most | spare) - breaks) & spare) == spare;
}

// A deadlock still holds with fewer breaks, fewer cards to draw and more cards home. A table still
// fits with the opposite changes.
static bool still_holds(const Answer *answer, Breaks breaks, Cards home) {
  if (answer->is_deadlock) {
    return stock.count <= answer->undrawn && within(breaks, answer->breaks) &&
           !(answer->home & ~home);
  }
  return answer->undrawn <= stock.count && within(answer->breaks, breaks) &&
         !(home & ~answer->home);
}

static Question *find_question(Twins waste, int columns) {
  const int salt = 256;
  Key key = scramble(scramble(waste.once + salt + columns) + waste.twice);
  Question *question = &questions[key % QUESTIONS];
  if (!same_cards(question->waste, waste) || question->columns != columns) {
    *question = (Question){.waste = waste, .columns = columns};
  }
  return question;
}

// One of the latest tables that fitted, if it fits here too.
static const Fit *cached_fit(Breaks breaks, Twins waste, Cards home, int columns) {
  Twins unseen = stock.is_visible ? NO_TWINS : unseen_cards();
  for (int age = 0; age < min(fitted, MOST_FITS); age++) {
    const Fit *fit = &fits[(fitted - 1 - age) % MOST_FITS];
    if (fit->undrawn > stock.count || !within(fit->breaks, breaks) || !spend_sum()) continue;
    Twins away = plus(waste, stock.unseen[fit->undrawn]);
    Twins held = plus(away, fit->held);
    Twins covered = plus(away, fit->covered);
    if (least_crowding(held, covered, held, unseen, home) + fit->columns <= columns) return fit;
  }
  return NULL;
}

static Answer compute_answer(const Position *position, Breaks breaks, Twins waste, int columns) {
  Cards home = position->home.once;
  sums.left = frontier.is_exhaustive ? MOST_SUMS : FEW_SUMS;
  const Fit *fit = cached_fit(breaks, waste, home, columns);
  if (!fit) {
    int undrawn = fewest_undrawn(position, waste, columns);
    if (undrawn > stock.count) return (Answer){breaks, home, stock.count, .is_deadlock = true};
    if (!sums.left) return (Answer){breaks, home, undrawn, .is_deadlock = false};
    Fit *found = &fits[fitted++ % MOST_FITS];
    *found = found_fit(undrawn);
    fit = found;
  }
  return (Answer){fit->breaks, home, fit->undrawn, .is_deadlock = false};
}

static bool is_deadlock(const Position *position, Breaks breaks, Twins waste, int columns) {
  Question *question = find_question(waste, columns);
  Answer *known = answers[question - questions];
  for (int index = 0; index < min(question->answered, MOST_ANSWERS); index++) {
    if (still_holds(&known[index], breaks, position->home.once)) return known[index].is_deadlock;
  }
  Answer *answer = &known[question->answered++ % MOST_ANSWERS];
  *answer = compute_answer(position, breaks, waste, columns);
  return answer->is_deadlock;
}

const Pile *find_deadlock(const Position *position, int columns) {
  Breaks breaks = 0;
  for (int column = 0; column < rules.columns; column++) {
    if (position->piles[column]->breaks > MOST_BREAKS) return EMPTY; // no deal has so many
    breaks |= (Breaks)position->piles[column]->breaks << (BREAK_BITS * column);
  }
  const Pile *pile = waste_of(position)->below;
  for (; pile != EMPTY; pile = pile->below) {
    bool fits_at_once = crowding_without(pile->cards, position->home.once) <= columns;
    if (!fits_at_once && is_deadlock(position, breaks, pile->cards, columns)) break;
  }
  return pile;
}
