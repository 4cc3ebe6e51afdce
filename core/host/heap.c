// The heap in WebAssembly. The tests' native build has its own, which the sanitizer can watch.
#include "host/heap.h"

#include <stddef.h>

#include "host/messages.h"

enum { PAGE = 1 << 16, CACHE_LINE = 64 };

// NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*): the linker puts it after all static data
extern char __heap_base[];

static uint64_t used;

static uint64_t round_up(uint64_t number, uint64_t unit) {
  return (number + unit - 1) / unit * unit;
}

void *allocate(uint64_t bytes) {
  uint64_t base = (uintptr_t)__heap_base;
  uint64_t start = round_up(base + used, CACHE_LINE);
  uint64_t pages = round_up(start + bytes, PAGE) / PAGE;
  size_t has = __builtin_wasm_memory_size(0);
  if (pages > has && __builtin_wasm_memory_grow(0, (size_t)(pages - has)) == SIZE_MAX) {
    mailbox.reply_length = OUT_OF_MEMORY;
    __builtin_trap();
  }
  used = start + bytes - base;
  return __heap_base + (start - base);
}

void free_all(void) { used = 0; }
