// Takes a tile's rows through the two blurs of haze.h. For kernel files only.
//
// Each stage works HAZE_REACH rows behind the one before, in ring buffers. Chunks with no gas near
// them are passed over, and are cleared in the buffers only if a row near them comes to need that.
#pragma once

#include "paint/haze.h"

enum { EDGE_WIDTH = 8 }; // Gas that is further inside its chunk does not reach the next.

enum { NARROW, WIDE };

typedef struct haze_rows {
    ash_tile_scratch *scratch;
    int chunk_count;
    int quiet_rows; // Since the last that had gas.
    // For each blur and slot, a bit for each chunk that may have haze, and for each that can be
    // read.
    uint64_t hazy[2][RING_ROWS], written[2][RING_ROWS];
    bool has_bright[RING_ROWS];
} haze_rows;

// A row's slot in the ring buffers. The first rows may be above the world.
static inline int slot_of(int y) {
    return (y + RING_ROWS) % RING_ROWS;
}

static inline int next_slot(int slot) {
    return slot == RING_ROWS - 1 ? 0 : slot + 1;
}

// Pixels of a scratch row, from `start` up to `end`.
typedef struct pixel_span {
    int start, end;
} pixel_span;

// Takes the first run of neighboring chunks. Of the chunks on each side of the tile, the blurs need
// only the nearest pixels.
static inline pixel_span take_span(const haze_rows *haze, uint64_t *chunks) {
    const uint64_t after = *chunks + (*chunks & -*chunks);
    const int first = __builtin_ctzll(*chunks), end = __builtin_ctzll(after);
    *chunks &= after;
    return (pixel_span){
        max_int(first * CHUNK_WIDTH, CHUNK_WIDTH - VEC_WORDS),
        min_int(end * CHUNK_WIDTH, (haze->chunk_count - 1) * CHUNK_WIDTH + VEC_WORDS)};
}

static inline void clear_chunks(ash_pixel *row, uint64_t chunks) {
    while (chunks) {
        ash_pixel *const start = row + take_lowest_bit(&chunks) * CHUNK_WIDTH;
        for (int i = 0; i < CHUNK_WIDTH; i += VEC_WORDS) vec_store(start + i, (vec){0});
    }
}

// The chunks that are filled in, in any of the rows round row y.
static inline uint64_t filled_near(const uint64_t filled[RING_ROWS], int y) {
    uint64_t chunks = 0;
    for (int i = 0, slot = slot_of(y - HAZE_REACH); i < HAZE_ROWS; i++, slot = next_slot(slot))
        chunks |= filled[slot];
    return chunks;
}

// The rows of one blur round row y, in which these chunks can be read.
ASH_INLINE haze_window window_at(haze_rows *haze, int blur, int y, uint64_t chunks) {
    haze_window rows;
#pragma GCC unroll 7
    for (int i = 0, slot = slot_of(y - HAZE_REACH); i < HAZE_ROWS; i++, slot = next_slot(slot)) {
        ash_ring_row *const row = &haze->scratch->ring[slot];
        clear_chunks(row->haze[blur], chunks & ~haze->written[blur][slot]);
        haze->written[blur][slot] |= chunks;
        rows.colors[i] = row->colors;
        rows.haze[i] = row->haze[blur];
    }
    return rows;
}

static inline uint64_t with_neighbors(const haze_rows *haze, uint64_t chunks) {
    return (chunks << 1 | chunks | chunks >> 1) & (((uint64_t)1 << haze->chunk_count) - 1);
}

static inline bool has_gas_at_edge(const ash_pixel *colors) {
    uint32_t gas = 0;
    for (int i = 0; i < EDGE_WIDTH; i++) gas |= colors[i] & PIXEL_MATTER ? 0 : colors[i];
    return gas;
}

// `gas` has a bit for each chunk of the row that may have any.
static inline void start_haze(haze_rows *haze, int y, uint64_t gas) {
    const int slot = slot_of(y);
    haze->quiet_rows = gas ? 0 : haze->quiet_rows + 1;
    uint64_t reached = gas;
    for (uint64_t rest = with_neighbors(haze, gas) & ~gas; rest;) {
        const int chunk = take_lowest_bit(&rest);
        const ash_pixel *colors = haze->scratch->ring[slot].colors + chunk * CHUNK_WIDTH;
        if ((chunk > 0 && has_gas_at_edge(colors - EDGE_WIDTH)) ||
            (chunk < haze->chunk_count - 1 && has_gas_at_edge(colors + CHUNK_WIDTH)))
            reached |= (uint64_t)1 << chunk;
    }
    ash_ring_row *const row = &haze->scratch->ring[slot];
    haze->hazy[NARROW][slot] = haze->written[NARROW][slot] = reached;
    while (reached) {
        const pixel_span span = take_span(haze, &reached);
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(row->haze[NARROW] + i, blur_across(row->colors + i));
    }
}

