// The nodes of one search ask nearly the same questions, so this file caches the answers,
// and the tables that fitted. No move adds a break, so a node's breaks say how much of each column
// can still be kept.
#include "proofs/deadlock.h"

#include "proofs/crowding.h"
#include "proofs/keeping.h"
#include "search/frontier.h"

enum { MOST_SUMS = 100000, FEW_SUMS = 500 }; // for one cut: in a proof, and in a beam
enum { QUESTIONS = 1 << 11, MOST_ANSWERS = 16, MOST_FITS = 8 };

// The cut is stored whole, since a proof cannot trust a hash.
typedef struct {
  Cut cut;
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
  for (int slot = 0; slot < QUESTIONS; slot++) questions[slot].cut.columns = 0;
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

static bool same_cut(Cut one, Cut other) {
  return same_cards(one.waste, other.waste) && one.lifted == other.lifted &&
         one.columns == other.columns;
}

static Question *find_question(Cut cut) {
  const int salt = 256;
  Key key =
      scramble(scramble(cut.waste.once + salt + cut.columns) + cut.waste.twice + 3 * cut.lifted);
  Question *question = &questions[key % QUESTIONS];
  if (!same_cut(question->cut, cut)) *question = (Question){.cut = cut};
  return question;
}

static bool has_room(const Fit *fit, Cut cut, Twins unseen, Cards home) {
  Twins away = plus(cut.waste, stock.unseen[fit->undrawn]);
  Twins held = plus(away, fit->held);
  Twins covered = cover_lifted(plus(away, fit->covered), cut.lifted, held, home);
  return least_crowding(held, covered, held, unseen, home) + fit->columns <= cut.columns;
}

// One of the latest tables that fitted, if it fits here too.
static const Fit *cached_fit(Breaks breaks, Cut cut, Cards home) {
  Twins unseen = stock.is_visible ? NO_TWINS : unseen_cards();
  for (int age = 0; age < min(fitted, MOST_FITS); age++) {
    const Fit *fit = &fits[(fitted - 1 - age) % MOST_FITS];
    if (fit->undrawn > stock.count || !within(fit->breaks, breaks) || !spend_sum()) continue;
    if (has_room(fit, cut, unseen, home)) return fit;
  }
  return NULL;
}

static Answer compute_answer(const Position *position, Breaks breaks, Cut cut) {
  Cards home = position->home.once;
  sums.left = frontier.is_exhaustive ? MOST_SUMS : FEW_SUMS;
  const Fit *cached = cached_fit(breaks, cut, home);
  if (cached) return (Answer){cached->breaks, home, cached->undrawn, .is_deadlock = false};
  Fit fit = find_fit(position, cut);
  if (fit.undrawn > stock.count) return (Answer){breaks, home, stock.count, .is_deadlock = true};
  if (!sums.left) return (Answer){breaks, home, fit.undrawn, .is_deadlock = false};
  fits[fitted++ % MOST_FITS] = fit;
  return (Answer){fit.breaks, home, fit.undrawn, .is_deadlock = false};
}

static bool is_deadlock(const Position *position, Breaks breaks, Cut cut) {
  if (has_room(&(Fit){0}, cut, NO_TWINS, position->home.once)) return false;
  Question *question = find_question(cut);
  Answer *known = answers[question - questions];
  for (int index = 0; index < min(question->answered, MOST_ANSWERS); index++) {
    if (still_holds(&known[index], breaks, position->home.once)) return known[index].is_deadlock;
  }
  Answer *answer = &known[question->answered++ % MOST_ANSWERS];
  *answer = compute_answer(position, breaks, cut);
  return answer->is_deadlock;
}

const Pile *find_deadlock(const Position *position, int columns) {
  Breaks breaks = 0;
  for (int column = 0; column < rules.columns; column++) {
    if (position->piles[column]->breaks > MOST_BREAKS) return EMPTY; // no deal has so many
    breaks |= (Breaks)position->piles[column]->breaks << (BREAK_BITS * column);
  }
  const Pile *pile = waste_of(position);
  for (; pile->below != EMPTY; pile = pile->below) {
    if (is_deadlock(position, breaks, (Cut){pile->below->cards, top_of(pile), columns})) break;
  }
  return pile->below;
}
