// Terrain whose material has a texture. It keeps the light on its edges and the marks of damage,
// and loses the built-in pattern.
#include "paint/frame.h"

// In 256ths, for each level of brightness.
enum { LEVEL_LIGHT = 14 };

// A pattern that was clipped at the top of the range cannot be subtracted again, so the level stops
// below where clipping starts.
enum { BRIGHTEST_LEVEL = TONE_MAX_LEVEL - 2 };

static int level_without_pattern(const ash_frame *frame, int x, int y, int rank, int tag,
                                 int tone) {
    const ash_pattern pattern = tag & TAG_FUEL        ? PATTERN_WOOD
                                : rank == RANK_ANCHOR ? PATTERN_MASONRY
                                                      : PATTERN_ROCK;
    const int level = tone >> TONE_LEVEL_SHIFT & TONE_MAX_LEVEL;
    return min_int(level - (int8_t)*pattern_at(frame->patterns, pattern, x, y), BRIGHTEST_LEVEL);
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
        const int level = level_without_pattern(frame, x + i, y, rank, tag, tones[i]);
        colors[i] = pixel_of(texels[column], 256 + (level - TONE_PLAIN) * LEVEL_LIGHT);
    }
}
