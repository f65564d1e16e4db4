// Thin wrappers over GCC and Clang vector extensions, for kernel files only.
//
// A `vec` holds VEC_LANES signed bytes and takes C's operators. Comparisons give a `mask`, which
// takes &, | and ~ and is otherwise opaque: AVX-512 keeps it in a mask register, and the other
// sets in a vector. Only this file and vec_wide.h name an instruction set's intrinsics.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512BW__)
#include <immintrin.h>
#define VEC_LANES 64
#elif defined(__AVX2__)
#include <immintrin.h>
#define VEC_LANES 32
#elif defined(__SSE2__)
#include <emmintrin.h>
#define VEC_LANES 16
#elif defined(__aarch64__)
#include <arm_neon.h>
#define VEC_LANES 16
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define VEC_LANES 16
#else
#error "Ashfall needs x86-64, 64-bit Arm or WebAssembly SIMD"
#endif

#define ASH_INLINE static inline __attribute__((always_inline))

typedef int8_t vec __attribute__((vector_size(VEC_LANES)));
typedef uint8_t uvec __attribute__((vector_size(VEC_LANES)));
typedef uint16_t uvec16 __attribute__((vector_size(VEC_LANES)));
typedef uint32_t uvec32 __attribute__((vector_size(VEC_LANES)));

// Picks the spelling of an operation that every set has: x86's suffix, then Arm's, then
// WebAssembly's.
#if VEC_LANES == 64
#define VEC_BINARY(x86, arm, wasm, a, b) (vec) _mm512_##x86((__m512i)(a), (__m512i)(b))
#elif VEC_LANES == 32
#define VEC_BINARY(x86, arm, wasm, a, b) (vec) _mm256_##x86((__m256i)(a), (__m256i)(b))
#elif defined(__SSE2__)
#define VEC_BINARY(x86, arm, wasm, a, b) (vec) _mm_##x86((__m128i)(a), (__m128i)(b))
#elif defined(__aarch64__)
#define VEC_BINARY(x86, arm, wasm, a, b) (vec) arm((uint8x16_t)(a), (uint8x16_t)(b))
#else
#define VEC_BINARY(x86, arm, wasm, a, b) (vec) wasm_u8x16_##wasm((v128_t)(a), (v128_t)(b))
#endif

ASH_INLINE vec vec_load(const void *from) {
    vec v;
    memcpy(&v, from, sizeof v);
    return v;
}

ASH_INLINE void vec_store(void *to, vec v) {
    memcpy(to, &v, sizeof v);
}

// For a value with several uses, which GCC would otherwise load again for each.
ASH_INLINE vec vec_in_register(vec v) {
#if defined(__SSE2__) && !defined(__clang__)
    __asm__("" : "+v"(v));
#endif
    return v;
}

ASH_INLINE vec vec_splat(int byte) {
    return (vec){0} + (int8_t)byte;
}

// These read their lanes as unsigned.
ASH_INLINE vec vec_min(vec a, vec b) {
    return VEC_BINARY(min_epu8, vminq_u8, min, a, b);
}

ASH_INLINE vec vec_max(vec a, vec b) {
    return VEC_BINARY(max_epu8, vmaxq_u8, max, a, b);
}

ASH_INLINE vec vec_add_saturated(vec a, vec b) {
    return VEC_BINARY(adds_epu8, vqaddq_u8, add_sat, a, b);
}

ASH_INLINE vec vec_sub_saturated(vec a, vec b) {
    return VEC_BINARY(subs_epu8, vqsubq_u8, sub_sat, a, b);
}

// (a + b + 1) / 2
ASH_INLINE vec vec_average(vec a, vec b) {
    return VEC_BINARY(avg_epu8, vrhaddq_u8, avgr, a, b);
}

#if VEC_LANES == 64

typedef __mmask64 mask;

ASH_INLINE mask vec_equal(vec a, vec b) {
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
}

ASH_INLINE mask vec_less(vec a, vec b) {
    return _mm512_cmplt_epi8_mask((__m512i)a, (__m512i)b);
}

ASH_INLINE mask vec_has_any(vec v, int bits) {
    return _mm512_test_epi8_mask((__m512i)v, (__m512i)vec_splat(bits));
}

ASH_INLINE vec vec_select(mask m, vec yes, vec no) {
    return (vec)_mm512_mask_blend_epi8(m, (__m512i)no, (__m512i)yes);
}

ASH_INLINE vec vec_keep(mask m, vec v) {
    return (vec)_mm512_maskz_mov_epi8(m, (__m512i)v);
}

ASH_INLINE uint64_t mask_bits(mask m) {
    return m;
}

ASH_INLINE mask mask_from_bits(uint64_t bits) {
    return bits;
}

#else

typedef vec mask;

// With AVX2, GCC 12 turns comparisons round and puts another before each blend, which doubles their
// cost. So it is given the instructions themselves.
#if VEC_LANES == 32 && !defined(__clang__)
#define VEC_EXACTLY(instruction, result, ...) __asm__(instruction : "=x"(result) : __VA_ARGS__)
#else
#define VEC_EXACTLY(instruction, result, ...)
#endif

