#include "currents/sample.h"

#include "currents/passage.h"
#include "rules/lanes.h"

#include <math.h>

enum {
    BLOCKS_IN_VECTOR = VEC_LANES / BLOCK,
    RANK_AFLOAT = RANK_POWDER, // No cell has it.
    // Slower liquid is only closing a gap, and still presses on what is under it.
    FREE_FALL_SPEED = 3,
};

// Far more than a real liquid's, so that convection is quick enough to watch.
static const float MOST_EXPANSION = 0.6f, HALF_EXPANSION_HEAT = 200 * HEAT_STEPS;

static const float SMOKE_LIFT = 0.6f; // Of any gas that is not a flame, where a flame has 1.

// A vector that is read back as one word for each block.
typedef union by_block {
    vec lanes;
    uint64_t word[BLOCKS_IN_VECTOR];
} by_block;

typedef struct tallies {
    by_block solid, liquid, resting, gas, rising, flames, afloat; // These are block_bits,
    by_block dust, grains, landed, drags, speeds;                 // these sums in bytes,
    by_block heaviest, lightness; // The greatest weight, and the greatest of its complement.
    by_block weights, heat_lows, heat_highs; // and these sums in 16 bits.
} tallies;

ASH_INLINE void add_one(vec *counts, mask lanes) {
    *counts = (vec)((uvec)*counts - (uvec)vec_keep(lanes, vec_splat(-1)));
}

ASH_INLINE void add_row(by_block *cells, mask lanes) {
    cells->lanes = (vec)((uvec)cells->lanes + (uvec)cells->lanes);
    add_one(&cells->lanes, lanes);
}

ASH_INLINE uvec16 add_pairs(vec bytes) {
    return ((uvec16)bytes & 0xFF) + ((uvec16)bytes >> 8);
}

ASH_INLINE void add_wide(by_block *sums, mask lanes, vec bytes) {
    sums->lanes = (vec)((uvec16)sums->lanes + add_pairs(vec_keep(lanes, bytes)));
}

ASH_INLINE int wide_total(uint64_t sums) {
    return (int)(sums * 0x0001000100010001u >> 48);
}

ASH_INLINE int total(uint64_t sums) {
    const uint64_t low_bytes = 0x00FF00FF00FF00FFu;
    return wide_total((sums & low_bytes) + (sums >> 8 & low_bytes));
}

// Also prefetches for the next chunk.
ASH_INLINE vec load_ahead(const ash_grid *grid, ash_plane plane, ptrdiff_t at, int row) {
    const uint8_t *const cells = grid->plane[plane] + at + row * grid->stride;
    __builtin_prefetch(cells + (ptrdiff_t)2 * CHUNK_WIDTH);
    return vec_load(cells);
}

ASH_INLINE mask lanes_liquid(vec rank) {
    return vec_over(rank, RANK_AIR) & vec_under(rank, RANK_POWDER);
}

ASH_INLINE mask lanes_powder(vec rank) {
    return vec_over(rank, RANK_POWDER) & vec_under(rank, RANK_BODY);
}

// The rank that the field sees, from the one that it sees in the row below.
ASH_INLINE vec rank_seen(vec rank, vec under, int dust_rank) {
    const mask rests = vec_over(under, RANK_BODY - 1);
    const mask sinks = vec_over(under, RANK_AIR) & vec_less(under, rank & RANK_WEIGHT);
    const vec loose =
        vec_keep(vec_over(under, RANK_AIR) & vec_over(rank, dust_rank), vec_splat(RANK_AFLOAT));
    return vec_select(lanes_powder(rank), vec_select(rests | sinks, under, loose), rank);
}

void ASH_KERNEL(ash_find_support)(const ash_currents *currents, int first_column, int column_count,
                                  int y, int end, uint8_t *support) {
    const ash_grid *grid = currents->rules->grid;
    for (int x = 0; x < column_count * CHUNK_WIDTH; x += VEC_LANES) {
        const uint8_t *const ranks = grid->plane[PLANE_RANK] + first_column * CHUNK_WIDTH + x;
        int row = y;
        for (mask piled = ~mask_from_bits(0); row < end && mask_any(piled); row++)
            piled &= lanes_powder(vec_load(ranks + row * grid->stride));
        vec under = vec_load(support + x);
        while (--row >= y)
            under = rank_seen(vec_load(ranks + row * grid->stride), under, currents->dust_rank);
        vec_store(support + x, under);
    }
}

