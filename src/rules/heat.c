// A heat level has two bytes in two planes. Seen as lanes of 16 bits, a vector of each plane gives
// the levels of the even cells and of the odd ones with no shuffle.
#include "rules/heat.h"

#include "rules/lanes.h"

enum {
    CHUNK_VECTORS = CHUNK_WIDTH / VEC_LANES,
    LUKEWARM = 2 * HEAT_STEPS, // From room temperature. Such a cell soon gets there.
    LUKEWARM_TICKS = 32,
};

typedef int16_t ivec16 __attribute__((vector_size(VEC_LANES)));

typedef struct levels {
    ivec16 even, odd;
} levels;

typedef struct heat_row {
    const ash_substance *substances;
    uint8_t *low, *high;
    const uint8_t *material, *material_high; // The second is NULL if it is not in use.
    const uint8_t *rank, *tag, *fence;
    ptrdiff_t stride;
    bool closed_below;
    int16_t rounding;
    bool settles; // Lukewarm cells go to room temperature on this tick.
} heat_row;

// What one chunk's row is made of. Bytes of a level are apart here too.
typedef struct makeup {
    vec conducts[CHUNK_VECTORS];
    vec least[2][CHUNK_VECTORS], most[2][CHUNK_VECTORS];
} makeup;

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

ASH_INLINE levels load_levels(const heat_row *row, ptrdiff_t at) {
    return join_bytes(vec_load(row->low + at), vec_load(row->high + at));
}

ASH_INLINE bool vec_any(vec v) {
    return mask_any(~vec_is(v, 0));
}

ASH_INLINE const ash_substance *substance_at(const heat_row *row, ptrdiff_t at) {
    return &row->substances[row->material[at] |
                            (row->material_high ? row->material_high[at] << 8 : 0)];
}

// A row holds few materials, so going through those is faster than looking each cell up.
ASH_INLINE void find_makeup(const heat_row *row, ptrdiff_t at, bool with_limits, makeup *found) {
    for (uint64_t rest = UINT64_MAX; rest;) {
        const ptrdiff_t first = at + __builtin_ctzll(rest);
        const ash_substance *substance = substance_at(row, first);
        ASH_UNROLLED
        for (int v = 0; v < CHUNK_VECTORS; v++) {
            const ptrdiff_t part = at + (ptrdiff_t)v * VEC_LANES;
            mask same = vec_is(vec_load(row->material + part), row->material[first]);
            if (row->material_high)
                same &= vec_is(vec_load(row->material_high + part), row->material_high[first]);
            rest &= ~(mask_bits(same) << v * VEC_LANES);
            found->conducts[v] |= vec_keep(same, vec_splat(substance->heat.conducts));
            ASH_UNROLLED
            for (int byte = 0; with_limits && byte < 2; byte++) {
                found->least[byte][v] |= vec_keep(same, vec_splat(substance->heat.low >> 8 * byte));
                found->most[byte][v] |= vec_keep(same, vec_splat(substance->heat.high >> 8 * byte));
            }
        }
    }
}

// Conduction in 65,536ths.
ASH_INLINE uvec16 even_shares(vec conducts) {
    return ((uvec16)conducts & 0xFF) << (16 - CONDUCTION_SHIFT);
}

ASH_INLINE uvec16 odd_shares(vec conducts) {
    return (uvec16)conducts >> 8 << (16 - CONDUCTION_SHIFT);
}

// The heat that crosses a side. `flowing` gains the lanes in which it is not 0 on every roll.
ASH_INLINE ivec16 flow(const heat_row *row, ivec16 from, ivec16 to, uvec16 share, uvec16 *flowing) {
    const ivec16 difference = from - to;
    share &= (uvec16)((uvec16)(difference + 1) > 2);
    *flowing |= share;
    const uvec16 whole =
        vec16_multiply_high((uvec16)difference, share) - (share & (uvec16)(difference >> 15));
    const ivec16 fraction = (ivec16)((uvec16)difference * share ^ 0x8000);
    return (ivec16)whole - (fraction > row->rounding);
}

