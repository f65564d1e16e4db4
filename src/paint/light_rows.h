// Gives each cell of a tile's rows its light from a light field. For kernel files only.
//
// Light is interpolated along the rows of nodes, and then between those rows. At both steps a clear
// cell takes none from a side that an opaque cell hides, so light stops exactly at a wall.
#pragma once

#include "base/vec_wide.h"
#include "paint/blocks.h"
#include "paint/frame.h"
#include "paint/pixel_math.h"

enum { LIT_RUN = 16 }; // Cells that are handled together.

typedef struct light_rows {
    const ash_light_field *field;
    ash_tile_scratch *scratch;
    int first, end; // In the scratch rows.
    int offset;     // From there to the field's columns.
    int stretched;  // The row of nodes in the upper of the scratch's two `light_rows`.
} light_rows;

static inline light_rows start_light_rows(const ash_light_field *field, ash_bounds tile,
                                          ash_tile_scratch *scratch) {
    const int origin = tile_origin(tile);
    return (light_rows){.field = field,
                        .scratch = scratch,
                        .first = (tile.left - HAZE_REACH - origin) & -LIT_RUN,
                        .end = tile.right + HAZE_REACH + 1 - origin,
                        .offset = origin - field->cells.left,
                        .stretched = -2};
}

// The bits of a run of cells, and of as many after it.
static inline uint32_t run_bits(const ash_light_field *field, const uint64_t *bits, int x, int y) {
    uint32_t run;
    memcpy(&run, (const char *)(bits + y * field->words) + x / 8, sizeof run);
    return run;
}

// All ones in the pixels whose bits are set.
ASH_INLINE vec pixels_of(uint32_t bits) {
    uvec32 own_bit;
    for (int i = 0; i < VEC_WORDS; i++) own_bit[i] = 1U << i;
    return (vec)((own_bit & bits) == own_bit);
}

// Puts the other side's light in place of a side that is hidden.
ASH_INLINE void hide_sides(vec *near, vec *far, uint32_t near_bits, uint32_t far_bits) {
    const vec near_hidden = pixels_of(near_bits), far_hidden = pixels_of(far_bits);
    *near = vec32_select(near_hidden, *far & ~far_hidden, *near);
    *far = vec32_select(far_hidden, *near, *far);
}

// Each of the other two is the near node again, or the far one, which then has that share.
ASH_INLINE vec between_nodes(vec near, vec quarter, vec half) {
    return vec_average(vec_average(near, quarter), half);
}

static void stretch_nodes_across(const light_rows *rows, int node_row, ash_pixel *to) {
    const ash_light_field *field = rows->field;
    const ash_pixel *nodes = field->nodes + node_row * field->upright.pitch;
    const vec odd = pixels_of(0xAAAA), second_half = pixels_of(0xCCCC);
    for (int start = rows->first; start < rows->end; start += LIT_RUN) {
        const int x = start + rows->offset;
        const uint32_t opaque = run_bits(field, field->opaque, x, node_row * NODE_STEP);
        const uint32_t left =
            ((opaque << 1 & 0xEEEE) | (opaque << 2 & 0xCCCC) | (opaque << 3 & 0x8888)) & ~opaque;
        const uint32_t right = (opaque >> 1 | (opaque >> 2 & 0x7777) | (opaque >> 3 & 0x3333) |
                                (opaque >> 4 & 0x1111)) &
                               ~opaque & 0xFFFF;
        for (int i = 0; i < LIT_RUN; i += VEC_WORDS) {
            vec near = (vec)vec32_load_repeated(nodes + (x + i) / NODE_STEP);
            vec far = (vec)vec32_load_repeated(nodes + (x + i) / NODE_STEP + 1);
            if (left | right) hide_sides(&near, &far, left >> i, right >> i);
            vec_store(to + start + i, between_nodes(near, vec32_select(odd, far, near),
                                                    vec32_select(second_half, far, near)));
        }
    }
}

// Takes rows in order. A cell that is hidden from both sides gets only shaded ambient light.
static void light_row(light_rows *rows, int y, ash_pixel ambient, ash_pixel *to) {
    const ash_light_field *field = rows->field;
    const int row = y - field->cells.top, node_row = row / NODE_STEP, down = row % NODE_STEP;
    ash_pixel *upper = rows->scratch->light_rows[node_row % 2];
    ash_pixel *lower = rows->scratch->light_rows[1 - node_row % 2];
    if (rows->stretched < node_row - 1) stretch_nodes_across(rows, node_row, upper);
    if (rows->stretched < node_row) stretch_nodes_across(rows, node_row + 1, lower);
    rows->stretched = node_row;
    const vec least = (vec)((uvec32){0} + (ambient >> 1 & 0x7F7F7F) + (ambient >> 3 & 0x1F1F1F));
    const ash_pixel *quarter = down & 1 ? lower : upper, *half = down & 2 ? lower : upper;
    const ptrdiff_t words = field->words;
    const int first = rows->first, end = rows->end;
    for (int chunk = first & -64; chunk < end; chunk += 64) {
        const uint64_t *opaque = field->opaque + row * words + (chunk + rows->offset) / 64;
        uint64_t above = 0, below = 0;
        for (int r = 0; r < down; r++) above |= opaque[(r - down) * words] & ~*opaque;
        for (int r = down; r < NODE_STEP; r++) below |= opaque[(r + 1 - down) * words] & ~*opaque;
        for (int start = max_int(chunk, first); start < min_int(chunk + 64, end);
             start += LIT_RUN) {
            const uint16_t over = (uint16_t)(above >> (start & 63));
            const uint16_t under = (uint16_t)(below >> (start & 63));
            for (int i = 0; i < LIT_RUN; i += VEC_WORDS) {
                vec light;
                if (over | under) {
                    vec near = vec_load(upper + start + i), far = vec_load(lower + start + i);
                    hide_sides(&near, &far, (uint32_t)over >> i, (uint32_t)under >> i);
                    light = between_nodes(near, down & 1 ? far : near, down & 2 ? far : near);
                } else {
                    light =
                        between_nodes(vec_load(upper + start + i), vec_load(quarter + start + i),
                                      vec_load(half + start + i));
                }
                vec_store(to + start + i, vec_max(light, least));
            }
        }
    }
}

// Multiplies the colors, and leaves alpha as it is.
ASH_INLINE vec lit_by(vec colors, vec light) {
    const uvec16 green_alpha = (uvec16)((uvec32)light >> 8 & 0xFF) | splat_pair(0, LIT_ONE);
    return vec16_join(((uvec16)colors & 0xFF) * ((uvec16)light & 0xFF) / LIT_ONE,
                      ((uvec16)colors >> 8) * green_alpha / LIT_ONE);
}

// What lamps and glowing cells add to the ambient light and the daylight.
ASH_INLINE vec cast_part(vec light, vec ambient) {
    return vec_sub_saturated(vec_sub_saturated(light, ambient), vec32_spread_top(light));
}