// Gives powder the rank that the field sees.
ASH_INLINE void tally_powder(int dust_rank, vec under, vec seen[BLOCK], tallies *t) {
    ASH_UNROLLED
    for (int row = BLOCK - 1; row >= 0; row--) {
        const vec rank = seen[row];
        const mask powder = lanes_powder(rank), rests = vec_over(under, RANK_BODY - 1);
        under = seen[row] = rank_seen(rank, under, dust_rank);
        add_row(&t->afloat, vec_is(under, RANK_AFLOAT));
        add_one(&t->dust.lanes, powder & ~vec_over(rank, dust_rank));
        add_one(&t->grains.lanes, powder & ~rests);
    }
}

ASH_INLINE void tally_phases(const vec seen[BLOCK], tallies *t) {
    ASH_UNROLLED
    for (int row = BLOCK - 1; row >= 0; row--) {
        add_row(&t->solid, vec_over(seen[row], RANK_BODY - 1));
        add_row(&t->liquid, lanes_liquid(seen[row]));
        add_row(&t->gas, vec_under(seen[row], RANK_AIR));
    }
}

ASH_INLINE void tally_liquid(const ash_grid *grid, ptrdiff_t at, const vec seen[BLOCK],
                             tallies *t) {
    by_block held = {{0}};
    ASH_UNROLLED
    for (int row = BLOCK - 1; row >= 0; row--) {
        const vec motion = load_ahead(grid, PLANE_MOTION, at, row);
        const mask liquid = lanes_liquid(seen[row]);
        const vec speed = vec_keep(liquid, motion & MOTION_SPEED);
        const mask landed = vec_is(speed, SPEED_LANDED);
        const mask falls =
            vec_over(speed, FREE_FALL_SPEED - 1) & vec_under(speed, SPEED_PLACEHOLDER);
        add_row(&t->resting, liquid & ~falls);
        add_row(&held, liquid & lanes_held(motion));
        add_one(&t->landed.lanes, landed);
        t->speeds.lanes += vec_keep(falls, speed);
        t->drags.lanes += vec_keep(liquid, (vec)((uvec16)motion >> MOTION_DRAG_SHIFT) & 3);
    }
    t->solid.lanes |= held.lanes; // What a siphon holds is for pressure to move.
    for (int row = 0; grid_uses(grid, PLANE_HEAT_LOW) && row < BLOCK; row++) {
        const mask liquid = lanes_liquid(seen[row]);
        add_wide(&t->heat_lows, liquid, load_ahead(grid, PLANE_HEAT_LOW, at, row));
        add_wide(&t->heat_highs, liquid, load_ahead(grid, PLANE_HEAT_HIGH, at, row) ^ -128);
    }
}

// Leaves each block's greatest byte in its lowest.
ASH_INLINE void fold_max(by_block *bytes) {
    typedef uint64_t words __attribute__((vector_size(VEC_LANES)));
    ASH_UNROLLED
    for (int bits = 32; bits >= 8; bits /= 2)
        bytes->lanes = vec_max(bytes->lanes, (vec)((words)bytes->lanes >> bits));
}

// There are few liquids in any one place, so each is counted in turn.
ASH_INLINE void tally_weights(const ash_currents *currents, const vec seen[BLOCK], tallies *t) {
    vec left[BLOCK], any = {0};
    ASH_UNROLLED
    for (int row = 0; row < BLOCK; row++)
        any = vec_max(any, left[row] = vec_keep(lanes_liquid(seen[row]), seen[row]));
    for (uint64_t lanes; (lanes = mask_bits(vec_over(any, 0)));) {
        const int rank = (int)any[__builtin_ctzll(lanes)];
        vec count = any = (vec){0};
        ASH_UNROLLED
        for (int row = 0; row < BLOCK; row++) {
            const mask counted = vec_is(left[row], rank);
            add_one(&count, counted);
            any = vec_max(any, left[row] = vec_keep(~counted, left[row]));
        }
        const uint8_t weight = currents->liquid_weights[rank];
        const mask present = vec_over(count, 0);
        t->weights.lanes = (vec)((uvec16)t->weights.lanes + add_pairs(count) * weight);
        t->heaviest.lanes = vec_max(t->heaviest.lanes, vec_keep(present, vec_splat(weight)));
        t->lightness.lanes = vec_max(t->lightness.lanes, vec_keep(present, vec_splat(~weight)));
    }
    fold_max(&t->heaviest);
    fold_max(&t->lightness);
}

// Gas that has pooled under a ceiling is at rest, and has no lift.
ASH_INLINE void tally_gas(const ash_grid *grid, ptrdiff_t at, const vec seen[BLOCK], tallies *t) {
    ASH_UNROLLED
    for (int row = BLOCK - 1; row >= 0; row--) {
        const vec motion = load_ahead(grid, PLANE_MOTION, at, row);
        const mask gas = vec_under(seen[row], RANK_AIR);
        add_row(&t->rising, gas & ~vec_has_any(motion, GAS_POOLED));
        add_row(&t->flames, vec_under(load_ahead(grid, PLANE_TAG, at, row), 0));
    }
}

