#include "host/messages.h"

#include "host/heap.h"
#include "search/attempts.h"

enum { END_OF_PILE = -1, SHORT_REPLY = 1024 };

Mailbox mailbox;

static const char *unread;
static int capacity, row;

void open_mailbox(void) {
  static int32_t short_reply[SHORT_REPLY];
  unread = (const char *)mailbox.request;
  mailbox.reply = short_reply;
  mailbox.reply_length = 0;
  capacity = SHORT_REPLY;
}

void read_bytes(void *target, size_t count) {
  __builtin_memcpy(target, unread, count);
  unread += count;
}

int64_t read_long(void) {
  int64_t number = 0;
  read_bytes(&number, sizeof number);
  return number;
}

int read_int(void) { return (int)read_long(); }

// Returns 0 at the end of a pile.
static Cards read_card(void) {
  int index = read_int();
  return index == END_OF_PILE ? 0 : card_at(index);
}

// A fair search is sent no stock. It gets the cards that are missing from the table, sorted.
static void read_stock(const Position *position) {
  Twins missing = minus((Twins){DECK, DECK}, position->home);
  for (int index = 0; index <= WASTE; index++)
    missing = minus(missing, position->piles[index]->cards);
  int count = 0;
  for (Cards card = read_card(); card; card = read_card()) stock.cards[count++] = card;
  fill_stock(count ? count : sort_stock(missing));
}

// Reads the rules, each suit's two foundations, and then the columns, the waste and the stock.
Position read_position(void) {
  Position position = {0};
  rules.columns = read_int();
  rules.moves_runs = read_int();
  for (int suit = 0; suit < SUITS; suit++) {
    position.home.once |= (card_at(read_int()) - 1) << (suit * RANKS);
    position.home.twice |= (card_at(read_int()) - 1) << (suit * RANKS);
  }
  for (int index = 0; index <= WASTE; index++) {
    Pile *pile = EMPTY;
    for (Cards card = read_card(); card; card = read_card()) {
      pile = index == WASTE ? add_to_waste(pile, card) : deal(pile, card);
    }
    position.piles[index] = pile;
  }
  read_stock(&position);
  return position;
}

static void append(int number) {
  if (mailbox.reply_length == capacity) {
    int32_t *longer = ALLOCATE(int32_t, 2 * capacity);
    __builtin_memcpy(longer, mailbox.reply, capacity * sizeof *longer);
    mailbox.reply = longer;
    capacity *= 2;
  }
  mailbox.reply[mailbox.reply_length++] = number;
}

void begin_row(void) {
  row = mailbox.reply_length;
  append(0);
}

void write_int(int number) {
  append(number);
  mailbox.reply[row]++;
}

void write_row(const int *numbers, int count) {
  begin_row();
  for (int index = 0; index < count; index++) write_int(numbers[index]);
}

// Writes the stock's count, the foundations, and each pile's height and its cards from the top.
void write_position(const Position *position) {
  begin_row();
  write_int(stock.count);
  for (int suit = 0; suit < SUITS; suit++) {
    write_int(size_in_suit(position->home.once, suit));
    write_int(size_in_suit(position->home.twice, suit));
  }
  for (int index = 0; index <= WASTE; index++) {
    const Pile *pile = position->piles[index];
    write_int(pile->height);
    for (; pile != EMPTY; pile = pile->below) write_int(index_of(top_of(pile)));
  }
}

static void write_step(Step step) {
  write_int(step.source);
  write_int(step.target);
  write_int(step.count);
}

// Writes the steps that lead to the node, the last step first, back through all the layers.
void write_steps(const Node *node) {
  begin_row();
  for (; node->parent; node = node->parent) write_step(node->step);
  Step step = DRAW;
  for (int trail_index = node->trail_index; trail_index;
       trail_index = trail_at(trail_index).before) {
    write_step(step);
    step = trail_at(trail_index).step;
  }
}
