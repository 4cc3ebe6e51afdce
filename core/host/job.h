// A job is a function that Python calls, with its arguments in the mailbox.
// ft_widget/search/workspace.py makes the requests, and says what each job is for.
//
// An instance of the module does one job at a time, so the search keeps its state in static
// variables. Only the weights and the cached rollouts are meant to outlast `begin_job`.
#pragma once

#include "host/heap.h"
#include "host/messages.h"
#include "models/pile_scores.h"

// Marks a function that the module exports.
#define JOB __attribute__((visibility("default"))) void

// Frees what the last job left, and reads the request's first number.
static inline void begin_job(void) {
  open_mailbox();
  free_all();
  penalties = (Penalties){0};
  stock.is_visible = read_int();
}

// Reads the position, and makes room to search one turn at a time with up to `nodes` nodes.
static inline Position read_start(int nodes) {
  reserve_nodes(nodes);
  reserve_piles(0);
  return read_position();
}
