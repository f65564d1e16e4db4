// Takes a tile's rows through the two blurs of haze.h. For kernel files only.
//
// Each stage works HAZE_REACH rows behind the one before, in ring buffers. Chunks with no gas near
// them are passed over, and what the buffers hold for those is never read.
#pragma once

#include "paint/haze.h"

enum { EDGE_WIDTH = 8 }; // Gas that is further inside its chunk does not reach the next.

typedef struct haze_rows {
    ash_tile_scratch *scratch;
    int chunk_count;
    int quiet_rows; // Since the last that had gas.
    // For each slot, a bit for each chunk that is filled in.
    uint64_t across[RING_ROWS], split[RING_ROWS];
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

// Of the chunks on each side of the tile, the blurs need only the nearest pixels.
static inline pixel_span take_span(const haze_rows *haze, uint64_t *chunks) {
    const int start = take_lowest_bit(chunks) * CHUNK_WIDTH;
    return (pixel_span){
        max_int(start, CHUNK_WIDTH - VEC_WORDS),
        min_int(start + CHUNK_WIDTH, (haze->chunk_count - 1) * CHUNK_WIDTH + VEC_WORDS)};
}

static inline const ash_pixel *row_or_none(const ash_pixel *row, uint64_t chunks, pixel_span span) {
    static const ash_pixel none[TILE_PITCH];
    return chunks >> span.start / CHUNK_WIDTH & 1 ? row : none;
}

// The chunks that are filled in, in any of the rows round row y.
static inline uint64_t filled_near(const uint64_t filled[RING_ROWS], int y) {
    uint64_t chunks = 0;
    for (int i = 0, slot = slot_of(y - HAZE_REACH); i < HAZE_ROWS; i++, slot = next_slot(slot))
        chunks |= filled[slot];
    return chunks;
}

ASH_INLINE haze_window window_at(const haze_rows *haze, ash_pixel (*ring)[TILE_PITCH],
                                 const uint64_t filled[RING_ROWS], int y, pixel_span span) {
    haze_window rows;
    for (int i = 0, slot = slot_of(y - HAZE_REACH); i < HAZE_ROWS; i++, slot = next_slot(slot)) {
        rows.colors[i] = haze->scratch->colors[slot];
        rows.haze[i] = row_or_none(ring[slot], filled[slot], span);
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
        const ash_pixel *colors = haze->scratch->colors[slot] + chunk * CHUNK_WIDTH;
        if ((chunk > 0 && has_gas_at_edge(colors - EDGE_WIDTH)) ||
            (chunk < haze->chunk_count - 1 && has_gas_at_edge(colors + CHUNK_WIDTH)))
            reached |= (uint64_t)1 << chunk;
    }
    for (uint64_t rest = haze->across[slot] = reached; rest;) {
        const pixel_span span = take_span(haze, &rest);
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(haze->scratch->across[slot] + i,
                      blur_across(haze->scratch->colors[slot] + i));
    }
}

static inline void spread_across(const haze_rows *haze, int slot, const ash_pixel *thin) {
    haze_window shifted_rows;
    for (int i = 0; i < HAZE_ROWS; i++) {
        shifted_rows.colors[i] = haze->scratch->colors[slot] + i;
        shifted_rows.haze[i] = thin + i;
    }
    for (uint64_t rest = haze->split[slot]; rest;) {
        const pixel_span span = take_span(haze, &rest);
        // Averages round up, so one is taken off, or a stray cell would show as a square.
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(haze->scratch->thin[slot] + i,
                      vec_sub_saturated(spread(&shifted_rows, i - HAZE_REACH), vec_splat(1)));
    }
}

// Finishes the narrow blur, and begins the wide one on the thin part.
static inline void split_haze(haze_rows *haze, int y) {
    ash_tile_scratch *scratch = haze->scratch;
    const int slot = slot_of(y);
    const uint64_t hazy = haze->quiet_rows < HAZE_ROWS ? filled_near(haze->across, y) : 0;
    ash_pixel *thin = scratch->spare;
    for (uint64_t rest = with_neighbors(haze, hazy) & ~hazy; rest;)
        memset(thin + take_lowest_bit(&rest) * CHUNK_WIDTH, 0, CHUNK_WIDTH * sizeof *thin);
    for (uint64_t rest = hazy; rest;) {
        const pixel_span span = take_span(haze, &rest);
        const haze_window rows = window_at(haze, scratch->across, haze->across, y, span);
        // Two short loops are faster than one long chain of steps that wait for each other.
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(thin + i, blur_down(&rows, i));
        for (int i = span.start; i < span.end; i += VEC_WORDS) {
            const vec whole = thicken_narrow(vec_load(thin + i)), bright = bright_part(whole);
            vec_store(scratch->bright[slot] + i, bright);
            vec_store(thin + i, vec_sub_saturated(whole, bright));
        }
    }
    const uint64_t in_tile = ((uint64_t)1 << (haze->chunk_count - 1)) - 2;
    haze->split[slot] = hazy & in_tile;
    if (hazy) spread_across(haze, slot, thin);
}

// Puts the haze in the row's colors.
static inline void finish_haze(const haze_rows *haze, int y) {
    if (haze->quiet_rows >= 2 * HAZE_ROWS) return;
    ash_tile_scratch *scratch = haze->scratch;
    const int slot = slot_of(y);
    ash_pixel *colors = scratch->colors[slot], *thin = scratch->spare;
    const uint64_t hazy = filled_near(haze->split, y);
    for (uint64_t rest = hazy; rest;) {
        const pixel_span span = take_span(haze, &rest);
        const haze_window rows = window_at(haze, scratch->thin, haze->split, y, span);
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(thin + i, spread(&rows, i));
    }
    for (uint64_t rest = hazy; rest;) {
        const pixel_span span = take_span(haze, &rest);
        const ash_pixel *bright = row_or_none(scratch->bright[slot], haze->split[slot], span);
        for (int i = span.start; i < span.end; i += VEC_WORDS) {
            const vec whole = lay_over(vec_load(bright + i), thicken_wide(vec_load(thin + i)));
            vec_store(colors + i, add_haze(vec_load(colors + i), whole));
        }
    }
}
