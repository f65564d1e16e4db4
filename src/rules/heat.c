// Conduction, a chunk at a time: first along the rows, and then between them. Each of the two steps
// reads only temperatures from before that step, so heat spreads alike in all directions.
//
// A temperature has two bytes in two planes. Seen as lanes of 16 bits, a vector of each plane gives
// the temperatures of the even cells and of the odd ones with no shuffle.
#include "rules/heat.h"

#include "base/vec_wide.h"
#include "rules/lanes.h"

enum {
    ROWS = CHUNK_HEIGHT + 2, // Row 0 is the last of the band above, and the band's own start at 1.
};

typedef int16_t ivec16 __attribute__((vector_size(VEC_LANES)));

typedef struct levels {
    ivec16 even, odd;
} levels;

// The planes point at column 0 of row 0.
typedef struct heat_band {
    const ash_heat_group *groups;
    uint8_t *low, *high;
    const uint8_t *material, *material_high; // The second is NULL if it is not in use.
    const uint8_t *rank, *tag, *side_walls;
    ptrdiff_t stride;
    uint32_t own_rows, rows; // A bit for each: the band's, and those with the ones it trades with.
    uint32_t settling_rows;  // Their cells that are near room temperature get there on this tick.
    int16_t rounding[ROWS];
} heat_band;

// A chunk's new temperatures. They are stored only after the next chunk has read the old ones.
typedef struct heat_chunk {
    levels heat[ROWS][CHUNK_VECTORS];
    uint32_t rows; // A bit for each row of `heat` that is filled in.
    int x;
    bool flowing;
} heat_chunk;

// A chunk's row of conduction, with the cell on each side of it.
typedef struct conduction_row {
    uint8_t before[VEC_LANES], cells[CHUNK_WIDTH], after[VEC_LANES];
} conduction_row;

#define EACH_ROW(row, rows)                                                                        \
    for (uint32_t(row), left_ = (rows); left_ && ((row) = (uint32_t)__builtin_ctz(left_), true);   \
         left_ &= left_ - 1)

ASH_INLINE levels join_bytes(vec low, vec high) {
    return (levels){(ivec16)(((uvec16)low & 0xFF) | (uvec16)high << 8),
                    (ivec16)((uvec16)low >> 8 | ((uvec16)high & 0xFF00))};
}

ASH_INLINE vec low_bytes(levels heat) {
    return (vec)(((uvec16)heat.even & 0xFF) | (uvec16)heat.odd << 8);
}

ASH_INLINE vec high_bytes(levels heat) {
    return (vec)((uvec16)heat.even >> 8 | ((uvec16)heat.odd & 0xFF00));
}

ASH_INLINE levels load_levels(const heat_band *band, ptrdiff_t at) {
    return join_bytes(vec_load(band->low + at), vec_load(band->high + at));
}

ASH_INLINE ptrdiff_t index_of(const heat_band *band, uint32_t row, int x) {
    return (ptrdiff_t)row * band->stride + x;
}

ASH_INLINE int material_at(const heat_band *band, ptrdiff_t at) {
    return band->material[at] | (band->material_high ? band->material_high[at] << 8 : 0);
}

ASH_INLINE uint8_t conduction_at(const heat_band *band, ptrdiff_t at) {
    const int material = material_at(band, at);
    return band->groups[material / HEAT_GROUP].conducts[material % HEAT_GROUP];
}

// The cells of a chunk's row whose materials are near enough in the table for one lookup.
typedef struct lookup {
    const ash_heat_group *group;
    int first; // In the group.
    mask lanes[CHUNK_VECTORS];
    vec indices[CHUNK_VECTORS];
} lookup;

// Takes one lookup's cells from those that are `left`. A row needs few.
ASH_INLINE lookup take_lookup(const heat_band *band, ptrdiff_t at, uint64_t *left) {
    const int first = material_at(band, at + __builtin_ctzll(*left)) & -VEC_TABLE;
    lookup taken = {.group = &band->groups[first / HEAT_GROUP], .first = first % HEAT_GROUP};
    EACH_VECTOR(lane) {
        const vec materials = vec_load(band->material + at + lane);
        mask same = vec_is(materials & -VEC_TABLE, first);
        if (band->material_high)
            same &= vec_is(vec_load(band->material_high + at + lane), first >> 8);
        *left &= ~(mask_bits(same) << lane);
        taken.lanes[lane / VEC_LANES] = same;
        taken.indices[lane / VEC_LANES] = materials & (VEC_TABLE - 1);
    }
    return taken;
}