static inline void spread_across(const haze_rows *haze, int slot, const ash_pixel *thin) {
    ash_ring_row *const row = &haze->scratch->ring[slot];
    haze_window shifted_rows;
#pragma GCC unroll 7
    for (int i = 0; i < HAZE_ROWS; i++) {
        shifted_rows.colors[i] = row->colors + i;
        shifted_rows.haze[i] = thin + i;
    }
    for (uint64_t rest = haze->hazy[WIDE][slot]; rest;) {
        const pixel_span span = take_span(haze, &rest);
        // Averages round up, so one is taken off, or a stray cell would show as a square.
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(row->haze[WIDE] + i,
                      vec_sub_saturated(spread(&shifted_rows, i - HAZE_REACH), vec_splat(1)));
    }
}

// Moves the bright part of some chunks of a row out of `thin`.
static inline void take_bright(const haze_rows *haze, uint64_t chunks, ash_pixel *thin,
                               ash_pixel *to) {
    while (chunks) {
        const pixel_span span = take_span(haze, &chunks);
        for (int i = span.start; i < span.end; i += VEC_WORDS) {
            const vec whole = vec_load(thin + i), bright = bright_part(whole);
            vec_store(to + i, bright);
            vec_store(thin + i, vec_sub_saturated(whole, bright));
        }
    }
}

// Finishes the narrow blur, and begins the wide one on the thin part. Short loops are faster here
// than one long chain of steps that wait for each other.
static __attribute__((noinline)) void split_haze(haze_rows *haze, int y) {
    const int slot = slot_of(y);
    const uint64_t hazy = haze->quiet_rows < HAZE_ROWS ? filled_near(haze->hazy[NARROW], y) : 0;
    const uint64_t in_tile = ((uint64_t)1 << (haze->chunk_count - 1)) - 2;
    haze->hazy[WIDE][slot] = haze->written[WIDE][slot] = hazy & in_tile;
    haze->has_bright[slot] = false;
    if (!hazy) return;
    ash_pixel *const thin = haze->scratch->spare;
    clear_chunks(thin, with_neighbors(haze, hazy) & ~hazy);
    const haze_window rows = window_at(haze, NARROW, y, hazy);
    vec peak = {0};
    for (uint64_t rest = hazy; rest;) {
        const pixel_span span = take_span(haze, &rest);
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(thin + i, blur_down(&rows, i));
        for (int i = span.start; i < span.end; i += VEC_WORDS) {
            const vec whole = thicken_narrow(vec_load(thin + i));
            peak = vec_max(peak, whole);
            vec_store(thin + i, whole);
        }
    }
    haze->has_bright[slot] = any_bright(peak);
    if (haze->has_bright[slot]) take_bright(haze, hazy, thin, haze->scratch->ring[slot].bright);
    spread_across(haze, slot, thin);
}

// Puts the haze in the row's colors.
static __attribute__((noinline)) void finish_haze(haze_rows *haze, int y) {
    const uint64_t hazy = haze->quiet_rows < 2 * HAZE_ROWS ? filled_near(haze->hazy[WIDE], y) : 0;
    if (!hazy) return;
    const int slot = slot_of(y);
    ash_ring_row *const row = &haze->scratch->ring[slot];
    ash_pixel *const thin = haze->scratch->spare;
    const bool has_bright = haze->has_bright[slot];
    if (has_bright) clear_chunks(row->bright, hazy & ~haze->hazy[WIDE][slot]);
    const haze_window rows = window_at(haze, WIDE, y, hazy);
    for (uint64_t rest = hazy; rest;) {
        const pixel_span span = take_span(haze, &rest);
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(thin + i, spread(&rows, i));
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(thin + i, thicken_wide(vec_load(thin + i)));
        for (int i = span.start; i < span.end; i += VEC_WORDS) {
            vec whole = vec_load(thin + i);
            if (has_bright) whole = lay_over(vec_load(row->bright + i), whole);
            vec_store(row->colors + i, add_haze(vec_load(row->colors + i), whole));
        }
    }
}
