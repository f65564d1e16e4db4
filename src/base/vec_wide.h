// Wrappers for lanes of 16 and 32 bits and for floats, as vec.h has for bytes.
#pragma once

#include "base/vec.h"

// For lanes below 32,768.
ASH_INLINE uvec16 vec16_min(uvec16 a, uvec16 b) {
#if defined(__aarch64__)
    return (uvec16)vminq_u16((uint16x8_t)a, (uint16x8_t)b);
#elif defined(__wasm_simd128__)
    return (uvec16)wasm_u16x8_min((v128_t)a, (v128_t)b);
#else
    return (uvec16)VEC_BINARY(min_epi16, , , a, b);
#endif
}

// (a + b + 1) / 2
ASH_INLINE uvec16 vec16_average(uvec16 a, uvec16 b) {
#if defined(__aarch64__)
    return (uvec16)vrhaddq_u16((uint16x8_t)a, (uint16x8_t)b);
#elif defined(__wasm_simd128__)
    return (uvec16)wasm_u16x8_avgr((v128_t)a, (v128_t)b);
#else
    return (uvec16)VEC_BINARY(avg_epu16, , , a, b);
#endif
}

ASH_INLINE uvec16 vec16_sub_saturated(uvec16 a, uvec16 b) {
#if defined(__aarch64__)
    return (uvec16)vqsubq_u16((uint16x8_t)a, (uint16x8_t)b);
#elif defined(__wasm_simd128__)
    return (uvec16)wasm_u16x8_sub_sat((v128_t)a, (v128_t)b);
#else
    return (uvec16)VEC_BINARY(subs_epu16, , , a, b);
#endif
}

// a * b / 65,536. In WebAssembly it takes about nine instructions.
ASH_INLINE uvec16 vec16_multiply_high(uvec16 a, uvec16 b) {
#if defined(__aarch64__)
    const uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    const uint32x4_t high = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
    return (uvec16)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)high);
#elif defined(__wasm_simd128__)
    const v128_t low = wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b);
    const v128_t high = wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b);
    return (uvec16)wasm_i16x8_shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
#else
    return (uvec16)VEC_BINARY(mulhi_epu16, , , a, b);
#endif
}

// Each of the first VEC_LANES / 16 words, four times over. It may read a whole vector.
ASH_INLINE uvec32 vec32_load_repeated(const uint32_t *from) {
#if VEC_LANES == 64
    const uvec32 word_of_lane = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    return (uvec32)_mm512_permutexvar_epi32((__m512i)word_of_lane, (__m512i)vec_load(from));
#elif VEC_LANES == 32
    const uvec32 word_of_lane = {0, 0, 0, 0, 1, 1, 1, 1};
    return (uvec32)_mm256_permutevar8x32_epi32((__m256i)vec_load(from), (__m256i)word_of_lane);
#else
    return (uvec32){0} + *from;
#endif
}

// Lanes of 32 bits, a quarter as many as a `vec` has.
enum { VEC_WORDS = VEC_LANES / 4 };
typedef int32_t ivec32 __attribute__((vector_size(VEC_LANES)));
typedef float fvec __attribute__((vector_size(VEC_LANES)));

ASH_INLINE fvec fvec_splat(float value) {
    return (fvec){0} + value;
}

ASH_INLINE fvec fvec_from_ints(ivec32 v) {
    return __builtin_convertvector(v, fvec);
}

// Rounds towards zero.
ASH_INLINE ivec32 fvec_to_ints(fvec v) {
    return __builtin_convertvector(v, ivec32);
}

#if VEC_LANES == 64
#define FVEC_BINARY(name, a, b) _mm512_##name##_ps(a, b)
#elif VEC_LANES == 32
#define FVEC_BINARY(name, a, b) _mm256_##name##_ps(a, b)
#elif defined(__SSE2__)
#define FVEC_BINARY(name, a, b) _mm_##name##_ps(a, b)
#elif defined(__aarch64__)
#define FVEC_BINARY(name, a, b) v##name##q_f32(a, b)
#else
#define FVEC_BINARY(name, a, b) (fvec) wasm_f32x4_p##name((v128_t)(a), (v128_t)(b))
#endif

// The sets agree on these except for NaN and the sign of zero.
ASH_INLINE fvec fvec_min(fvec a, fvec b) {
    return FVEC_BINARY(min, a, b);
}

ASH_INLINE fvec fvec_max(fvec a, fvec b) {
    return FVEC_BINARY(max, a, b);
}

// Reads half a vector of bytes into lanes of 16 bits.
ASH_INLINE uvec16 vec_load_widened(const uint8_t *from) {
#if VEC_LANES == 64
    return (uvec16)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)from));
#elif VEC_LANES == 32
    return (uvec16)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)from));
#elif defined(__SSE2__)
    return (uvec16)_mm_unpacklo_epi8(_mm_loadl_epi64((const void *)from), _mm_setzero_si128());
