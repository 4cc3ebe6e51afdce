#include "host/job.h"
#include "proofs/deadlock.h"
#include "search/attempts.h"

JOB find_worst_deadlock(void) {
  begin_job();
  int nodes = read_int();
  Position start = read_start(0);
  frontier.room = nodes;
  frontier.is_exhaustive = true;
  clear_deadlock_cache();
  int columns = rules.columns;
  int height = 0;
  for (const Pile *deadlock; (deadlock = find_deadlock(&start, columns)) != EMPTY; columns++)
    height = deadlock->height;
  WRITE_ROW(height, columns, frontier.searched);
}

static void read_penalties(Score costs[DECK_SIZE]) {
  for (int index = 0; index < DECK_SIZE; index++) {
    int cost = read_int();
    costs[index] = pack_score(cost, cost);
  }
}

JOB start_attempt(void) {
  begin_job();
  AttemptOptions attempt;
  attempt.nodes = read_int();
  attempt.is_proof = read_int();
  attempt.is_relaxed = read_int();
  attempt.prunes_deadlocks = read_int();
  attempt.selection = read_int();
  read_penalties(penalties.in_waste);
  read_penalties(penalties.blocked);
  reserve_attempt(attempt, read_int());
  Position start = read_position();
  begin_attempt(&start);
}

// An attempt may take seconds, so this job goes on with the state that the last one left.
JOB resume_attempt(void) {
  open_mailbox();
  AttemptStatus status = continue_attempt(read_int());
  WRITE_ROW(status, frontier.searched);
  if (status == RUNNING || !frontier.best) return;
  write_steps(frontier.best);
  write_position(&frontier.best->position);
}
