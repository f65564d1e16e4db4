// Sorts the cells of a vector's width of 4×4 blocks by the light that they emit. For kernel files
// only.
//
// `at` is the first cell, and `left` has a mask for each row of the cells that are not yet counted.
// Blocks hold few materials, so a loop over those is faster than a lookup for each cell.
#pragma once

#include "paint/blocks.h"
#include "paint/tones.h"

#define EACH_BLOCK_ROW(row) _Pragma("GCC unroll 4") for (int(row) = 0; (row) < LIGHT_BLOCK; (row)++)

ASH_INLINE vec block_row(const ash_grid *grid, ash_plane plane, ptrdiff_t at, int row) {
    return vec_load(grid->plane[plane] + at + row * grid->stride);
}

// The processor does not foresee reads from twelve rows at once. This fetches the blocks below, a
// share of each cache line's rows for each of its vectors.
ASH_INLINE void prefetch_blocks(const ash_grid *grid, ptrdiff_t at) {
    enum { SHARE = LIGHT_BLOCK * VEC_LANES / ASH_CACHE_LINE };
    at += (ptrdiff_t)(LIGHT_BLOCK + (size_t)at / VEC_LANES * SHARE % LIGHT_BLOCK) * grid->stride;
    for (int row = 0; row < SHARE; row++, at += grid->stride) {
        __builtin_prefetch(grid->plane[PLANE_RANK] + at);
        __builtin_prefetch(grid->plane[PLANE_TAG] + at);
        __builtin_prefetch(grid->plane[PLANE_MATERIAL] + at);
        if (grid_has_heat(grid)) __builtin_prefetch(grid->plane[PLANE_HEAT_HIGH] + at);
    }
}

ASH_INLINE bool any_cell(const mask cells[LIGHT_BLOCK]) {
    return mask_any(cells[0] | cells[1] | cells[2] | cells[3]);
}

// Starts `left`, and returns whether it has any cell.
ASH_INLINE bool find_matter(const ash_grid *grid, ptrdiff_t at, mask left[LIGHT_BLOCK]) {
    EACH_BLOCK_ROW(row) left[row] = ~vec_is(block_row(grid, PLANE_RANK, at, row), RANK_AIR);
    return any_cell(left);
}

// The air and gas in each column, within the first `rows`.
ASH_INLINE vec count_open(const ash_grid *grid, ptrdiff_t at, int rows) {
    vec open = vec_splat(rows);
    EACH_BLOCK_ROW(row) open += minus_one(vec_over(block_row(grid, PLANE_RANK, at, row), RANK_AIR));
    if (__builtin_expect(rows < LIGHT_BLOCK, false)) // Only the first row outside can be a wall.
        open -= minus_one(vec_over(block_row(grid, PLANE_RANK, at, rows), RANK_AIR));
    return open;
}

// With no instruction for it, all the cells pass.
ASH_INLINE mask lanes_passing(const ash_material_filter *filter, vec materials) {
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    if (VEC_TABLE < 16) return mask_from_bits(UINT64_MAX);
    const vec bit = vec_look_up(bits, top_bits(materials, 4)), index = materials & (INT8_MIN | 15);
    const vec held =
        vec_look_up(filter->bits[0], index) | vec_look_up(filter->bits[1], index ^ INT8_MIN);
    return vec_equal(held & bit, bit);
}

// For each block, in both halves of its word.
ASH_INLINE uvec16 count_cells(const mask cells[LIGHT_BLOCK]) {
    vec counts = {0};
    EACH_BLOCK_ROW(row) counts = count_lanes(counts, cells[row]);
    return per_block(counts);
}

ASH_INLINE bool any_red_hot(const ash_grid *grid, ptrdiff_t at) {
    mask hot[LIGHT_BLOCK];
    EACH_BLOCK_ROW(row)
        hot[row] = vec_over(block_row(grid, PLANE_HEAT_HIGH, at, row), GLOW_RED - 1);
    return any_cell(hot);
}

// Moves the cells that burn or are red hot from `left` to `glowing`, and adds their emission to the
// sum. False if there can be none, and then `glowing` is not set.
ASH_INLINE bool take_hot_cells(channel_pairs *sum, const ash_grid *grid, ptrdiff_t at,
                               uint16_t hot_gain, mask left[LIGHT_BLOCK],
                               mask glowing[LIGHT_BLOCK]) {
    vec tags = {0};
    EACH_BLOCK_ROW(row) tags |= block_row(grid, PLANE_TAG, at, row);
    const bool has_hot = grid_has_heat(grid) && any_red_hot(grid, at);
    if (!has_hot && !mask_any(lanes_alight(tags))) return false;
    EACH_BLOCK_ROW(row) glowing[row] = lanes_alight(block_row(grid, PLANE_TAG, at, row));
    add_emission(sum, count_cells(glowing), EMBER_EMISSION);
    if (has_hot) {
        mask red[LIGHT_BLOCK], bright[LIGHT_BLOCK];
        EACH_BLOCK_ROW(row) {
            const mask hot = lanes_hot(grid, at + row * grid->stride, GLOW_RED);
            bright[row] = lanes_hot(grid, at + row * grid->stride, GLOW_BRIGHT);
            red[row] = hot & ~bright[row];
            glowing[row] |= hot;
        }
        add_emission(sum, count_cells(red) * hot_gain, RED_HOT_EMISSION);
        add_emission(sum, count_cells(bright) * hot_gain, BRIGHT_HOT_EMISSION);
    }
    EACH_BLOCK_ROW(row) left[row] &= ~glowing[row];
    return true;
}

// Moves all the cells of one material from `left`, which has some, to `cells`, and returns it.
ASH_INLINE ash_material take_material(const ash_grid *grid, ptrdiff_t at, mask left[LIGHT_BLOCK],
                                      mask cells[LIGHT_BLOCK]) {
    const int lane = __builtin_ctzll(mask_bits(left[0] | left[1] | left[2] | left[3]));
    const uint64_t second_half = ~mask_bits(left[0] | left[1]) >> lane & 1;
    const uint64_t odd = ~mask_bits(left[0] | (left[2] & ~left[1])) >> lane & 1;
    const ash_material material =
        grid_material(grid, at + (ptrdiff_t)(2 * second_half + odd) * grid->stride + lane);
    EACH_BLOCK_ROW(row)
        cells[row] = left[row] & vec_is(block_row(grid, PLANE_MATERIAL, at, row), material);
    if (grid_uses(grid, PLANE_MATERIAL_HIGH))
        EACH_BLOCK_ROW(row)
            cells[row] &= vec_is(block_row(grid, PLANE_MATERIAL_HIGH, at, row), material >> 8);
    EACH_BLOCK_ROW(row) left[row] &= ~cells[row];
    return material;
}
