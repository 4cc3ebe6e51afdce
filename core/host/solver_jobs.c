#include "host/job.h"
#include "proofs/cut.h"
#include "search/attempts.h"

JOB find_worst_cut(void) {
  begin_job();
  int nodes = read_int();
  Position start = read_start(0);
  frontier.room = nodes;
  frontier.is_thorough = true;
  forget_cuts();
  int columns = rules.columns;
  int height = 0;
  for (const Pile *cut; (cut = find_cut(&start, columns)) != EMPTY; columns++) height = cut->height;
  WRITE_ROW(height, columns, frontier.searched);
}

static void read_regrets(Score costs[DECK_SIZE]) {
  for (int index = 0; index < DECK_SIZE; index++) {
    int cost = read_int();
    costs[index] = pack_score(cost, cost);
  }
}

JOB start_attempt(void) {
  begin_job();
  Attempt attempt;
  attempt.nodes = read_int();
  attempt.is_proof = read_int();
  attempt.is_loose = read_int();
  attempt.uses_cuts = read_int();
  attempt.seeding = read_int();
  read_regrets(regrets.in_waste);
  read_regrets(regrets.blocked);
  reserve_attempt(attempt, read_int());
  Position start = read_position();
  begin_attempt(&start);
}

// It goes on from the job before it, since an attempt may take seconds.
JOB resume_attempt(void) {
  open_mailbox();
  Outcome outcome = continue_attempt(read_int());
  WRITE_ROW(outcome, frontier.searched);
  if (outcome == GROWING || !frontier.best) return;
  write_steps(frontier.best);
  write_position(&frontier.best->position);
}
