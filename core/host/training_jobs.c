// The jobs that load the models, and those that tools/tune.py and tools/training need.
#include "host/job.h"
#include "models/evaluation.h"
#include "search/choice.h"
#include "search/rollouts.h"
#include "search/turn.h"

enum {
  RIVALS = 6, // a branch starts at one of so many good ends
  RIVAL_MARGIN = 8 * POINT,
  WILD_ONE_IN = 8, // branches start anywhere, as after a weak player's turn
  LOPSIDED = 3700, // log-odds past which there is less to learn,
  STOP_ONE_IN = 4, // so that a game may stop there
  DESCRIBED_ONE_IN = 3,
};

typedef union {
  Weights named;
  Score numbered[TERMS];
} AllWeights;

static void write_text(const char *text) {
  begin_row();
  for (; *text; text++) write_int(*text);
}

#define NAME_TABLE(name, sizes) " " #name
#define SIZE_TABLE(name, sizes) sizeof((Features){0}.name),

JOB describe_models(void) {
  open_mailbox();
  WRITE_ROW(UNITS, WIDTH, ONE, sizeof network);
  WRITE_ROW(FEATURE_TABLES(SIZE_TABLE));
  write_text(FEATURE_TABLES(NAME_TABLE));
  write_text(TERM_NAMES);
}

JOB load_weights(void) {
  AllWeights all;
  open_mailbox();
  for (int term = 0; term < TERMS; term++) {
    int early = read_int();
    all.numbered[term] = pack_score(early, read_int());
  }
  set_weights(&all.named);
  clear_rollout_cache();
}

JOB load_network(void) {
  open_mailbox();
  read_bytes(&network, sizeof network);
  clear_rollout_cache();
}

// A term's count is the score when it alone has a weight, of 1.
JOB count_terms(void) {
  const Weights own = weights;
  int counts[TERMS];
  for (int term = 0; term < TERMS; term++) {
    AllWeights one = {0};
    one.numbered[term] = pack_score(1, 0);
    set_weights(&one.named);
    begin_job();
    Position position = read_start(0);
    counts[term] = early_part(score_position(&position));
  }
  set_weights(&own);
  write_row(counts, TERMS);
}

// Writes the network's opinion of a game's latest turn, the parts' lengths, and their items.
// Turns in a row are so alike that a network would learn them by heart, so most get no items.
static int write_turn(const Game *game, int line, uint64_t seed) {
  int odds = game_log_odds(game);
  int home = size(game->position.home.once) + size(game->position.home.twice);
  WRITE_ROW(line, stock.count, home, odds, game->is_over ? 0 : luck_of_next_card());
  const Description *table = (seed + stock.count) % DESCRIBED_ONE_IN ? NULL : describe(&game->goal);
  write_row(table ? table->lengths : NULL, table ? PARTS : 0);
  begin_row();
  for (int item = 0; table && item < table->item_count; item++) {
    for (int index = 0; index < FEATURES_PER_ITEM; index++)
      write_int(table->items[item].features[index]);
    write_int(surprise_of(table->items[item].card));
  }
  return odds;
}

// Another end of the turn that was just searched: mostly a good one, and sometimes any at all.
static Position other_end(const Game *game, Key random) {
  Node *ends[RIVALS];
  int count = select_ends(ends, RIVALS, RIVAL_MARGIN, usual_difference());
  bool is_wild = random % WILD_ONE_IN == 0;
  random = scramble(random);
  const Node *end =
      is_wild ? &frontier.nodes[random % (frontier.free - frontier.nodes)] : ends[random % count];
  if (same_position(&end->position, &game->goal)) end = ends[(random + 1) % count];
  return end->position;
}

// Plays a game on the stock as it is, which is line 0. Then it plays short lines that branch off
// from it, one after another, each until it has had its draws or joins the game again.
JOB trace_game(void) {
  static struct {
    Position own, other;
  } turns[CARDS_IN_PLAY + 1]; // by the stock's count
  begin_job();
  int patience = read_int();
  int draws = read_int();
  const uint64_t seed = read_long();
  Key random = seed;
  reserve_nodes(most_nodes(patience));
  reserve_piles(CARDS_IN_PLAY);
  Position start = read_position();
  int first = stock.count;
  Game game = {.position = start, .patience = patience};
  for (play_turn(&game);; play(&game, 1)) {
    random = scramble(random + 1);
    turns[stock.count].own = game.goal;
    bool is_lopsided = __builtin_abs(write_turn(&game, 0, seed)) > LOPSIDED;
    if (game.is_over || (is_lopsided && (random >> 32) % STOP_ONE_IN == 0)) break;
    turns[stock.count].other = other_end(&game, random);
  }

  for (int count = first, last = stock.count, line = 1; count > last; count--) {
    const Position other = turns[count].other;
    Game branch = {.position = other, .goal = other, .patience = patience};
    if (key_of(&branch.goal) == key_of(&turns[count].own)) continue;
    set_stock_count(count);
    write_turn(&branch, line, seed);
    for (int end = max(count - draws, last); stock.count > end;) {
      play(&branch, 1);
      write_turn(&branch, line, seed);
      if (key_of(&branch.goal) == key_of(&turns[stock.count].own)) break;
    }
    count = stock.count + 1;
    line++;
  }
}

// Writes the nodes of the latest turn or layer.
JOB list_nodes(void) {
  open_mailbox();
  for (const Node *node = frontier.nodes; node < frontier.free; node++) {
    write_steps(node);
    write_position(&node->position);
  }
}
