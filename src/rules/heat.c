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
    const uint8_t *rank, *tag, *side_walls;
    uint8_t *conducts, *conducts_below; // For each column, where it is needed.
    ptrdiff_t stride;
    bool closed_below;
    int16_t rounding;
    bool settles; // Lukewarm cells go to room temperature on this tick.
} heat_row;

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

// A row holds few materials, so going through those is faster than looking each cell up. This takes
// one from the cells that are left of a chunk's row, and gives the lanes that it is in.
ASH_INLINE const ash_substance *take_material(const heat_row *row, ptrdiff_t at, uint64_t *left,
                                              mask lanes[CHUNK_VECTORS]) {
    const ptrdiff_t first = at + __builtin_ctzll(*left);
    EACH_VECTOR(lane) {
        mask same = vec_is(vec_load(row->material + at + lane), row->material[first]);
        if (row->material_high)
            same &= vec_is(vec_load(row->material_high + at + lane), row->material_high[first]);
        *left &= ~(mask_bits(same) << lane);
        lanes[lane / VEC_LANES] = same;
    }
    return substance_at(row, first);
}

// Nothing conducts beyond a closed side.
ASH_INLINE void find_conduction(const heat_row *row, ptrdiff_t at, int x, uint8_t *conducts) {
    vec found[CHUNK_VECTORS] = {{0}};
    for (uint64_t left = UINT64_MAX; left;) {
        mask lanes[CHUNK_VECTORS];
        const vec own = vec_splat(take_material(row, at, &left, lanes)->heat.conducts);
        EACH_VECTOR(lane) found[lane / VEC_LANES] |= vec_keep(lanes[lane / VEC_LANES], own);
    }
    EACH_VECTOR(lane)
        vec_store(conducts + lane, vec_keep(vec_is(vec_load(row->side_walls + x + lane), 0),
                                            found[lane / VEC_LANES]));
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

// The cells that are too hot or too cold to stay as they are. What is alight is left to burn.
ASH_INLINE uint64_t find_past_limits(const heat_row *row, int x) {
    uint64_t found = 0;
    for (uint64_t left = UINT64_MAX; left;) {
        mask lanes[CHUNK_VECTORS];
        const ash_substance *substance = take_material(row, x, &left, lanes);
        EACH_VECTOR(lane) {
            const levels heat = load_levels(row, x + lane);
            const int16_t low = substance->heat.low, high = substance->heat.high;
            const levels past = {(heat.even < low) | (heat.even > high),
                                 (heat.odd < low) | (heat.odd > high)};
            found |= mask_bits(lanes[lane / VEC_LANES] &
                               vec_under(low_bytes(past) & ~vec_load(row->tag + x + lane), 0))
                     << lane;
        }
    }
    return found;
}

// A chunk's new row. It is stored only after the next chunk has read the old one.
typedef struct outcome {
    vec low[CHUNK_VECTORS], high[CHUNK_VECTORS];
    int x;
    bool flowing;
} outcome;

ASH_INLINE void conduct(const heat_row *row, int x, outcome *result) {
    uvec16 flowing = {0};
    EACH_VECTOR(lane) {
        const int at = x + lane;
        const vec downwards =
            vec_min(vec_load(row->conducts + at), vec_load(row->conducts_below + at));
        levels heat = conduct_across(row, at, load_levels(row, at), row->conducts + at, &flowing);
        heat = conduct_down(row, at, heat, downwards, &flowing);
        heat = (levels){settle(row, heat.even, &flowing), settle(row, heat.odd, &flowing)};
        result->low[lane / VEC_LANES] = low_bytes(heat);
        result->high[lane / VEC_LANES] = high_bytes(heat);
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

ASH_INLINE uint8_t conduction_at(const heat_row *row, int x) {
    return row->side_walls[x] ? 0 : substance_at(row, x)->heat.conducts;
}

ASH_INLINE void prepare_chunk(const heat_row *row, int x) {
    row->conducts[x - 1] = conduction_at(row, x - 1);
    row->conducts[x + CHUNK_WIDTH] = conduction_at(row, x + CHUNK_WIDTH);
    find_conduction(row, x, x, row->conducts + x);
    if (row->closed_below) {
        memset(row->conducts_below + x, 0, CHUNK_WIDTH);
    } else {
        find_conduction(row, x + row->stride, x, row->conducts_below + x);
    }
}

ASH_INLINE heat_row heat_row_of(const ash_sweep *sweep, int row) {
    const ash_grid *grid = sweep->grid;
    const ptrdiff_t start = sweep_index(sweep, row * PLACE_ROW);
    const uint64_t key = random_mix(sweep->row_keys[row], FOR_CONDUCTION);
    return (heat_row){
        .substances = sweep->rules->materials->substances,
        .low = grid->plane[PLANE_HEAT_LOW] + start,
        .high = grid->plane[PLANE_HEAT_HIGH] + start,
        .material = grid->plane[PLANE_MATERIAL] + start,
        .material_high =
            grid_uses(grid, PLANE_MATERIAL_HIGH) ? grid->plane[PLANE_MATERIAL_HIGH] + start : NULL,
        .rank = grid->plane[PLANE_RANK] + start,
        .tag = grid->plane[PLANE_TAG] + start,
        .side_walls = grid->side_walls,
        .conducts = sweep->scratch->conducts[0],
        .conducts_below = sweep->scratch->conducts[1],
        .stride = grid->stride,
        .closed_below = !grid->open && sweep->top + row + 1 == grid->height,
        .rounding = (int16_t)key,
        .settles = (key >> 16) % LUKEWARM_TICKS == 0,
    };
}

void ASH_KERNEL(ash_heat_row)(ash_sweep *sweep, int row_in_band) {
    const heat_row row = heat_row_of(sweep, row_in_band);
    ash_queue_word *spare = sweep->scratch->words;
    ash_queue warm = queue_make(&spare, sweep->column_count),
              due = queue_make(&spare, sweep->column_count);
    for (int i = 0; i < sweep->column_count; i++) {
        const int x = sweep->columns[i] * CHUNK_WIDTH;
        queue_add(&warm, !is_tepid(&row, x), x);
    }
    EACH_WORD(chunk, warm) prepare_chunk(&row, chunk->place);

    // While heat flows, odd and even rows take turns to look at their limits.
    const bool on_turn = (row_in_band + sweep->rules->tick) % 2;
    outcome last = {0};
    EACH_WORD(chunk, warm) {
        outcome next;
        conduct(&row, chunk->place, &next);
        store_outcome(&row, &last);
        last = next;
        sweep_mark_dirty_if(sweep, chunk->place, next.flowing);
        queue_add(&due, on_turn | !next.flowing, chunk->place);
    }
    store_outcome(&row, &last);

    ash_queue past_limits = queue_make(&spare, sweep->column_count);
    EACH_WORD(chunk, due)
        queue_add(&past_limits, find_past_limits(&row, chunk->place),
                  row_in_band * PLACE_ROW + chunk->place);
    if (queue_has_any(past_limits)) ash_heat_cells(sweep, past_limits);
}
