// Sets of cards as bits: clubs, spades, hearts, diamonds, ace to king. A card is a set of one.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Cards;

// Cards of both decks.
typedef struct {
  Cards once;  // all that are there
  Cards twice; // those of which both twins are there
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

static inline int size_in_suit(Cards cards, int suit) {
  return size((cards >> (suit * RANKS)) & (card_at(RANKS) - 1));
}

// The cards that these can be built on.
static inline Cards higher(Cards cards) { return (cards & ~KINGS) << 1; }

// The cards that can be built on these.
static inline Cards lower(Cards cards) { return (cards & ~ACES) >> 1; }

// Every lower card of the card's suit.
static inline Cards all_lower(Cards card) { return card - (card >> rank_of(card)); }

// What four foundations, one of each suit, take next when they hold these cards.
static inline Cards next_home(Cards home) { return (higher(home) | ACES) & ~home; }

// The cards, kings apart, that follow on from their ace without a gap.
static inline Cards unbroken(Cards cards) {
  cards &= ~KINGS;
  return cards & ~(cards + ACES); // the carry runs up each suit as far as its first gap
}

// As `unbroken`, with the kings.
static inline Cards reach(Cards cards) { return ((unbroken(cards) << 1) | ACES) & cards; }

static inline Twins singles(Cards cards) { return (Twins){cards, 0}; }

static inline Twins plus(Twins cards, Twins more) {
  return (Twins){cards.once | more.once, cards.twice | more.twice | (cards.once & more.once)};
}

// Without `some`, which must be among them.
static inline Twins minus(Twins cards, Twins some) {
  return (Twins){(cards.once & ~some.once) | (cards.twice & ~some.twice), cards.twice & ~some.once};
}

static inline bool same_cards(Twins one, Twins other) {
  return one.once == other.once && one.twice == other.twice;
}
