// A job is a function that Python calls, with its arguments in the mailbox.
// ft_widget/search/core/workspace.py makes the requests, and says what each job is for.
//
// An instance of the module does one job at a time, so the search keeps its state in static
// variables. Only the weights and the remembered roll-outs are meant to outlast `begin_job`.
#pragma once

#include "host/heap.h"
#include "host/messages.h"
#include "judges/pile_scores.h"

// The module exports it.
#define JOB __attribute__((visibility("default"))) void

// Forgets the job before it.
static inline void begin_job(void) {
  open_mailbox();
  free_all();
  regrets = (Regrets){0};
  stock.is_open = read_int();
}

// For a search of one turn at a time, with so many nodes.
static inline Position read_start(int nodes) {
  reserve_nodes(nodes);
  reserve_piles(0);
  return read_position();
}