ASH_INLINE int aperture_over(block_bits solid) {
    solid |= solid >> 32;
    solid |= solid >> 16;
    const int rows = __builtin_ctzll(((solid | solid >> 8) & 0xFF) | 1 << BLOCK);
    return rows < LEAST_APERTURE ? 0 : rows;
}

ASH_INLINE void describe_liquid(const ash_currents *currents, const tallies *t, int i,
                                ash_block_sample *sample) {
    const int count = count_cells(t->liquid.word[i]);
    const float each = 1 / (float)count;
    sample->weight = (float)wide_total(t->weights.word[i]) / (float)(count * WEIGHT_STEPS);
    sample->heaviest = (float)(t->heaviest.word[i] & 0xFF) / WEIGHT_STEPS;
    sample->lightest = (float)(~t->lightness.word[i] & 0xFF) / WEIGHT_STEPS;
    sample->drag = (float)total(t->drags.word[i]) * each;
    sample->fall_speed = (float)total(t->speeds.word[i]) * each / 2;
    sample->landed = (uint8_t)total(t->landed.word[i]);
    if (!grid_uses(currents->rules->grid, PLANE_HEAT_LOW)) return;
    const int highs = wide_total(t->heat_highs.word[i]) - 128 * count;
    const float heat = (float)(highs * 256 + wide_total(t->heat_lows.word[i])) * each;
    sample->expansion = MOST_EXPANSION * heat / (fabsf(heat) + HALF_EXPANSION_HEAT);
}

ASH_INLINE void describe(const ash_currents *currents, const tallies *t, int i,
                         ash_block_sample *sample) {
    const int aperture = aperture_over(t->solid.word[i]);
    const block_bits open = top_rows(aperture);
    *sample = (ash_block_sample){.resting = t->resting.word[i] & open,
                                 .afloat = t->afloat.word[i],
                                 .aperture = (uint8_t)aperture,
                                 .liquid = (uint8_t)count_cells(t->liquid.word[i] & open),
                                 .rising_gas = (uint8_t)count_cells(t->rising.word[i] & open),
                                 .grains = (uint8_t)total(t->grains.word[i]),
                                 .gas = (uint8_t)count_cells(t->gas.word[i] & open),
                                 .has_dust = t->dust.word[i]};
    if (sample->liquid) describe_liquid(currents, t, i, sample);
    const int flames = count_cells(t->flames.word[i] & t->rising.word[i] & open);
    sample->lift = (float)(sample->rising_gas - flames) * SMOKE_LIFT + (float)flames;
}

void ASH_KERNEL(ash_sample_row)(const ash_currents *currents, int first_column, int column_count,
                                int y, uint8_t *support, ash_block_sample *samples) {
    const ash_grid *grid = currents->rules->grid;
    for (int x = 0; x < column_count * CHUNK_WIDTH; x += VEC_LANES, samples += BLOCKS_IN_VECTOR) {
        const ptrdiff_t at = grid_index(grid, first_column * CHUNK_WIDTH + x, y);
        vec seen[BLOCK], any = {0}, lightest_powder = vec_splat(-1);
        ASH_UNROLLED
        for (int row = 0; row < BLOCK; row++) {
            any |= seen[row] = load_ahead(grid, PLANE_RANK, at, row);
            lightest_powder = vec_min(lightest_powder, (vec)((uvec)seen[row] - (RANK_POWDER + 1)));
        }
        if (!mask_any(~vec_is(any, RANK_AIR))) {
            vec_store(support + x, any);
            for (int i = 0; i < BLOCKS_IN_VECTOR; i++)
                samples[i] = (ash_block_sample){.aperture = BLOCK};
            continue;
        }
        const by_block zero = {{0}};
        tallies t = {zero, zero, zero, zero, zero, zero, zero, zero, zero,
                     zero, zero, zero, zero, zero, zero, zero, zero};
        if (mask_any(vec_equal(vec_min(lightest_powder, vec_splat(RANK_BODY - RANK_POWDER - 2)),
                               lightest_powder)))
            tally_powder(currents->dust_rank, vec_load(support + x), seen, &t);
        vec_store(support + x, seen[0]);
        tally_phases(seen, &t);
        if (!vec_is_zero(t.liquid.lanes)) {
            tally_liquid(grid, at, seen, &t);
            tally_weights(currents, seen, &t);
        }
        if (!vec_is_zero(t.gas.lanes)) tally_gas(grid, at, seen, &t);
        for (int i = 0; i < BLOCKS_IN_VECTOR; i++) describe(currents, &t, i, &samples[i]);
    }
}
