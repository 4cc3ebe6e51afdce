// Hashes, for telling positions apart and for shuffling.
#pragma once

#include <stdint.h>

typedef uint64_t Key;

static inline Key scramble(uint64_t number) {
  const uint64_t odd = 0x2545F4914F6CDD1D;
  const uint64_t mask = ((uint64_t)1 << 59) - 1;
  number = ((number ^ (number >> 31)) * odd) & mask;
  number = ((number ^ (number >> 29)) * odd) & mask;
  return number ^ (number >> 30);
}
