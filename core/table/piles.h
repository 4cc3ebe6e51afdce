// A pile is a linked list: one card on top of a smaller pile. It never changes, so it is described
// and scored once, and positions share it.
//
// A break is a card that does not build on the one beneath. The run that starts there is a blocker.
// A column with no break is ordered.
#pragma once

#include "models/terms.h"
#include "table/cards.h"
#include "table/keys.h"

// A pile's cards, sorted by the role that they have in it.
typedef struct {
  _Alignas(16) Cards top;
  Cards run;             // the cards in sequence at the top; in the waste, the top three
  Cards under_run;       // the cards of the run beneath
  Cards deep;            // the cards beneath both
  Cards in_order;        // if it is ordered: all its cards,
  Cards ordered_top;     // its top card,
  Cards ordered_base;    // its bottom card,
  Cards room;            // and every card that it could take in time
  Cards last_blocker;    // the card at the break, if there is just one
  Cards blocker;         // the card at the top break, if there are more
  Cards buried_blockers; // the cards at the other breaks
  Cards heads;           // the highest card of each of its runs
} Roles;

typedef enum { SPACE, ORDERED, ONE_BREAK, MORE_BREAKS } Kind;

typedef struct Pile {
  Key key;
  Score score;
  struct Pile *below; // this pile without its top card
  struct Pile *above; // this pile with one more card built or drawn on it, or NULL until needed
  struct Pile *kept;  // this pile up to its top break, or EMPTY if it has none
  Kind kind;
  Roles roles;
  Twins cards;
  Score inherited; // the part of its score that piles on top of it take over
  int height, breaks, lowest_rank;
} Pile;

extern Pile empty_pile;
#define EMPTY (&empty_pile)

static inline Cards top_of(const Pile *pile) { return pile->roles.top; }

// Forgets all piles, and makes room for a table and for so many more draws.
void reserve_piles(int draws);

// The column after a legal move of the card onto it.
Pile *build(Pile *column, Cards card);

// The column with the card dealt onto it, whether or not the card builds there.
Pile *deal(Pile *column, Cards card);

Pile *add_to_waste(Pile *waste, Cards card);

// Frees the waste piles that were made after this one, so that their memory is used again.
void forget_wastes_after(Pile *waste);
