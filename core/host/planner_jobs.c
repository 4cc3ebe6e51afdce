#include "host/job.h"
#include "search/choice.h"
#include "search/rollouts.h"
#include "search/turn.h"

static void write_end(const Node *end, bool has_rivals) {
  int postponed = 0;
  const Node *stop = postpone(end);
  for (const Node *node = end; node != stop; node = node->parent) postponed++;
  WRITE_ROW(end->value, has_rivals ? combined_value(end) : 0, is_idle(end), postponed);
  write_steps(end);
  write_position(&end->position);
}

JOB plan_turn(void) {
  begin_job();
  int patience = read_int();
  int others = read_int();
  Position start = read_start(most_nodes(patience));
  write_end(choose(&start, patience, !stock.is_visible), others > 0);
  Node **ends = ALLOCATE(Node *, others);
  int count = others ? select_ends(ends, others, ANY_MARGIN, usual_difference()) : 0;
  for (int index = 0; index < count; index++) write_end(ends[index], true);
  WRITE_ROW(frontier.searched);
}

JOB estimate(void) {
  begin_job();
  Position table = read_start(0);
  WRITE_ROW(log_odds(&table));
}

// Games from one start, each on a shuffle of its own.
typedef struct {
  int patience;
  int nodes; // after so many nodes, the other shuffles are left for the next job
  uint64_t shuffle, end, stride;
  Position start;
  int stock_count;
} Batch;

static Batch read_batch(void) {
  Batch batch;
  batch.patience = read_int();
  batch.nodes = read_int();
  batch.shuffle = read_long();
  batch.end = read_long();
  batch.stride = read_long();
  batch.start = read_start(most_nodes(batch.patience));
  batch.stock_count = stock.count;
  return batch;
}

static bool goes_on(const Batch *batch) {
  return batch->shuffle < batch->end && frontier.searched < batch->nodes;
}

static Game next_game(const Batch *batch) {
  Game game = start_game(&batch->start, batch->stock_count, batch->patience);
  if (!stock.is_visible) shuffle_stock(batch->shuffle);
  return game;
}

JOB play_games(void) {
  begin_job();
  int stop_count = read_int();
  int *stops = ALLOCATE(int, stop_count);
  for (int index = 0; index < stop_count; index++) stops[index] = read_int();
  for (Batch batch = read_batch(); goes_on(&batch); batch.shuffle += batch.stride) {
    Game game = next_game(&batch);
    for (int index = 0; index < stop_count; index++) {
      play(&game, stops[index] - (batch.stock_count - stock.count));
      write_position(&game.position);
    }
  }
  WRITE_ROW(frontier.searched);
}

JOB roll_out_games(void) {
  begin_job();
  int decided = read_int();
  int draws = read_int();
  Batch batch = read_batch();
  for (; goes_on(&batch); batch.shuffle += batch.stride) {
    Game game = next_game(&batch);
    Rollout found = roll_out(&game, decided, draws, batch.shuffle);
    WRITE_ROW(found.log_odds, found.luck, found.nodes);
  }
  WRITE_ROW(frontier.searched);
}