// Zero for the cells that the lookup does not cover.
ASH_INLINE vec look_up(const lookup *taken, const uint8_t *table, int lane) {
    return vec_keep(taken->lanes[lane / VEC_LANES],
                    vec_look_up(table + taken->first, taken->indices[lane / VEC_LANES]));
}

// Nothing conducts beyond a closed side of the world.
ASH_INLINE void find_conduction(const heat_band *band, uint32_t row, int x, conduction_row *to) {
    const ptrdiff_t at = index_of(band, row, x);
    vec found[CHUNK_VECTORS] = {{0}};
    for (uint64_t left = UINT64_MAX; left;) {
        const lookup taken = take_lookup(band, at, &left);
        EACH_VECTOR(lane) found[lane / VEC_LANES] |= look_up(&taken, taken.group->conducts, lane);
    }
    const uint8_t *const walls = band->side_walls + x;
    EACH_VECTOR(lane)
        vec_store(to->cells + lane,
                  vec_keep(vec_is(vec_load(walls + lane), 0), found[lane / VEC_LANES]));
    to->before[VEC_LANES - 1] = walls[-1] ? 0 : conduction_at(band, at - 1);
    to->after[0] = walls[CHUNK_WIDTH] ? 0 : conduction_at(band, at + CHUNK_WIDTH);
}

// Conduction in 65,536ths.
ASH_INLINE uvec16 even_shares(vec conducts) {
    return ((uvec16)conducts & 0xFF) << (16 - CONDUCTION_SHIFT);
}

ASH_INLINE uvec16 odd_shares(vec conducts) {
    return (uvec16)conducts >> 8 << (16 - CONDUCTION_SHIFT);
}

// A row of another band has already traded heat with its other neighbor on this tick, which makes
// the difference across the border 1 + share times as large. This is share / (1 + share).
ASH_INLINE uvec16 border_shares(uvec16 share) {
    uvec16 less = share;
    for (int term = 0; term < 4; term++) less = share - vec16_multiply_high(share, less);
    return less;
}

// The heat that crosses a side. `flowing` gains the lanes in which it is not 0 on every roll.
ASH_INLINE ivec16 flow(ivec16 from, ivec16 to, uvec16 share, int16_t rounding, uvec16 *flowing) {
    const ivec16 difference = from - to;
    share &= (uvec16)((uvec16)(difference + 1) > 2);
    *flowing |= share;
    const uvec16 whole =
        vec16_multiply_high((uvec16)difference, share) - (share & (uvec16)(difference >> 15));
    const ivec16 fraction = (ivec16)((uvec16)difference * share ^ 0x8000);
    return (ivec16)whole - (fraction > rounding);
}

ASH_INLINE levels without_air(const heat_band *band, ptrdiff_t at, levels heat) {
    const uvec16 rank = (uvec16)vec_load(band->rank + at);
    return (levels){heat.even & ((rank & 0xFF) != 0), heat.odd & (rank > 0xFF)};
}

ASH_INLINE levels conduct_along(const heat_band *band, ptrdiff_t at, const uint8_t *conducts,
                                int16_t rounding, uvec16 *flowing) {
    const vec leftwards = vec_min(vec_load(conducts - 1), vec_load(conducts));
    const vec rightwards = vec_min(vec_load(conducts), vec_load(conducts + 1));
    const levels own = load_levels(band, at);
    const ivec16 left = load_levels(band, at - 1).even, right = load_levels(band, at + 1).odd;
    const ivec16 in = flow(left, own.even, even_shares(leftwards), rounding, flowing);
    const ivec16 within = flow(own.even, own.odd, even_shares(rightwards), rounding, flowing);
    const ivec16 out = flow(own.odd, right, odd_shares(rightwards), rounding, flowing);
    return without_air(band, at, (levels){own.even + in - within, own.odd + within - out});
}

