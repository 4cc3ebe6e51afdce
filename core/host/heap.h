// Memory that lasts for one job. It is not cleared.
#pragma once

#include <stdint.h>

#define ALLOCATE(type, count) ((type *)allocate((uint64_t)(count) * sizeof(type)))

// If memory runs out, the job ends here, and its reply says so.
void *allocate(uint64_t bytes);

void free_all(void);
