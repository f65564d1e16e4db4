// Takes a tile's rows through the two blurs of haze.h. For kernel files only.
//
// Each stage works one row of nodes behind the one before, in ring buffers. Chunks with no gas near
// them are passed over. Rows of nodes are named by the y of their cells, which is even.
#pragma once

#include "base/vec_wide.h"
#include "paint/cell_run.h"
#include "paint/haze.h"

enum { EDGE_WIDTH = 8 }; // Gas that is further inside its chunk does not reach the next.
enum { CHUNK_NODES = CHUNK_WIDTH / 2 };

// The gas that each node has gathered, and the two parts of it after the narrow blur. The thin part
// has had the wide blur across, but not yet down.
typedef enum haze_stage { GATHERED, THIN, BRIGHT, STAGE_COUNT } haze_stage;

// Each set of bits has one for each chunk. A row of haze is zero in all the other chunks.
typedef struct haze_rows {
    ash_tile_scratch *scratch;
    pixel_span nodes; // Those that matter to the tile.
    uint64_t chunks;  // Those that have any of them.
    uint64_t gas[RING_ROWS];
    uint64_t hazy[STAGE_COUNT][HAZE_ROWS], linked[HAZE_ROWS];
    uint64_t finished; // Where the scratch's `last_haze` has any. The rest of that is not cleared.
} haze_rows;

// A row's slot in the ring buffers. The first rows may be above the world.
static inline int slot_of(int y) {
    return y & (RING_ROWS - 1);
}

static inline ash_pixel *colors_of(ash_tile_scratch *scratch, int y) {
    return scratch->ring[slot_of(y)].colors;
}

static inline ash_haze_row *nodes_of(const haze_rows *haze, int y) {
    return &haze->scratch->haze[slot_of(y) / 2];
}

// Takes the nodes of the first run of neighboring chunks.
static inline pixel_span take_span(const haze_rows *haze, uint64_t *chunks) {
    const uint64_t after = *chunks + (*chunks & -*chunks);
    const int first = __builtin_ctzll(*chunks), end = __builtin_ctzll(after);
    *chunks &= after;
    return (pixel_span){max_int(first * CHUNK_NODES, haze->nodes.start),
                        min_int(end * CHUNK_NODES, haze->nodes.end)};
}

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is declared.
#define EACH_NODE_RUN(i, haze, chunks)                                                             \
    for (uint64_t rest_ = (chunks); rest_;)                                                        \
        for (pixel_span span_ = take_span(haze, &rest_); span_.end; span_.end = 0)                 \
            for (int i = span_.start; i < span_.end; i += VEC_WORDS)
// NOLINTEND(bugprone-macro-parentheses)

// Clears what a row had outside the chunks that are about to be written.
static void reuse_row(ash_pixel *row, uint64_t *filled, uint64_t chunks) {
    for (uint64_t stale = *filled & ~chunks; stale;) {
        ash_pixel *const start = row + take_lowest_bit(&stale) * CHUNK_NODES;
        for (int i = 0; i < CHUNK_NODES; i += VEC_WORDS) vec_store(start + i, (vec){0});
    }
    *filled = chunks;
}

static inline ash_pixel *start_stage(haze_rows *haze, haze_stage stage, int y, uint64_t chunks) {
    ash_pixel *const row = nodes_of(haze, y)->stages[stage];
    reuse_row(row, &haze->hazy[stage][slot_of(y) / 2], chunks);
    return row;
}

// The chunks that have haze in a row of nodes, or in the one above or below.
static inline uint64_t hazy_near(const haze_rows *haze, haze_stage stage, int y) {
    const uint64_t *hazy = haze->hazy[stage];
    return hazy[slot_of(y - 2) / 2] | hazy[slot_of(y) / 2] | hazy[slot_of(y + 2) / 2];
}

// `cells` are those that are colored. At first, any chunk may have the haze of an earlier tile.
static void start_haze_rows(haze_rows *haze, ash_tile_scratch *scratch, pixel_span cells) {
    const uint64_t chunks =
        ((uint64_t)2 << (cells.end - 1) / CHUNK_WIDTH) - ((uint64_t)1 << cells.start / CHUNK_WIDTH);
    const int spare = CHUNK_NODES / 2; // The blurs write a zero just outside the nodes.
    *haze = (haze_rows){
        .scratch = scratch,
        .nodes = {max_int(cells.start / 2, spare), min_int(cells.end / 2, HAZE_PITCH - spare)},
        .chunks = chunks};
    for (int i = 0; i < STAGE_COUNT * HAZE_ROWS; i++)
        haze->hazy[i / HAZE_ROWS][i % HAZE_ROWS] = chunks;
}

