// Terrain whose material has a texture. It keeps the light on its edges and the marks of damage,
// and loses the built-in pattern. Terrain that has come loose keeps either, a cell at a time.
#include "paint/frame.h"

// In 256ths, for each level of brightness.
enum { LEVEL_LIGHT = 14 };

// A pattern that was clipped at the top of the range cannot be subtracted again, so the level stops
// below where clipping starts.
enum { BRIGHTEST_LEVEL = TONE_MAX_LEVEL - 2 };

static int pattern_steps(const ash_frame *frame, int x, int y, int rank, int tag) {
    const ash_pattern pattern = tag & TAG_FUEL        ? PATTERN_WOOD
                                : rank == RANK_ANCHOR ? PATTERN_MASONRY
                                                      : PATTERN_ROCK;
    return (int8_t)*pattern_at(frame->patterns, pattern, x, y);
}

static ash_pixel lit_texel(ash_color texel, int level, int pattern) {
    return pixel_of(texel,
                    256 + (min_int(level - pattern, BRIGHTEST_LEVEL) - TONE_PLAIN) * LEVEL_LIGHT);
}

static int steps_if_under(const ash_grid *grid, int x, int y, int limit, int steps) {
    return grid_contains(grid, x, y) && grid_rank(grid, grid_index(grid, x, y)) < limit ? steps : 0;
}

// What top_steps and side_steps in tones.h give a solid, for one cell.
static int edge_steps(const ash_grid *grid, int x, int y) {
    return steps_if_under(grid, x, y - 1, RANK_AIR + 1, 4) +
           steps_if_under(grid, x, y - 2, RANK_AIR + 1, 2) +
           steps_if_under(grid, x, y - 1, RANK_POWDER, 1) +
           steps_if_under(grid, x - 1, y, RANK_POWDER, 2) +
           steps_if_under(grid, x + 1, y, RANK_POWDER, -1) +
           steps_if_under(grid, x, y + 1, RANK_POWDER, -3);
}

ash_pixel ash_terrain_pixel(const ash_frame *frame, ash_grid_cell cell, ash_coord place,
                            ash_coord origin) {
    const int tag = cell.plane[PLANE_TAG], x = origin.x, y = origin.y;
    const int pattern = pattern_steps(frame, x, y, RANK_SOLID, tag);
    const int damage = (uint8_t)-cell.plane[PLANE_LIFE] >> 5;
    const int level =
        clamp_int(TONE_PLAIN + edge_steps(frame->grid, place.x, place.y) - damage + pattern, 0,
                  TONE_MAX_LEVEL);
    const ash_look *look = &frame->materials->looks[cell_material(cell)];
    if (look->texture) return lit_texel(look_texel(look, x, y), level, pattern);
    const int glint = tag & TAG_FUEL ? 0 : *pattern_at(frame->patterns, PATTERN_GLINT, x, y);
    return frame->palette->swatches[cell_material(cell)]
        .tones[glint | level << TONE_LEVEL_SHIFT | (tag & TAG_SHADE)];
}

void ash_texture_chunk(const ash_frame *frame, int x, int y, const uint8_t *tones,
                       ash_pixel *colors) {
    const ash_grid *grid = frame->grid;
    const ptrdiff_t row = grid_index(grid, x, y);
    const ash_look *look = NULL;
    const ash_color *texels = NULL;
    for (int i = 0, column = 0; i < CHUNK_WIDTH; i++, column++) {
        const int rank = grid_rank(grid, row + i), tag = grid->plane[PLANE_TAG][row + i];
        const ash_look *own = &frame->materials->looks[grid_material(grid, row + i)];
        const int width = own->texture_width;
        if (own != look) {
            texels = width ? own->texture + (ptrdiff_t)(y % own->texture_height) * width : NULL;
            column = width ? (x + i) % width : 0;
        }
        look = own;
        if (column == width) column = 0;
        if (!texels || rank < RANK_SOLID || tag_is_alight(tag)) continue;
        colors[i] = lit_texel(texels[column], tones[i] >> TONE_LEVEL_SHIFT & TONE_MAX_LEVEL,
                              pattern_steps(frame, x + i, y, rank, tag));
    }
}