// The heat that goes from one vector of a row to the row below.
ASH_INLINE levels flow_down(const heat_band *band, const heat_chunk *chunk,
                            const conduction_row *conducts, uint32_t row, int lane,
                            uvec16 *flowing) {
    const vec poorer =
        vec_min(vec_load(conducts[row].cells + lane), vec_load(conducts[row + 1].cells + lane));
    uvec16 even = even_shares(poorer), odd = odd_shares(poorer);
    if ((band->own_rows >> row & 3) != 3) even = border_shares(even), odd = border_shares(odd);
    const levels own = chunk->heat[row][lane / VEC_LANES];
    const levels below = chunk->heat[row + 1][lane / VEC_LANES];
    return (levels){flow(own.even, below.even, even, band->rounding[row], flowing),
                    flow(own.odd, below.odd, odd, band->rounding[row], flowing)};
}

ASH_INLINE ivec16 settle(ivec16 heat, bool now, uvec16 *flowing) {
    const ivec16 near_room = heat & ((uvec16)(heat + NEAR_ROOM) <= 2 * NEAR_ROOM);
    *flowing |= (uvec16)near_room;
    return now ? heat - near_room : heat;
}

ASH_INLINE void conduct_between(const heat_band *band, heat_chunk *chunk,
                                const conduction_row *conducts, uvec16 *flowing) {
    levels from_above[CHUNK_VECTORS] = {{{0}, {0}}};
    EACH_ROW(row, chunk->rows) {
        const bool has_next = chunk->rows >> row & 2, settles = band->settling_rows >> row & 1;
        EACH_VECTOR(lane) {
            levels *const heat = &chunk->heat[row][lane / VEC_LANES];
            const levels in = from_above[lane / VEC_LANES];
            const levels out = has_next ? flow_down(band, chunk, conducts, row, lane, flowing)
                                        : (levels){{0}, {0}};
            const levels sum = without_air(
                band, index_of(band, row, chunk->x + lane),
                (levels){heat->even + in.even - out.even, heat->odd + in.odd - out.odd});
            *heat = (levels){settle(sum.even, settles, flowing), settle(sum.odd, settles, flowing)};
            from_above[lane / VEC_LANES] = out;
        }
    }
}

// The rows in which a cell, or one that it trades heat with, is not at room temperature.
ASH_INLINE uint32_t find_active_rows(const heat_band *band, int x) {
    uint32_t rows = 0;
    EACH_ROW(row, band->rows) {
        const uint8_t *low = band->low + index_of(band, row, x);
        const uint8_t *high = band->high + index_of(band, row, x);
        vec any = {0};
        EACH_VECTOR(lane) any |= vec_load(low + lane) | vec_load(high + lane);
        const bool beside = low[-1] | high[-1] | low[CHUNK_WIDTH] | high[CHUNK_WIDTH];
        rows |= (uint32_t)(!vec_is_zero(any) | beside) << row;
    }
    return (rows | rows << 1 | rows >> 1) & band->rows;
}

ASH_INLINE void conduct(const heat_band *band, int x, heat_chunk *chunk) {
    conduction_row conducts[ROWS];
    uvec16 flowing = {0};
    chunk->x = x;
    chunk->rows = find_active_rows(band, x);
    EACH_ROW(row, chunk->rows) find_conduction(band, row, x, &conducts[row]);
    EACH_ROW(row, chunk->rows) {
        const ptrdiff_t at = index_of(band, row, x);
        const uint8_t *const cells = (uint8_t *)&conducts[row] + offsetof(conduction_row, cells);
        __builtin_prefetch(band->low + at + (ptrdiff_t)2 * CHUNK_WIDTH);
        __builtin_prefetch(band->high + at + (ptrdiff_t)2 * CHUNK_WIDTH);
        EACH_VECTOR(lane)
            chunk->heat[row][lane / VEC_LANES] =
                band->own_rows >> row & 1
                    ? conduct_along(band, at + lane, cells + lane, band->rounding[row], &flowing)
                    : load_levels(band, at + lane);
    }
    conduct_between(band, chunk, conducts, &flowing);
    chunk->flowing = !vec_is_zero((vec)flowing);
}

