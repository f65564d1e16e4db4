// Thin wrappers over GCC and Clang vector extensions, for kernel files only.
//
// A `vec` holds VEC_LANES signed bytes and takes C's operators. Comparisons give a `mask`, which
// takes &, | and ~ and is otherwise opaque: AVX-512 keeps it in a mask register, and the other
// sets in a vector. This is the only file that names an instruction set's intrinsics.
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

ASH_INLINE mask vec_equal(vec a, vec b) {
    return (mask)(a == b);
}

// Signed.
ASH_INLINE mask vec_less(vec a, vec b) {
    return (mask)(a < b);
}

ASH_INLINE mask vec_has_any(vec v, int bits) {
    return (mask)((v & (int8_t)bits) != 0);
}

ASH_INLINE vec vec_select(mask m, vec yes, vec no) {
#if VEC_LANES == 32
    return (vec)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)m);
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
#else
    const vec spread = (vec)(uvec64){(bits & 0xFF) * each_byte, (bits >> 8 & 0xFF) * each_byte};
#endif
    return vec_equal(spread & VEC_BIT_OF_LANE, VEC_BIT_OF_LANE);
}

#endif

ASH_INLINE bool mask_any(mask m) {
    return mask_bits(m) != 0;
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