static inline bool has_gas_at_edge(const ash_pixel *colors) {
    uint32_t gas = 0;
    for (int i = 0; i < EDGE_WIDTH; i++) gas |= colors[i] & PIXEL_MATTER ? 0 : colors[i];
    return gas;
}

// Takes each row once it has its colors. `gas` has a bit for each chunk that may have any.
static inline void note_gas(haze_rows *haze, int y, uint64_t gas) {
    uint64_t reached = gas;
    for (uint64_t rest = (gas << 1 | gas >> 1) & haze->chunks & ~gas; rest;) {
        const int chunk = take_lowest_bit(&rest);
        const ash_pixel *colors = colors_of(haze->scratch, y) + chunk * CHUNK_WIDTH;
        if ((gas << 1 >> chunk & 1 && has_gas_at_edge(colors - EDGE_WIDTH)) ||
            (gas >> 1 >> chunk & 1 && has_gas_at_edge(colors + CHUNK_WIDTH)))
            reached |= (uint64_t)1 << chunk;
    }
    haze->gas[slot_of(y)] = reached;
}

// Returns a row of nodes, with its links known in these chunks.
ROW_PASS const ash_haze_row *link_nodes(haze_rows *haze, int y, uint64_t chunks) {
    ash_haze_row *const row = nodes_of(haze, y);
    uint64_t *const linked = &haze->linked[slot_of(y) / 2];
    const ash_pixel *own = colors_of(haze->scratch, y), *above = colors_of(haze->scratch, y - 1),
                    *top = colors_of(haze->scratch, y - 2);
    EACH_NODE_RUN(i, haze, chunks & ~*linked) {
        vec nodes[2], right[2], up[2];
        for (int half = 0; half < 2; half++) {
            const int x = 2 * i + half * VEC_WORDS;
            nodes[half] = vec_load(own + x);
            right[half] = vec_load(own + x + 1) | vec_load(own + x + 2);
            up[half] = vec_load(above + x) | vec_load(top + x);
        }
        const vec node = vec32_evens(nodes[0], nodes[1]);
        vec_store(row->matter + i, matter_in(node));
        vec_store(row->right + i, matter_in(node | vec32_evens(right[0], right[1])));
        vec_store(row->up + i, matter_in(node | vec32_evens(up[0], up[1])));
    }
    *linked |= chunks;
    return row;
}

static void gather_gas(haze_rows *haze, int y) {
    const uint64_t chunks =
        haze->gas[slot_of(y - 1)] | haze->gas[slot_of(y)] | haze->gas[slot_of(y + 1)];
    ash_pixel *const to = start_stage(haze, GATHERED, y, chunks);
    ash_pixel *const sums = haze->scratch->spare;
    haze->linked[slot_of(y) / 2] = 0;
    const ash_pixel *own = colors_of(haze->scratch, y), *above = colors_of(haze->scratch, y - 1),
                    *below = colors_of(haze->scratch, y + 1);
    for (uint64_t rest = chunks; rest;) {
        const pixel_span span = take_span(haze, &rest);
        sums[2 * span.start - 1] = 0;
        for (int x = 2 * span.start; x < 2 * span.end; x += VEC_WORDS) {
            const vec ends = vec_average(gas_at(above + x), gas_at(below + x));
            const vec middle = vec_in_register(vec_load(own + x));
            vec_store(sums + x, unless(matter_in(middle), vec_average(ends, middle)));
        }
        for (int i = span.start; i < span.end; i += VEC_WORDS)
            vec_store(to + i,
                      vec32_evens(blur_row(sums + 2 * i), blur_row(sums + 2 * i + VEC_WORDS)));
    }
}

ASH_INLINE void spread_across(const haze_rows *haze, uint64_t chunks, const uint32_t *links,
                              ash_pixel *from, ash_pixel *to) {
    while (chunks) {
        const pixel_span span = take_span(haze, &chunks);
        from[span.start - 1] = from[span.end] = 0;
        for (int i = span.start; i < span.end; i += VEC_WORDS) {
            const vec own = vec_load(from + i);
            vec_store(to + i, blend(linked_haze(links + i - 1, from + i - 1, own), own,
                                    linked_haze(links + i, from + i + 1, own)));
        }
    }
}