// The cells that are too hot or too cold to stay as they are. What is alight is left to burn.
ASH_INLINE uint64_t find_past_limits(const heat_band *band, ptrdiff_t at, const levels *heats) {
    vec lows[CHUNK_VECTORS][2] = {{{0}}}, highs[CHUNK_VECTORS][2] = {{{0}}};
    for (uint64_t left = UINT64_MAX; left;) {
        const lookup taken = take_lookup(band, at, &left);
        EACH_VECTOR(lane) {
            for (int byte = 0; byte < 2; byte++) {
                lows[lane / VEC_LANES][byte] |= look_up(&taken, taken.group->low[byte], lane);
                highs[lane / VEC_LANES][byte] |= look_up(&taken, taken.group->high[byte], lane);
            }
        }
    }
    uint64_t found = 0;
    EACH_VECTOR(lane) {
        const int i = lane / VEC_LANES;
        const levels heat = heats[i], low = join_bytes(lows[i][0], lows[i][1]),
                     high = join_bytes(highs[i][0], highs[i][1]);
        const levels past = {(heat.even < low.even) | (heat.even > high.even),
                             (heat.odd < low.odd) | (heat.odd > high.odd)};
        found |= mask_bits(vec_under(low_bytes(past) & ~vec_load(band->tag + at + lane), 0))
                 << lane;
    }
    return found;
}

// Stores a chunk, and queues its cells that are past a limit. While heat flows, odd and even bands
// take turns to look for those.
ASH_INLINE void finish(ash_sweep *sweep, const heat_band *band, const heat_chunk *chunk,
                       ash_queue *past_limits) {
    EACH_ROW(row, chunk->flowing ? chunk->rows : 0) {
        const ptrdiff_t at = index_of(band, row, chunk->x);
        EACH_VECTOR(lane) {
            vec_store(band->low + at + lane, low_bytes(chunk->heat[row][lane / VEC_LANES]));
            vec_store(band->high + at + lane, high_bytes(chunk->heat[row][lane / VEC_LANES]));
        }
    }
    sweep_mark_dirty_if(sweep, chunk->x, chunk->flowing);
    if (chunk->flowing && (sweep->band + sweep->rules->tick) % 2) return;
    EACH_ROW(row, chunk->rows & band->own_rows)
    queue_add(past_limits, find_past_limits(band, index_of(band, row, chunk->x), chunk->heat[row]),
              (int)(row - 1) * PLACE_ROW + chunk->x);
}

// Of two bands that touch, the one that is swept later trades heat across their border.
ASH_INLINE heat_band heat_band_of(const ash_sweep *sweep) {
    const ash_grid *grid = sweep->grid;
    const ptrdiff_t start = sweep->origin - grid->stride;
    const bool is_later = (sweep->band & 1) != first_swept_parity(sweep->rules);
    const bool above = sweep->top > 0 ? is_later : grid->open;
    const bool below = sweep->top + sweep->row_count < grid->height ? is_later : grid->open;
    const uint32_t own_rows = ((1u << sweep->row_count) - 1) << 1;
    heat_band band = {
        .groups = sweep->rules->heat_groups,
        .low = grid->plane[PLANE_HEAT_LOW] + start,
        .high = grid->plane[PLANE_HEAT_HIGH] + start,
        .material = grid->plane[PLANE_MATERIAL] + start,
        .material_high =
            grid_uses(grid, PLANE_MATERIAL_HIGH) ? grid->plane[PLANE_MATERIAL_HIGH] + start : NULL,
        .rank = grid->plane[PLANE_RANK] + start,
        .tag = grid->plane[PLANE_TAG] + start,
        .side_walls = grid->side_walls,
        .stride = grid->stride,
        .own_rows = own_rows,
        .rows = own_rows | above | (uint32_t)below << (sweep->row_count + 1),
    };
    ash_rng rng = {sweep_key(sweep, FOR_CONDUCTION)};
    for (int row = 0; row < ROWS; row++) {
        band.rounding[row] = (int16_t)rng_next(&rng);
        band.settling_rows |= (uint32_t)!rng_below(&rng, NEAR_ROOM_TICKS) << row;
    }
    return band;
}

void ASH_KERNEL(ash_conduct)(ash_sweep *sweep) {
    const heat_band band = heat_band_of(sweep);
    ash_queue_word *spare = sweep->scratch->words;
    ash_queue past_limits = queue_make(&spare, CHUNK_HEIGHT * sweep->column_count);
    heat_chunk chunks[2];
    for (int i = 0; i <= sweep->column_count; i++) {
        if (i < sweep->column_count)
            conduct(&band, sweep->columns[i] * CHUNK_WIDTH, &chunks[i % 2]);
        if (i > 0) finish(sweep, &band, &chunks[(i - 1) % 2], &past_limits);
    }
    if (queue_has_any(past_limits)) ash_heat_cells(sweep, past_limits);
}
