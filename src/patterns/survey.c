// Sorts the cells of a chunk and its ring into a bitmap for each material.
#include "patterns/patterns.h"
#include "rules/lanes.h"

// A quick test by the low byte of each material, which may say yes in vain.
ASH_INLINE bool may_have_patterns(const ash_survey *survey, const ash_grid *grid,
                                  const ash_materials *materials) {
    const uint8_t *row =
        grid->plane[PLANE_MATERIAL] + grid_index(grid, survey->left, survey->top - 1);
    const int rows = min_int(CHUNK_HEIGHT, grid->height - survey->top) + 2;
    const vec first = vec_splat(materials->first_patterned);
    vec least = vec_splat(-1);
    for (int i = 0; i < rows; i++, row += grid->stride) {
        __builtin_prefetch(row + (ptrdiff_t)2 * CHUNK_WIDTH);
        EACH_VECTOR(lane)
            least = vec_min(least, (vec)((uvec)vec_load(row + lane - 1) - (uvec)first));
        least =
            vec_min(least, (vec)((uvec)vec_load(row + CHUNK_WIDTH + 1 - VEC_LANES) - (uvec)first));
    }
    const int span = min_int(materials->last_patterned - materials->first_patterned, UINT8_MAX);
    return mask_any(vec_equal(vec_min(least, vec_splat(span)), least));
}

ASH_INLINE uint16_t *slot_of(ash_survey *survey, ash_material material) {
    return &survey->slots[min_int(material, ASH_MAX_MATERIALS)];
}

ASH_INLINE ash_bitmap *cells_of(ash_survey *survey, ash_material material) {
    uint16_t *const slot = slot_of(survey, material);
    if (!*slot) {
        survey->materials[survey->count] = material;
        survey->cells[survey->count] = (ash_bitmap){0};
        *slot = (uint16_t)++survey->count;
    }
    return &survey->cells[*slot - 1];
}

ASH_INLINE uint64_t bytes_equal(const uint8_t *bytes, int value) {
    uint64_t bits = 0;
    EACH_VECTOR(lane) bits |= mask_bits(vec_is(vec_load(bytes + lane), value)) << lane;
    return bits;
}

// `inside` has a bit for each of the row's cells that is in the world.
ASH_INLINE void survey_row(ash_survey *survey, const ash_grid *grid, int row, uint64_t inside) {
    const ptrdiff_t at = grid_index(grid, survey->left, survey->top - 1 + row);
    if (~inside) cells_of(survey, ASH_NO_MATERIAL)->rows[row] = ~inside;
    survey->fixed.rows[row] =
        ~inside | (inside ? bytes_equal(grid->plane[PLANE_RANK] + at, RANK_BODY) : 0);
    for (uint64_t left = inside, same; left; left &= ~same) {
        const ash_material material = grid_material(grid, at + __builtin_ctzll(left));
        same = left & bytes_equal(grid->plane[PLANE_MATERIAL] + at, material);
        if (grid_uses(grid, PLANE_MATERIAL_HIGH))
            same &= bytes_equal(grid->plane[PLANE_MATERIAL_HIGH] + at, material >> 8);
        cells_of(survey, material)->rows[row] = same;
    }
}

ASH_INLINE void survey_side(ash_survey *survey, const ash_grid *grid, ash_bounds runs, int side) {
    const int x = survey->left + (side ? CHUNK_WIDTH : -1);
    uint32_t fixed = 0;
    for (int row = 0, y = survey->top - 1; row < RINGED_ROWS; row++, y++) {
        const bool inside = bounds_hold(runs, x, y);
        const ptrdiff_t at = grid_index(grid, x, y);
        cells_of(survey, inside ? grid_material(grid, at) : ASH_NO_MATERIAL)->sides[side] |= 1u
                                                                                             << row;
        fixed |= (uint32_t)(!inside || grid_rank(grid, at) == RANK_BODY) << row;
    }
    survey->fixed.sides[side] = fixed;
}

bool ASH_KERNEL(ash_survey_chunk)(ash_survey *survey, const ash_grid *grid,
                                  const ash_materials *materials) {
    if (!may_have_patterns(survey, grid, materials)) return false;
    while (survey->count) *slot_of(survey, survey->materials[--survey->count]) = 0;
    const ash_bounds runs = bounds_shared(grid->running, grid_bounds(grid));
    const uint64_t inside = UINT64_MAX >> max_int(survey->left + CHUNK_WIDTH - grid->width, 0);
    for (int row = 0; row < RINGED_ROWS; row++)
        survey_row(survey, grid, row,
                   bounds_hold(runs, survey->left, survey->top - 1 + row) ? inside : 0);
    survey_side(survey, grid, runs, 0);
    survey_side(survey, grid, runs, 1);
    return true;
}
