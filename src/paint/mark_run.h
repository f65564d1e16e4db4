// Paints the marks of a vector of cells. For kernel files only.
#pragma once

#include "base/vec_wide.h"
#include "paint/mark_colors.h"
#include "paint/pixel_run.h"

// Embers hide marks.
ASH_INLINE vec marks_shown(const cell_run *run, ash_plane plane) {
    const ash_grid *grid = run->row.frame->grid;
    if (!grid_uses(grid, plane)) return (vec){0};
    return vec_keep(vec_over(run->tag, -1), vec_load(grid->plane[plane] + run_index(run)));
}

// A row of one plane of marks, or of the other if that alone is in use.
ASH_INLINE const uint8_t *marks_row(const cell_row *row, ash_plane plane, ash_plane other) {
    const ash_grid *grid = row->frame->grid;
    return grid->plane[grid_uses(grid, plane) ? plane : other] + row->start;
}

// What tint_channel gives for red, green and blue.
ASH_INLINE void store_tint_channels(const cell_run *run, vec scorch, vec shades,
                                    uint8_t channels[3][VEC_LANES]) {
    const vec low = marks_shown(run, PLANE_TINT_LOW), high = marks_shown(run, PLANE_TINT_HIGH);
    const vec tops[3] = {shifted(low, 2), shifted(top_bits(low, 2), 2) | shifted(high, 4),
                         shifted(top_bits(high, 4), 2) | shifted(scorch, 6)};
    for (int c = 0; c < 3; c++)
        vec_store(channels[c], tops[c] | vec_keep(vec_has_any(shades, 1 << c), vec_splat(2)) |
                                   top_bits(tops[c], 1));
}

// The shorter way, for a run that is all picture, opaque and undamaged, with a life byte of 255 or
// none. False if it is not.
ASH_INLINE bool show_plain_picture(const cell_run *run, mask pictured, const uint32_t *tints,
                                   ash_pixel *colors) {
    vec shared = vec_splat(-1);
    EACH_PIXEL_VECTOR(i) shared &= vec_load(colors + i);
    if (mask_any(
            ~(pictured & vec_is(run->life | 1, -1) & vec_is((vec)((uvec32)shared | 0xFFFFFF), -1))))
        return false;
    for (int i = 0; i < VEC_LANES; i++)
        colors[i] = with_flags_of(tints[i] | 0xFF000000, PIXEL_MATTER);
    return true;
}

ASH_INLINE void tint_run(const cell_run *run, const uint8_t *scorch, ash_pixel *restrict colors) {
    const vec strength = vec_load(scorch) & TINT_STRENGTH_BITS;
    const mask pictured = vec_is(strength, TINT_STRENGTH_BITS);
    uint8_t channels[3][VEC_LANES], lives[VEC_LANES];
    store_tint_channels(run, vec_load(scorch), vec_keep(pictured, run->tag), channels);
    uint32_t tints[VEC_LANES];
    EACH_PIXEL_VECTOR(i)
    vec_store(tints + i,
              (vec)(vec32_load_bytes(channels[0] + i) | vec32_load_bytes(channels[1] + i) << 8 |
                    vec32_load_bytes(channels[2] + i) << 16));
    if (show_plain_picture(run, pictured, tints, colors)) return;
    if (mask_any(pictured)) {
        vec_store(lives, run->life);
        for (int i = 0; i < VEC_LANES; i++) {
            const ash_pixel pixel = pixel_pictured(colors[i], tints[i], lives[i]);
            colors[i] = tint_strength(scorch[i]) == TINT_PICTURE ? pixel : colors[i];
        }
    }
    if (!mask_any(~pictured & ~vec_is(strength, 0))) return;
    for (int i = 0; i < VEC_LANES; i++)
        colors[i] = pixel_dyed(colors[i], dye_of_tint(tints[i], scorch[i]));
}

static __attribute__((noinline)) void mark_run(const cell_row *row, ptrdiff_t x,
                                               ash_pixel *restrict colors) {
    const cell_run cells = cell_run_at(row, x), *const run = &cells;
    const vec scorches = marks_shown(run, PLANE_SCORCH), stains = marks_shown(run, PLANE_STAIN);
    uint8_t scorch[VEC_LANES], stain[VEC_LANES];
    vec_store(scorch, scorches);
    vec_store(stain, stains);
    if (mask_any(vec_has_any(scorches, TINT_STRENGTH_BITS))) tint_run(run, scorch, colors);
    if (mask_any(vec_has_any(scorches, MARK_LEVEL_BITS)))
        for (int i = 0; i < VEC_LANES; i++)
            colors[i] = pixel_dyed(colors[i], dye_of_scorch(scorch[i]));
    if (vec_is_zero(stains)) return;
    const uint32_t *const table = run->row.frame->palette->stains;
    uint32_t dyes[VEC_LANES];
    for (int i = 0; i < VEC_LANES; i++) dyes[i] = scalar_word(table[stain[i]]);
    for (int i = 0; i < VEC_LANES; i++) colors[i] = pixel_dyed(colors[i], dyes[i]);
}