ASH_INLINE levels without_air(const heat_row *row, ptrdiff_t at, levels heat) {
    const uvec16 rank = (uvec16)vec_load(row->rank + at);
    return (levels){heat.even & ((rank & 0xFF) != 0), heat.odd & (rank > 0xFF)};
}

ASH_INLINE levels conduct_across(const heat_row *row, int x, levels own, const uint8_t *conducts,
                                 uvec16 *flowing) {
    const vec leftwards = vec_min(vec_load(conducts - 1), vec_load(conducts));
    const vec rightwards = vec_min(vec_load(conducts), vec_load(conducts + 1));
    const ivec16 left = load_levels(row, x - 1).even, right = load_levels(row, x + 1).odd;
    const ivec16 within = flow(row, own.even, own.odd, even_shares(rightwards), flowing);
    own = (levels){own.even + flow(row, left, own.even, even_shares(leftwards), flowing) - within,
                   own.odd + within - flow(row, own.odd, right, odd_shares(rightwards), flowing)};
    return without_air(row, x, own);
}

ASH_INLINE levels conduct_down(const heat_row *row, int x, levels own, vec conducts,
                               uvec16 *flowing) {
    const ptrdiff_t at = x + row->stride;
    levels below = load_levels(row, at);
    uvec16 any = {0};
    const ivec16 even = flow(row, own.even, below.even, even_shares(conducts), &any);
    const ivec16 odd = flow(row, own.odd, below.odd, odd_shares(conducts), &any);
    if (!vec_any((vec)any)) return own;
    *flowing |= any;
    below = without_air(row, at, (levels){below.even + even, below.odd + odd});
    vec_store(row->low + at, low_bytes(below));
    vec_store(row->high + at, high_bytes(below));
    return without_air(row, x, (levels){own.even - even, own.odd - odd});
}

ASH_INLINE ivec16 settle(const heat_row *row, ivec16 heat, uvec16 *flowing) {
    const ivec16 lukewarm = heat & ((uvec16)(heat + LUKEWARM) <= 2 * LUKEWARM);
    *flowing |= (uvec16)lukewarm;
    return row->settles ? heat - lukewarm : heat;
}

// What is alight is left to burn.
ASH_INLINE mask lanes_past_limits(const heat_row *row, int x, levels heat, const makeup *own,
                                  int v) {
    const levels least = join_bytes(own->least[0][v], own->least[1][v]);
    const levels most = join_bytes(own->most[0][v], own->most[1][v]);
    const levels past = {(heat.even < least.even) | (heat.even > most.even),
                         (heat.odd < least.odd) | (heat.odd > most.odd)};
    return vec_under(low_bytes(past) & ~vec_load(row->tag + x), 0);
}

// A chunk's new row. It is stored only after the next chunk has read the old one.
typedef struct outcome {
    vec low[CHUNK_VECTORS], high[CHUNK_VECTORS];
    int x;
    bool flowing;
    uint64_t past_limits;
} outcome;