ASH_INLINE mask vec_equal(vec a, vec b) {
    mask equal = (mask)(a == b);
    VEC_EXACTLY("vpcmpeqb %2, %1, %0", equal, "x"(a), "xm"(b));
    return equal;
}

// Signed.
ASH_INLINE mask vec_less(vec a, vec b) {
    mask less = (mask)(a < b);
    VEC_EXACTLY("vpcmpgtb %2, %1, %0", less, "x"(b), "xm"(a));
    return less;
}

ASH_INLINE mask vec_has_any(vec v, int bits) {
    if (__builtin_constant_p(bits) && bits == (bits & INT8_MAX))
        return vec_less((vec){0}, v & (int8_t)bits);
    return ~vec_equal(v & (int8_t)bits, (vec){0});
}

ASH_INLINE vec vec_select(mask m, vec yes, vec no) {
#if VEC_LANES == 32
    vec either = (vec)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)m);
    VEC_EXACTLY("vpblendvb %3, %2, %1, %0", either, "x"(no), "xm"(yes), "x"(m));
    return either;
#else
    return (yes & m) | (no & ~m);
#endif
}

// Zero outside the mask.
ASH_INLINE vec vec_keep(mask m, vec v) {
    return m & v;
}

typedef uint64_t uvec64 __attribute__((vector_size(VEC_LANES)));
#define VEC_BIT_OF_LANE ((vec)((uvec64){0} + 0x8040201008040201u))

// Lane 0 is the lowest bit.
ASH_INLINE uint64_t mask_bits(mask m) {
#if VEC_LANES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)m);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)m);
#elif defined(__aarch64__)
    const uint8x16_t bits = (uint8x16_t)(m & VEC_BIT_OF_LANE);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
#else
    return wasm_i8x16_bitmask((v128_t)m);
#endif
}

// Ignores the bits past VEC_LANES.
ASH_INLINE mask mask_from_bits(uint64_t bits) {
    const uint64_t each_byte = 0x0101010101010101u;
#if VEC_LANES == 32
    const uvec64 byte_of_lane = {0, each_byte, 2 * each_byte, 3 * each_byte};
    const vec spread =
        (vec)_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), (__m256i)byte_of_lane);
#elif defined(__wasm_simd128__)
    const uvec64 byte_of_lane = {0, each_byte};
    const vec spread = (vec)wasm_i8x16_swizzle(wasm_i32x4_splat((int)bits), (v128_t)byte_of_lane);
#else
    const vec spread = (vec)(uvec64){(bits & 0xFF) * each_byte, (bits >> 8 & 0xFF) * each_byte};
#endif
    return vec_equal(spread & VEC_BIT_OF_LANE, VEC_BIT_OF_LANE);
}

#endif

// The entries of a table of bytes that one instruction can look up. SSE2 has no such instruction.
#if defined(__SSE2__) && VEC_LANES == 16
enum { VEC_TABLE = 1 };
#else
enum { VEC_TABLE = 16 };
#endif

// Each index is less than VEC_TABLE. Where that is 16, a negative one gives 0.
ASH_INLINE vec vec_look_up(const uint8_t *table, vec indices) {
#if VEC_LANES == 64
    const __m512i entries = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table));
    return (vec)_mm512_shuffle_epi8(entries, (__m512i)indices);
#elif VEC_LANES == 32
    const __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    return (vec)_mm256_shuffle_epi8(entries, (__m256i)indices);
#elif defined(__SSE2__)
    (void)indices;
    return vec_splat(*table);
#elif defined(__aarch64__)
    return (vec)vqtbl1q_u8(vld1q_u8(table), (uint8x16_t)indices);
#else
    return (vec)wasm_i8x16_swizzle(wasm_v128_load(table), (v128_t)indices);
#endif
}

// All ones inside the mask.
ASH_INLINE vec vec_fill(mask m, vec v) {
    return v | vec_keep(m, vec_splat(-1));
}

// These trade the lanes in the mask.
ASH_INLINE void vec_swap_bitwise(mask m, vec *a, vec *b) {
    const vec differences = vec_in_register(vec_keep(m, *a ^ *b));
    *a ^= differences;
    *b ^= differences;
}

ASH_INLINE void vec_swap(mask m, vec *a, vec *b) {
#if VEC_LANES == 16 && !defined(__aarch64__)
    vec_swap_bitwise(m, a, b);
#else
#if VEC_LANES == 32
    m = vec_in_register(m);
#endif
    const vec kept = *a;
    *a = vec_select(m, *b, kept);
    *b = vec_select(m, kept, *b);
#endif
}

ASH_INLINE bool mask_any(mask m) {
    return mask_bits(m) != 0;
}

ASH_INLINE bool vec_is_zero(vec v) {
#if defined(__wasm_simd128__)
    return !wasm_v128_any_true((v128_t)v);
#else
    return mask_bits(vec_equal(v, (vec){0})) == UINT64_MAX >> (64 - VEC_LANES);
#endif
}

ASH_INLINE mask vec_is(vec v, int byte) {
    return vec_equal(v, vec_splat(byte));
}

ASH_INLINE mask vec_under(vec v, int byte) {
    return vec_less(v, vec_splat(byte));
}

ASH_INLINE mask vec_over(vec v, int byte) {
    return vec_less(vec_splat(byte), v);
}
