// Runs the core natively, for the sanitizers. It reads jobs from its input and writes the replies.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "host/job.h"
#include "proofs/crowding.h"

// Each block comes from malloc, so that a step past its end is caught.
static void *blocks[64];
static int block_count;

void *allocate(uint64_t bytes) { return blocks[block_count++] = malloc(bytes); }

void free_all(void) {
  while (block_count) free(blocks[--block_count]);
}

static Twins read_twins(void) {
  Cards once = read_long();
  return (Twins){once, read_long()};
}

JOB sum_crowding(void) {
  open_mailbox();
  Twins fixed = read_twins();
  Twins covered = read_twins();
  Twins held = read_twins();
  Twins unseen = read_twins();
  WRITE_ROW(least_crowding(fixed, covered, held, unseen, read_long()));
}

JOB list_shuffle(void) {
  begin_job();
  int64_t shuffle = read_long();
  read_start(0);
  shuffle_stock(shuffle);
  begin_row();
  for (int index = 0; index < stock.count; index++) write_int(index_of(stock.cards[index]));
}

int main(void) {
  struct {
    char job[28];
    uint32_t size;
  } head;
  void *program = dlopen(NULL, RTLD_NOW);
  while (fread(&head, sizeof head, 1, stdin) == 1) {
    if (fread(mailbox.request, 1, head.size, stdin) != head.size) return 1;
    ((void (*)(void))dlsym(program, head.job))();
    (void)fwrite(&mailbox.reply_length, sizeof(int32_t), 1, stdout);
    (void)fwrite(mailbox.reply, sizeof(int32_t), mailbox.reply_length, stdout);
    (void)fflush(stdout);
  }
  return 0;
}