#elif defined(__aarch64__)
    return vmovl_u8(vld1_u8(from));
#else
    return (uvec16)wasm_u16x8_load8x8(from);
#endif
}

// Reads a quarter of a vector of bytes into lanes of 32 bits.
ASH_INLINE uvec32 vec32_load_bytes(const uint8_t *from) {
#if VEC_LANES == 64
    return (uvec32)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from));
#elif VEC_LANES == 32
    return (uvec32)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
#else
    return (uvec32){from[0], from[1], from[2], from[3]};
#endif
}

// The lanes of the low or the high half of each 16 bytes, from two vectors by turns.
#if defined(__aarch64__)
#define VEC_ZIP(half, a, b) (vec) VEC_ZIP_##half((uint8x16_t)(a), (uint8x16_t)(b))
#define VEC_ZIP_lo vzip1q_u8
#define VEC_ZIP_hi vzip2q_u8
#elif defined(__wasm_simd128__)
#define VEC_ZIP(half, a, b) (vec) __builtin_shufflevector(a, b, VEC_ZIP_##half)
#define VEC_ZIP_lo 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define VEC_ZIP_hi 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#else
#define VEC_ZIP(half, a, b) VEC_BINARY(unpack##half##_epi8, , , a, b)
#endif

// Writes VEC_LANES numbers of 16 bits, from their low and high bytes.
ASH_INLINE void vec_store_interleaved(uint16_t *to, vec low, vec high) {
    const vec a = VEC_ZIP(lo, low, high), b = VEC_ZIP(hi, low, high);
#if VEC_LANES == 64
    vec_store(to, (vec)__builtin_shufflevector((__v8di)a, (__v8di)b, 0, 1, 8, 9, 2, 3, 10, 11));
    vec_store(to + 32,
              (vec)__builtin_shufflevector((__v8di)a, (__v8di)b, 4, 5, 12, 13, 6, 7, 14, 15));
#elif VEC_LANES == 32
    vec_store(to, (vec)_mm256_permute2x128_si256((__m256i)a, (__m256i)b, 0x20));
    vec_store(to + 16, (vec)_mm256_permute2x128_si256((__m256i)a, (__m256i)b, 0x31));
#else
    vec_store(to, a);
    vec_store(to + 8, b);
#endif
}

// The words of two vectors by turns, in two vectors.
ASH_INLINE void vec32_interleave(vec even, vec odd, vec both[2]) {
    const uvec32 a = (uvec32)even, b = (uvec32)odd;
#if VEC_LANES == 64
    both[0] =
        (vec)__builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    both[1] = (vec)__builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14,
                                           30, 15, 31);
#elif VEC_LANES == 32
    both[0] = (vec)__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
    both[1] = (vec)__builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
#else
    both[0] = (vec)__builtin_shufflevector(a, b, 0, 4, 1, 5);
    both[1] = (vec)__builtin_shufflevector(a, b, 2, 6, 3, 7);
#endif
}

// The even words of one vector, and then those of another.
ASH_INLINE vec vec32_evens(vec a, vec b) {
#if VEC_LANES == 64
    return (vec)__builtin_shufflevector((uvec32)a, (uvec32)b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20,
                                        22, 24, 26, 28, 30);
#elif VEC_LANES == 32
    return (vec)_mm256_permute4x64_pd((__m256d)_mm256_shuffle_ps((__m256)a, (__m256)b, 0x88), 0xD8);
#else
    return (vec)__builtin_shufflevector((fvec)a, (fvec)b, 0, 2, 4, 6);
#endif
}

// The highest byte of each word, in all four of its bytes.
ASH_INLINE vec vec32_spread_top(vec v) {
#if defined(__SSE2__) && VEC_LANES == 16
    const uvec16 tops = (uvec16)v >> 8 | ((uvec16)v & 0xFF00);
    return (vec)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)tops, 0xF5), 0xF5);
#elif defined(__wasm_simd128__)
    return (vec)(((uvec32)v >> 24) * 0x01010101);
#elif VEC_LANES == 16
    return __builtin_shufflevector(v, v, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
#else
    uvec32 tops;
    for (unsigned i = 0; i < VEC_WORDS; i++) tops[i] = (i % 4 * 4 + 3) * 0x01010101;
    return VEC_BINARY(shuffle_epi8, , , v, tops);
#endif
}

// A word mask picks whole words, and takes & and |. A comparison of words is one too. This one has
// the words in which a bit is set.
ASH_INLINE vec vec32_having(vec v, uint32_t bit) {
    const ivec32 signs = (ivec32)((uvec32)v << __builtin_clz(bit));
    return (vec)(VEC_LANES == 32 ? signs : signs >> 31); // AVX2 selects by the sign alone.
}

