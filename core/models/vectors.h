// SIMD vectors of 128 bits. The tests' native build uses plain loops in their place.
#pragma once

#include <stdint.h>

enum { LANES = 8 };

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef int16_t Shorts __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));
typedef uint64_t Longs __attribute__((vector_size(16), may_alias));

static inline int sum_of(Ints ints) { return ints[0] + ints[1] + ints[2] + ints[3]; }

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

static inline Bytes count_bits(Bytes bytes) { return (Bytes)wasm_i8x16_popcnt((v128_t)bytes); }

static inline Shorts add_pairs(Bytes bytes) {
  return (Shorts)wasm_u16x8_extadd_pairwise_u8x16((v128_t)bytes);
}

// The products, added in pairs.
static inline Ints dot(Shorts one, Shorts other) {
  return (Ints)wasm_i32x4_dot_i16x8((v128_t)one, (v128_t)other);
}

// A saturating sum: it stops at the greatest number that a lane can hold.
static inline Shorts add_capped(Shorts one, Shorts other) {
  return (Shorts)wasm_i16x8_add_sat((v128_t)one, (v128_t)other);
}

#else

static inline Bytes count_bits(Bytes bytes) {
  for (int lane = 0; lane < 2 * LANES; lane++) bytes[lane] = __builtin_popcount(bytes[lane]);
  return bytes;
}

static inline Shorts add_pairs(Bytes bytes) {
  Shorts sums = {0};
  for (int lane = 0; lane < 2 * LANES; lane++)
    sums[lane / 2] = (int16_t)(sums[lane / 2] + bytes[lane]);
  return sums;
}

static inline Ints dot(Shorts one, Shorts other) {
  Ints sums = {0};
  for (int lane = 0; lane < LANES; lane++) sums[lane / 2] += one[lane] * other[lane];
  return sums;
}

static inline Shorts add_capped(Shorts one, Shorts other) {
  for (int lane = 0; lane < LANES; lane++) {
    int sum = one[lane] + other[lane];
    one[lane] = (int16_t)(sum < INT16_MAX ? sum : INT16_MAX);
  }
  return one;
}

#endif
