#include "search/turn.h"

#include "judges/evaluation.h"

enum {
  IDLE = -WON,   // added where a plan would end the game without getting anywhere
  LIMIT = 8,     // a turn takes at most this many times its patience in nodes
  LAST_TURN = 8, // and the last one, which decides the game, is this many times as patient
};

static struct {
  const Pile *waste;
  Twins home;
} at_start;

int most_nodes(int patience) { return patience * LIMIT * LAST_TURN; }

bool is_idle(const Node *node) { return node->value < IDLE / 2; }

void set_start(const Position *start) {
  at_start.waste = waste_of(start);
  at_start.home = start->home;
}

static bool made_progress(const Position *position) {
  return waste_of(position) != at_start.waste || !same_cards(position->home, at_start.home);
}

// Keeps the free node, if it is new and there is room.
static void add(Key key) {
  Node *node = frontier.free;
  if (is_full() || !is_new(node, key)) return;
  int value = evaluate(&node->position) + node->bonus;
  enqueue(node, value);
  if (node->position.home.twice == DECK) {
    value = WON;
  } else if (!stock.count && !made_progress(&node->position)) {
    value += IDLE;
  }
  keep(value);
}

void add_root(const Position *position, int bonus, int mark) {
  Node *root = frontier.free;
  *root = (Node){.position = *position, .bonus = bonus, .mark = mark};
  send_safe_cards_home(&root->position);
  add(key_of(&root->position));
}

// `key` is the parent's.
static void try_step(const Node *parent, Key key, int source, int target, int count) {
  Node *child = frontier.free;
  *child = *parent;
  child->parent = parent;
  child->step = (Step){source, target, count};
  Position *after = &child->position;
  const Position *before = &parent->position;
  take_step(after, child->step);
  if (target == HOME || top_of(after->piles[source]) & safe_cards(after)) {
    send_safe_cards_home(after);
    key = key_of(after);
  } else { // only two piles differ
    key += after->piles[source]->key - before->piles[source]->key;
    key += after->piles[target]->key - before->piles[target]->key;
  }
  add(key);
}

void expand(const Node *node) {
  const Position *position = &node->position;
  Key key = key_of(position);
  Cards wanted = wanted_cards(position);
  Cards fitting = 0;
  int spaces = 0;
  int space = 0;
  for (int column = rules.columns - 1; column >= 0; column--) {
    fitting |= lower(top_of(position->piles[column]));
    if (position->piles[column] != EMPTY) continue;
    spaces++;
    space = column;
  }
  int longest = rules.moves_runs ? 2 * RANKS : 1 << spaces; // onto a card; half as many to a space
  for (int source = 0; source <= WASTE; source++) {
    Cards top = top_of(position->piles[source]);
    Cards run = source == WASTE ? top : position->piles[source]->roles.run;
    if (top & wanted) try_step(node, key, source, HOME, 1);
    for (int target = 0; run & fitting && target < rules.columns; target++) {
      Cards head = run & lower(top_of(position->piles[target]));
      int count = size(run & (2 * head - 1));
      if (head && count <= longest) try_step(node, key, source, target, count);
    }
    // All of a run may go to a space, and any part that covers a card which can go home.
    for (int count = 1; spaces && count <= min(size(run), longest / 2); count++) {
      bool is_due = frontier.is_thorough && (count == 1 || rules.moves_runs);
      if (count == size(run) || (top << count) & wanted || is_due) {
        try_step(node, key, source, space, count);
      }
    }
  }
}

Node *search_turn(const Position *start, int patience) {
  if (!stock.count) patience *= LAST_TURN;
  begin_search(patience * LIMIT);
  set_start(start);
  add_root(start, 0, 0);
  while (frontier.queued && !is_full() && !has_won() && frontier.free - frontier.best <= patience) {
    expand(dequeue());
  }
  return frontier.best;
}
