// Paints the marks of a vector of cells. For kernel files only.
#pragma once

#include "paint/mark_colors.h"
#include "paint/pixel_run.h"

// Embers hide marks.
ASH_INLINE vec marks_shown(const cell_run *run, ash_plane plane) {
    const ash_grid *grid = run->row.frame->grid;
    if (!grid_uses(grid, plane)) return (vec){0};
    return vec_keep(vec_over(run->tag, -1), vec_load(grid->plane[plane] + run_index(run)));
}

ASH_INLINE bool run_has_marks(const cell_run *run) {
    return mask_any(~vec_is(marks_shown(run, PLANE_SCORCH) | marks_shown(run, PLANE_STAIN), 0));
}

static void tint_run(const cell_run *run, const uint8_t *scorch, ash_pixel *restrict colors) {
    uint8_t low[VEC_LANES], high[VEC_LANES], shades[VEC_LANES], lives[VEC_LANES];
    const vec strength = vec_load(scorch) & TINT_STRENGTH_BITS;
    const mask pictured = vec_is(strength, TINT_STRENGTH_BITS);
    vec_store(low, marks_shown(run, PLANE_TINT_LOW));
    vec_store(high, marks_shown(run, PLANE_TINT_HIGH));
    vec_store(shades, vec_keep(pictured, run->tag));
    vec_store(lives, run->life);
    uint32_t tints[VEC_LANES];
    for (int i = 0; i < VEC_LANES; i++)
        tints[i] = tint_color(low[i], high[i], scorch[i], shades[i]);
    if (mask_any(pictured)) {
        for (int i = 0; i < VEC_LANES; i++) {
            const ash_pixel pixel = pixel_pictured(colors[i], tints[i], lives[i]);
            colors[i] = tint_strength(scorch[i]) == TINT_PICTURE ? pixel : colors[i];
        }
    }
    if (!mask_any(~pictured & ~vec_is(strength, 0))) return;
    for (int i = 0; i < VEC_LANES; i++)
        colors[i] = pixel_dyed(colors[i], dye_of_tint(tints[i], scorch[i]));
}

static void mark_run(const cell_run *run, ash_pixel *restrict colors) {
    const vec scorches = marks_shown(run, PLANE_SCORCH), stains = marks_shown(run, PLANE_STAIN);
    uint8_t scorch[VEC_LANES], stain[VEC_LANES];
    vec_store(scorch, scorches);
    vec_store(stain, stains);
    if (mask_any(vec_has_any(scorches, TINT_STRENGTH_BITS))) tint_run(run, scorch, colors);
    if (mask_any(vec_has_any(scorches, MARK_LEVEL_BITS)))
        for (int i = 0; i < VEC_LANES; i++)
            colors[i] = pixel_dyed(colors[i], dye_of_scorch(scorch[i]));
    if (!mask_any(~vec_is(stains, 0))) return;
    const uint32_t *const table = run->row.frame->palette->stains;
    uint32_t dyes[VEC_LANES];
    for (int i = 0; i < VEC_LANES; i++) dyes[i] = scalar_word(table[stain[i]]);
    for (int i = 0; i < VEC_LANES; i++) colors[i] = pixel_dyed(colors[i], dyes[i]);
}
