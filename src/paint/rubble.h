// Mixed powder is painted as stones, where a color for each cell would look like confetti. Each
// cell takes most of its color from the one in the middle of its stone. For kernel files only.
#pragma once

#include "base/vec_wide.h"
#include "paint/pixel_run.h"

enum { MIX_REACH = 3 }; // Along a row.

// Powder that has another powder just after it.
ASH_INLINE mask powder_changes(const cell_run *run, int dx) {
    const uint8_t *materials = run->row.materials + run->x + dx;
    return ~vec_equal(vec_load(materials), vec_load(materials + 1)) &
           lanes_powder(run_ranks(run, dx, 0)) & lanes_powder(run_ranks(run, dx + 1, 0));
}

// Whether a change is within reach of any of the cells.
ASH_INLINE bool may_have_rubble(const cell_run *run) {
    return mask_any(lanes_powder(run->rank)) &&
           mask_any(powder_changes(run, -MIX_REACH) | powder_changes(run, MIX_REACH - 1));
}

// One change is only the border between two piles.
ASH_INLINE mask lanes_mixed(const cell_run *run) {
    mask once = mask_from_bits(0), twice = once;
    for (int dx = -MIX_REACH; dx < MIX_REACH; dx++) {
        const mask change = powder_changes(run, dx);
        twice |= once & change;
        once |= change;
    }
    return twice & lanes_powder(run->rank) & ~vec_has_any(run->tag, TAG_BURNING);
}

// A cell keeps its own material if the middle of its stone is not powder.
ASH_INLINE material_run materials_of_stones(const cell_run *run) {
    const ash_grid *grid = run->row.frame->grid;
    const vec middles = run_pattern(run, PATTERN_STONE_MIDDLE, 0);
    material_run stones = materials_at(grid, run_index(run));
    for (int dy = -STONE_REACH_Y; dy <= STONE_REACH_Y; dy++) {
        for (int dx = -STONE_REACH_X; dx <= STONE_REACH_X; dx++) {
            const ptrdiff_t at = run_index(run) + grid_index(grid, dx, dy);
            const mask there = vec_is(middles, stone_middle_code(dx, dy)) &
                               lanes_powder(vec_load(grid->plane[PLANE_RANK] + at));
            const material_run middle = materials_at(grid, at);
            stones.low = vec_select(there, middle.low, stones.low);
            stones.high = vec_select(there, middle.high, stones.high);
        }
    }
    return stones;
}

// `entries` are as look_up_run takes them.
static __attribute__((noinline)) void paint_rubble(const cell_row *row, ptrdiff_t x,
                                                   const uint16_t *entries, ash_pixel *colors) {
    const cell_run cells = cell_run_at(row, x), *const run = &cells;
    const mask mixed = lanes_mixed(run);
    if (!mask_any(mixed)) return;
    const material_run materials = materials_of_stones(run);
    uint8_t low[VEC_LANES], high[VEC_LANES], lights[VEC_LANES];
    vec_store(low, materials.low);
    vec_store(high, materials.high);
    uint16_t stone_entries[VEC_LANES];
    for (int i = 0; i < VEC_LANES; i++)
        stone_entries[i] = (uint16_t)(low[i] << 8 | (entries[i] & 0xFF));
    ash_pixel stones[VEC_LANES];
    look_up_run(run->row.frame->palette->swatches, stone_entries, high, stones);
    vec_store(lights, vec_keep(mixed, run_pattern(run, PATTERN_STONE_LIGHT, 0)));
    const vec dust = (vec)((uvec32){0} + 0xFF565C64);
    EACH_PIXEL_VECTOR(i) {
        const vec stone = vec_load(stones + i);
        const vec rest = vec_average(vec_average(vec_load(colors + i), stone), dust);
        store_lit(colors + i, (uvec32)vec_average(stone, rest), vec32_load_bytes(lights + i));
    }
}
