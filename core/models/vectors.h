// SIMD vectors of 128 bits. The tests' native build uses plain loops in their place.
#pragma once

#include <stdint.h>

enum { LANES = 8 };

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef int16_t Shorts __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));
typedef uint64_t Longs __attribute__((vector_size(16), may_alias));

static inline int sum_of(Ints ints) { return ints[0] + ints[1] + ints[2] + ints[3]; }

// Four copies of two 16-bit numbers.
static inline Shorts both(int32_t two) { return (Shorts)(Ints){two, two, two, two}; }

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

static inline Shorts positive(Shorts shorts) {
  return (Shorts)wasm_i16x8_max((v128_t)shorts, (v128_t)(Shorts){0});
}

// Each number times its share, which is in parts of 2^15.
static inline Shorts share_of(Shorts shorts, Shorts shares) {
  return (Shorts)wasm_i16x8_q15mulr_sat((v128_t)shorts, (v128_t)shares);
}

// Eight numbers, divided by a power of two and capped.
static inline Shorts narrow(Ints low, Ints high, int shift) {
  int half = 1 << (shift - 1);
  return (Shorts)wasm_i16x8_narrow_i32x4((v128_t)((low + half) >> shift),
                                         (v128_t)((high + half) >> shift));
}

#else

static inline int16_t capped(int number) {
  if (number < INT16_MIN) return INT16_MIN;
  return (int16_t)(number < INT16_MAX ? number : INT16_MAX);
}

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
  for (int lane = 0; lane < LANES; lane++) one[lane] = capped(one[lane] + other[lane]);
  return one;
}

static inline Shorts positive(Shorts shorts) { return shorts & (shorts > 0); }

static inline Shorts share_of(Shorts shorts, Shorts shares) {
  for (int lane = 0; lane < LANES; lane++) {
    shorts[lane] = capped((shorts[lane] * shares[lane] + (1 << 14)) >> 15);
  }
  return shorts;
}

static inline Shorts narrow(Ints low, Ints high, int shift) {
  Shorts shorts = {0};
  for (int lane = 0; lane < LANES; lane++) {
    int number = (lane < LANES / 2 ? low : high)[lane % (LANES / 2)];
    shorts[lane] = capped((number + (1 << (shift - 1))) >> shift);
  }
  return shorts;
}

#endif