ASH_INLINE void conduct(const heat_row *row, int x, outcome *result) {
    makeup own = {0}, below = {0};
    find_makeup(row, x, true, &own);
    if (!row->closed_below) find_makeup(row, x + row->stride, false, &below);
    uint8_t padded[3 * CHUNK_WIDTH];
    uint8_t *const conducts = padded + CHUNK_WIDTH;
    conducts[-1] = row->fence[x - 1] ? 0 : substance_at(row, x - 1)->heat.conducts;
    conducts[CHUNK_WIDTH] =
        row->fence[x + CHUNK_WIDTH] ? 0 : substance_at(row, x + CHUNK_WIDTH)->heat.conducts;
    ASH_UNROLLED
    for (int v = 0; v < CHUNK_VECTORS; v++) {
        const mask inside = vec_is(vec_load(row->fence + x + v * VEC_LANES), 0);
        vec_store(conducts + v * VEC_LANES, vec_keep(inside, own.conducts[v]));
    }

    uvec16 flowing = {0};
    result->past_limits = 0;
    ASH_UNROLLED
    for (int v = 0; v < CHUNK_VECTORS; v++) {
        const int lane = v * VEC_LANES, at = x + lane;
        levels heat = conduct_across(row, at, load_levels(row, at), conducts + lane, &flowing);
        heat = conduct_down(row, at, heat, vec_min(own.conducts[v], below.conducts[v]), &flowing);
        heat = (levels){settle(row, heat.even, &flowing), settle(row, heat.odd, &flowing)};
        result->low[v] = low_bytes(heat);
        result->high[v] = high_bytes(heat);
        result->past_limits |= mask_bits(lanes_past_limits(row, at, heat, &own, v)) << lane;
    }
    result->x = x;
    result->flowing = vec_any((vec)flowing);
}

ASH_INLINE void store_outcome(const heat_row *row, const outcome *result) {
    if (!result->flowing) return;
    ASH_UNROLLED
    for (int v = 0; v < CHUNK_VECTORS; v++) {
        vec_store(row->low + result->x + v * VEC_LANES, result->low[v]);
        vec_store(row->high + result->x + v * VEC_LANES, result->high[v]);
    }
}

// Whether a chunk's row, and all that it trades heat with, is at room temperature.
ASH_INLINE bool is_tepid(const heat_row *row, int first_x) {
    vec any = {0};
    ASH_UNROLLED
    for (int x = first_x; x < first_x + CHUNK_WIDTH; x += VEC_LANES)
        any |= vec_load(row->low + x - 1) | vec_load(row->low + x + 1) |
               vec_load(row->high + x - 1) | vec_load(row->high + x + 1) |
               vec_load(row->low + x + row->stride) | vec_load(row->high + x + row->stride);
    return !vec_any(any);
}

void ASH_KERNEL(ash_heat_row)(ash_sweep *sweep, int row_in_band) {
    const int first_place = row_in_band * PLACE_ROW;
    const ptrdiff_t start = sweep_index(sweep, first_place);
    const ash_grid *grid = sweep->grid;
    const uint64_t key = random_mix(sweep->row_keys[row_in_band], FOR_CONDUCTION);
    const bool wide = grid->plane_count > PLANE_MATERIAL_HIGH;
    const heat_row row = {
        .substances = sweep->rules->materials->substances,
        .low = grid->plane[PLANE_HEAT_LOW] + start,
        .high = grid->plane[PLANE_HEAT_HIGH] + start,
        .material = grid->plane[PLANE_MATERIAL] + start,
        .material_high = wide ? grid->plane[PLANE_MATERIAL_HIGH] + start : NULL,
        .rank = grid->plane[PLANE_RANK] + start,
        .tag = grid->plane[PLANE_TAG] + start,
        .fence = grid->fence,
        .stride = grid->stride,
        .closed_below = !grid->open && sweep->top + row_in_band + 1 == grid->height,
        .rounding = (int16_t)key,
        .settles = (key >> 16) % LUKEWARM_TICKS == 0,
    };
    ash_queue_word *spare = sweep->scratch->words;
    ash_queue past_limits = queue_make(&spare, sweep->column_count);
    outcome last = {0};
    for (int i = 0; i < sweep->column_count; i++) {
        const int x = sweep->columns[i] * CHUNK_WIDTH;
        __builtin_prefetch(row.low + 3 * row.stride + x);
        __builtin_prefetch(row.high + 3 * row.stride + x);
        if (is_tepid(&row, x)) continue;
        outcome next;
        conduct(&row, x, &next);
        store_outcome(&row, &last);
        last = next;
        if (next.flowing) sweep_stir(sweep, x);
        queue_add(&past_limits, next.past_limits, first_place + x);
    }
    store_outcome(&row, &last);
    if (queue_has_any(past_limits)) ash_heat_cells(sweep, past_limits);
}