ASH_INLINE vec vec32_select(vec word_mask, vec yes, vec no) {
#if VEC_LANES == 32
    vec either = (vec)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)word_mask);
    VEC_EXACTLY("vblendvps %3, %2, %1, %0", either, "x"(no), "xm"(yes), "x"(word_mask));
    return either;
#else
    return (yes & word_mask) | (no & ~word_mask);
#endif
}

// The even and the odd bytes from lanes below 32,768, each cut down to 255.
ASH_INLINE vec vec16_join(uvec16 even, uvec16 odd) {
#if VEC_LANES > 16
    uvec16 by_turns;
    for (unsigned i = 0; i < VEC_LANES / 2; i++) by_turns[i] = (uint16_t)(i % 8 * 0x0101 + 0x0800);
    return VEC_BINARY(shuffle_epi8, , , VEC_BINARY(packus_epi16, , , even, odd), by_turns);
#else
    const uvec16 most = (uvec16){0} + 255;
    return (vec)(vec16_min(even, most) | vec16_min(odd, most) << 8);
#endif
}

// (a * a_weight + b * b_weight) / 64, or 255 if that is less. The weights are below 128.
ASH_INLINE vec vec_weigh(vec a, vec a_weight, vec b, vec b_weight) {
#if VEC_LANES > 16
    const vec low =
        VEC_BINARY(maddubs_epi16, , , VEC_ZIP(lo, a, b), VEC_ZIP(lo, a_weight, b_weight));
    const vec high =
        VEC_BINARY(maddubs_epi16, , , VEC_ZIP(hi, a, b), VEC_ZIP(hi, a_weight, b_weight));
    return VEC_BINARY(packus_epi16, , , (uvec16)low >> 6, (uvec16)high >> 6);
#else
    const uvec16 most = (uvec16){0} + 255;
    const uvec16 even = ((uvec16)a & most) * ((uvec16)a_weight & most) +
                        ((uvec16)b & most) * ((uvec16)b_weight & most);
    const uvec16 odd =
        ((uvec16)a >> 8) * ((uvec16)a_weight >> 8) + ((uvec16)b >> 8) * ((uvec16)b_weight >> 8);
    return vec16_join(even >> 6, odd >> 6);
#endif
}

// Each lane gets the 32 bits that start at its index, so two neighbors in one read.
ASH_INLINE uvec32 vec_gather_pairs(const uint16_t *items, ivec32 index) {
#if VEC_LANES == 64
    return (uvec32)_mm512_i32gather_epi32((__m512i)index, items, 2);
#elif VEC_LANES == 32
    return (uvec32)_mm256_i32gather_epi32((const void *)items, (__m256i)index, 2);
#else
    uint32_t pairs[VEC_WORDS];
    for (int i = 0; i < VEC_WORDS; i++) memcpy(&pairs[i], items + index[i], sizeof *pairs);
    return (uvec32){pairs[0], pairs[1], pairs[2], pairs[3]};
#endif
}

// Writes the four bytes of `words[index]` for each of VEC_LANES indices. `planes` is the same table
// transposed, which AVX-512 can hold in registers; the other sets are fastest one word at a time.
ASH_INLINE void vec_look_up_words(uint8_t *to, const uint8_t *indices, const uint8_t words[256][4],
                                  const uint8_t planes[4][256]) {
#if VEC_LANES == 64
    (void)words;
    // Interleaving works within each 16 bytes, so the indices are dealt out to match.
    const __m512i deal = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    const __m512i index = _mm512_permutexvar_epi32(deal, (__m512i)vec_load(indices));
    __m512i bytes[4];
    for (int i = 0; i < 4; i++) {
        __m512i halves[2];
        for (int half = 0; half < 2; half++)
            halves[half] =
                _mm512_permutex2var_epi8((__m512i)vec_load(&planes[i][128 * half]), index,
                                         (__m512i)vec_load(&planes[i][128 * half + 64]));
        bytes[i] = _mm512_mask_blend_epi8(_mm512_movepi8_mask(index), halves[0], halves[1]);
    }
    const __m512i front[2] = {_mm512_unpacklo_epi8(bytes[0], bytes[1]),
                              _mm512_unpackhi_epi8(bytes[0], bytes[1])};
    const __m512i back[2] = {_mm512_unpacklo_epi8(bytes[2], bytes[3]),
                             _mm512_unpackhi_epi8(bytes[2], bytes[3])};
    for (int i = 0; i < 2; i++) {
        vec_store(to + 128 * i, (vec)_mm512_unpacklo_epi16(front[i], back[i]));
        vec_store(to + 128 * i + 64, (vec)_mm512_unpackhi_epi16(front[i], back[i]));
    }
#else
    (void)planes;
#pragma GCC unroll 8
    for (int i = 0; i < VEC_LANES; i += 4) {
        uint32_t four;
        memcpy(&four, indices + i, sizeof four);
        for (int k = 0; k < 4; k++) memcpy(to + 4 * (i + k), words[four >> 8 * k & 0xFF], 4);
    }
#endif
}
