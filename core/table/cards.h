// A set of cards is 52 bits: clubs, spades, hearts and diamonds, each from ace to king. A single
// card is a set with one bit.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Cards;

// A set of cards from two decks. The two copies of a card are called twins.
typedef struct {
  Cards once;  // the cards that it has at least once
  Cards twice; // the cards that it has twice
} Twins;

enum { SUITS = 4, RANKS = 13, DECK_SIZE = SUITS * RANKS, CARDS_IN_PLAY = 2 * DECK_SIZE };

#define DECK ((Cards)0xFFFFFFFFFFFFF)
#define ACES ((Cards)0x0008004002001)
#define KINGS (ACES << (RANKS - 1))
#define NO_TWINS ((Twins){0, 0})

static inline int min(int one, int other) { return one < other ? one : other; }
static inline int max(int one, int other) { return one > other ? one : other; }

static inline int size(Cards cards) { return __builtin_popcountll(cards); }
static inline Cards card_at(int index) { return (Cards)1 << index; }
static inline int index_of(Cards card) { return __builtin_ctzll(card); }
static inline int suit_of(Cards card) { return index_of(card) / RANKS; }

// From 0 for the ace to 12 for the king.
static inline int rank_of(Cards card) { return index_of(card) % RANKS; }

static inline Cards whole_suit(int suit) { return (card_at(RANKS) - 1) << (suit * RANKS); }
static inline int size_in_suit(Cards cards, int suit) { return size(cards & whole_suit(suit)); }

// How many suits the cards are of.
static inline int count_suits(Cards cards) {
  const Cards no_kings = DECK & ~KINGS;
  return size((((cards & no_kings) + no_kings) | cards) & KINGS); // any card carries to its king
}

// The cards that these can be built on.
static inline Cards higher(Cards cards) { return (cards & ~KINGS) << 1; }

// The cards that can be built on these.
static inline Cards lower(Cards cards) { return (cards & ~ACES) >> 1; }

// Every lower card of the card's suit.
static inline Cards all_lower(Cards card) { return card - (card >> rank_of(card)); }

// The cards that four foundations, one of each suit, take next when they hold `home`.
static inline Cards next_home(Cards home) { return (higher(home) | ACES) & ~home; }

// The cards that follow on from their ace without a gap. Kings are left out.
static inline Cards unbroken(Cards cards) {
  cards &= ~KINGS;
  return cards & ~(cards + ACES); // the carry runs up each suit as far as its first gap
}

// Like `unbroken`, but kings are included.
static inline Cards reach(Cards cards) { return ((unbroken(cards) << 1) | ACES) & cards; }

static inline Twins singles(Cards cards) { return (Twins){cards, 0}; }

static inline Twins plus(Twins cards, Twins more) {
  return (Twins){cards.once | more.once, cards.twice | more.twice | (cards.once & more.once)};
}

// The `cards` without `some`, which must all be among them.
static inline Twins minus(Twins cards, Twins some) {
  return (Twins){(cards.once & ~some.once) | (cards.twice & ~some.twice), cards.twice & ~some.once};
}

static inline bool same_cards(Twins one, Twins other) {
  return one.once == other.once && one.twice == other.twice;
}
