// The jobs that load the models, and those that tools/tune.py and tools/train.py need.
#include "host/job.h"
#include "models/evaluation.h"
#include "search/rollouts.h"
#include "search/turn.h"

typedef union {
  Weights named;
  Score numbered[TERMS];
} AllWeights;

JOB describe_models(void) {
  open_mailbox();
  WRITE_ROW(sizeof(Features) / sizeof(Units), UNITS, HIDDEN, ONE);
  begin_row();
  for (const char *letter = TERM_NAMES; *letter; letter++) write_int(*letter);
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
  read_bytes(&features, sizeof features);
  for (HiddenUnit *unit = hidden_units; unit < hidden_units + HIDDEN; unit++) {
    read_bytes(unit->inward, sizeof unit->inward);
    read_bytes(&unit->bias, sizeof unit->bias);
    read_bytes(&unit->outward, sizeof unit->outward);
  }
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

static void write_parts(const Part *parts, int count) {
  for (const Part *part = parts; part < parts + count; part++) {
    write_int(part->count);
    for (int index = 0; index < part->count; index++) {
      write_int((int)(((const char *)part->has[index] - (const char *)&features) / sizeof(Units)));
    }
  }
}

JOB trace_game(void) {
  begin_job();
  int patience = read_int();
  int draws = read_int();
  Position start = read_start(most_nodes(patience));
  Game game = start_game(&start, stock.count, patience);
  for (int draw = 0; draw <= draws && !game.is_over; draw++) {
    if (draw) play(&game, 1);
    WRITE_ROW(game_log_odds(&game));
    const ActiveFeatures *parts = find_features(&game.goal);
    begin_row();
    write_parts(parts->columns, MOST_COLUMNS);
    write_parts(&parts->waste, 1);
    write_parts(parts->suits, SUITS);
  }
  write_position(&game.position);
}

// Writes the nodes of the latest turn or layer.
JOB list_nodes(void) {
  open_mailbox();
  for (const Node *node = frontier.nodes; node < frontier.free; node++) {
    write_steps(node);
    write_position(&node->position);
  }
}
