// Sorts the cells of a vector's width of 4×4 blocks by the light that they emit. For kernel files
// only.
//
// `at` is the first cell, and `left` has a mask for each row of the cells that are not yet counted.
// Blocks hold few materials, so a loop over those is faster than a lookup for each cell.
#pragma once

#include "paint/blocks.h"
#include "paint/tones.h"

// The processor does not foresee reads from twelve rows at once.
ASH_INLINE void prefetch_blocks(const ash_grid *grid, ptrdiff_t at) {
    for (int row = 0; row < NODE_STEP; row++, at += grid->stride) {
        __builtin_prefetch(grid->plane[PLANE_RANK] + at);
        __builtin_prefetch(grid->plane[PLANE_TAG] + at);
        __builtin_prefetch(grid->plane[PLANE_MATERIAL] + at);
    }
}

// Starts `left`, and returns whether it has any cell.
ASH_INLINE bool find_matter(const ash_grid *grid, ptrdiff_t at, int rows, mask left[LIGHT_BLOCK]) {
    mask any = mask_from_bits(0);
    for (int row = 0; row < rows; row++)
        any |= left[row] =
            ~vec_is(vec_load(grid->plane[PLANE_RANK] + at + row * grid->stride), RANK_AIR);
    return mask_any(any);
}

// By the low bytes of their materials. With no instruction for it, all the cells pass.
ASH_INLINE mask lanes_passing(const ash_material_filter *filter, vec materials) {
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    if (VEC_TABLE < 16) return mask_from_bits(UINT64_MAX);
    const vec bit = vec_look_up(bits, top_bits(materials, 4));
    return vec_equal(vec_look_up(filter->bits, materials & 15) & bit, bit);
}

// Takes the cells that burn or are red hot, and adds their emission to the sum. Writes their bits
// for each row, and returns their count for each column.
ASH_INLINE vec take_hot_cells(channel_pairs *sum, const ash_grid *grid, ptrdiff_t at, int rows,
                              uint16_t hot_gain, mask left[LIGHT_BLOCK],
                              uint64_t bits[LIGHT_BLOCK]) {
    vec embers = {0}, red = {0}, bright = {0};
    const bool has_heat = grid_has_heat(grid);
    for (int row = 0; row < rows; row++, at += grid->stride) {
        const vec fire = vec_load(grid->plane[PLANE_TAG] + at) & vec_splat(TAG_BURNING | TAG_FUEL);
        mask glowing = vec_is(fire, TAG_BURNING | TAG_FUEL);
        embers = count_lanes(embers, glowing);
        if (has_heat) {
            const mask hot = lanes_hot(grid, at, GLOW_RED),
                       hotter = lanes_hot(grid, at, GLOW_BRIGHT);
            red = count_lanes(red, hot & ~hotter);
            bright = count_lanes(bright, hotter);
            glowing |= hot;
        }
        bits[row] = mask_bits(glowing);
        left[row] &= ~glowing;
    }
    add_emission(sum, per_block(embers), EMBER_EMISSION);
    if (has_heat) {
        add_emission(sum, per_block(red) * hot_gain, RED_HOT_EMISSION);
        add_emission(sum, per_block(bright) * hot_gain, BRIGHT_HOT_EMISSION);
    }
    return embers + red + bright;
}

// The index of a cell that is left, or -1.
ASH_INLINE ptrdiff_t first_left(const ash_grid *grid, ptrdiff_t at, int rows,
                                const mask left[LIGHT_BLOCK]) {
    mask any = left[0];
    for (int row = 1; row < rows; row++) any |= left[row];
    ptrdiff_t first = -1;
    if (!mask_any(any)) return first;
    for (int row = 0; row < rows; row++) {
        const uint64_t bits = mask_bits(left[row]);
        if (bits) first = at + row * grid->stride + __builtin_ctzll(bits);
    }
    return first;
}

// Moves all the cells of one's material from `left` to `cells`, and returns that material.
ASH_INLINE ash_material take_material(const ash_grid *grid, ptrdiff_t at, int rows, ptrdiff_t one,
                                      mask left[LIGHT_BLOCK], mask cells[LIGHT_BLOCK]) {
    const ash_material material = grid_material(grid, one);
    for (int row = 0; row < rows; row++, at += grid->stride) {
        cells[row] = left[row] & vec_is(vec_load(grid->plane[PLANE_MATERIAL] + at), material);
        if (grid_uses(grid, PLANE_MATERIAL_HIGH))
            cells[row] &= vec_is(vec_load(grid->plane[PLANE_MATERIAL_HIGH] + at), material >> 8);
        left[row] &= ~cells[row];
    }
    return material;
}

// For each block, in both halves of its word.
ASH_INLINE uvec16 count_cells(const mask cells[LIGHT_BLOCK], int rows) {
    vec counts = {0};
    for (int row = 0; row < rows; row++) counts = count_lanes(counts, cells[row]);
    return per_block(counts);
}