// Finishes the narrow blur, which goes further up and down so that flames are tall, and begins the
// wide one on the thin part. Short loops are faster here than one long chain of steps.
ROW_PASS void split_haze(haze_rows *haze, int y) {
    const uint64_t chunks = hazy_near(haze, GATHERED, y);
    ash_pixel *const to = start_stage(haze, THIN, y, chunks), *const tall = haze->scratch->spare;
    const ash_haze_row *row = link_nodes(haze, y, chunks), *next = link_nodes(haze, y + 2, chunks);
    const ash_pixel *above = nodes_of(haze, y - 2)->stages[GATHERED];
    vec peak = {0};
    EACH_NODE_RUN(i, haze, chunks) {
        const vec own = unless(vec_load(row->matter + i), vec_load(row->stages[GATHERED] + i));
        const vec whole = thicken_narrow(
            blend(unless(vec_load(row->up + i), vec_load(above + i)), own,
                  unless(vec_load(next->up + i), vec_load(next->stages[GATHERED] + i))));
        peak = vec_max(peak, whole);
        vec_store(tall + i, whole);
    }
    ash_pixel *const thin = tall + HAZE_PITCH;
    spread_across(haze, chunks, row->right, tall, thin);
    const uint64_t bright_chunks = any_bright(peak) ? chunks : 0;
    ash_pixel *const bright = start_stage(haze, BRIGHT, y, bright_chunks);
    EACH_NODE_RUN(i, haze, bright_chunks) {
        // From the tall haze alone, flames would be striped.
        const vec whole = vec_load(thin + i);
        const vec part = bright_part(vec_average(vec_load(tall + i), whole));
        vec_store(bright + i, part);
        vec_store(thin + i, vec_sub_saturated(whole, part));
    }
    spread_across(haze, chunks, row->right, thin, to);
}

// Finishes the wide blur, and puts the bright part back. A node in matter gets PIXEL_MATTER alone.
ROW_PASS void join_haze(haze_rows *haze, int y, uint64_t chunks) {
    const ash_haze_row *row = link_nodes(haze, y, chunks), *next = link_nodes(haze, y + 2, chunks);
    const ash_pixel *above = nodes_of(haze, y - 2)->stages[THIN];
    ash_pixel *const to = haze->scratch->spare;
    const bool has_bright = haze->hazy[BRIGHT][slot_of(y) / 2];
    EACH_NODE_RUN(i, haze, chunks) {
        const vec own = vec_load(row->stages[THIN] + i);
        vec whole = thicken_wide(blend(linked_haze(row->up + i, above + i, own), own,
                                       linked_haze(next->up + i, next->stages[THIN] + i, own)));
        if (has_bright) whole = lay_over(vec_load(row->stages[BRIGHT] + i), whole);
        const vec flag = splat_pixel(PIXEL_MATTER);
        vec_store(to + i, vec32_select(vec_load(row->matter + i), flag, whole & ~flag));
    }
}

// Gives the haze of a row of nodes to its cells, and to those of the row above.
ROW_PASS void finish_haze(haze_rows *haze, int y) {
    const uint64_t hazy = hazy_near(haze, THIN, y), fresh = hazy & ~haze->finished;
    const uint64_t chunks = hazy | haze->finished;
    haze->finished = hazy;
    if (!chunks) return;
    join_haze(haze, y, chunks);
    ash_pixel *const nodes = haze->scratch->spare, *const last = haze->scratch->last_haze;
    ash_pixel *const colors = colors_of(haze->scratch, y);
    ash_pixel *const above = colors_of(haze->scratch, y - 1);
    const ash_pixel *top = colors_of(haze->scratch, y - 2);
    const vec flag = splat_pixel(PIXEL_MATTER);
    EACH_NODE_RUN(i, haze, fresh) {
        for (int x = 2 * i; x < 2 * (i + VEC_WORDS); x += VEC_WORDS)
            vec_store(last + x, vec_load(top + x) & flag);
    }
    for (uint64_t rest = chunks; rest;) {
        const pixel_span span = take_span(haze, &rest);
        nodes[span.end] = 0;
        for (int i = span.start; i < span.end; i += VEC_WORDS) {
            const vec own = vec_load(nodes + i), next = vec_load(nodes + i + 1);
            vec cells[2];
            vec32_interleave(own, haze_between(own, next), cells);
            for (int half = 0; half < 2; half++) {
                const int x = 2 * i + half * VEC_WORDS;
                const vec here = vec_in_register(vec_load(colors + x));
                const vec over = vec_in_register(vec_load(above + x));
                const vec lower = vec32_select(matter_in(here), flag, cells[half] & ~flag);
                vec_store(above + x, add_haze(over, haze_between(vec_load(last + x), lower)));
                vec_store(colors + x, add_haze(here, cells[half]));
                vec_store(last + x, lower);
            }
        }
    }
}

// Takes each odd row after note_gas. Then the rows up to HAZE_REACH - 1 above it have their haze.
static void blur_gas(haze_rows *haze, int y) {
    gather_gas(haze, y - 1);
    split_haze(haze, y - 3);
    finish_haze(haze, y - 5);
}
