#include "paint/backdrop.h"

#include "lights/lights.h"
#include "paint/frame.h"

bool ash_list_backdrops(ash_backdrop_list *list, const ash_lights *lights, ash_bounds area,
                        const ash_allocator *allocator) {
    list->all = lights->backdrops.items;
    for (size_t i = 0; i < lights->backdrops.count; i++) {
        if (!bounds_meet(ash_backdrop_bounds(&lights->backdrops.items[i]), area)) continue;
        if (!ASH_RESERVE(allocator, &list->indices, 1)) return false;
        list->indices.items[list->indices.count++] = (uint32_t)i;
    }
    return true;
}

// Some cells of one row, in the world's positions.
typedef struct wall_run {
    int x, y, count;
    int shade; // In 256ths.
    ash_pixel *pixels;
} wall_run;

static void repeat(wall_run run, int period) {
    for (int done = period; done < run.count; done *= 2)
        memcpy(run.pixels + done, run.pixels,
               (size_t)min_int(done, run.count - done) * sizeof *run.pixels);
}

static ash_pixel shaded(ash_pixel pixel, int shade) {
    return ((pixel & 0xFF00FF) * (uint32_t)shade >> 8 & 0xFF00FF) |
           ((pixel & 0xFF00) * (uint32_t)shade >> 8 & 0xFF00) | (pixel & 0xFF000000);
}

static void draw_texture(const ash_look *look, wall_run run) {
    const int width = look->texture_width;
    const ash_color *texels =
        look->texture + (ptrdiff_t)wrapped(run.y, look->texture_height) * width;
    for (int i = 0, column = wrapped(run.x, width); i < min_int(run.count, width); i++) {
        run.pixels[i] = pixel_of(texels[column], run.shade);
        if (++column == width) column = 0;
    }
    repeat(run, width);
}

// The pattern is moved, so that it does not run on into terrain of the same material.
static void draw_pattern(const ash_frame *frame, ash_material material, wall_run run) {
    enum { MOVED_X = 101, MOVED_Y = 37, STEPS = 8 };
    const ash_material_props *props = &frame->materials->properties[material];
    const ash_pattern pattern = props->tag & TAG_FUEL        ? PATTERN_WOOD
                                : props->rank == RANK_ANCHOR ? PATTERN_MASONRY
                                                             : PATTERN_ROCK;
    const ash_pixel *tones = frame->palette->swatches[material].tones;
    ash_pixel levels[STEPS];
    for (int step = -STEPS / 2; step < STEPS / 2; step++)
        levels[(unsigned)step % STEPS] =
            shaded(tones[(TONE_PLAIN + step) << TONE_LEVEL_SHIFT | 3], run.shade);
    const uint8_t *steps = pattern_at(frame->patterns, pattern, 0, run.y + MOVED_Y);
    const int count = min_int(run.count, PATTERN_WIDTH);
    for (int done = 0, from = wrapped(run.x + MOVED_X, PATTERN_WIDTH); done < count; from = 0) {
        const int length = min_int(count - done, PATTERN_WIDTH - from);
#pragma GCC unroll 4
        for (int i = 0; i < length; i++) run.pixels[done + i] = levels[steps[from + i] % STEPS];
        done += length;
    }
    repeat(run, PATTERN_WIDTH);
}

static void draw_material(const ash_frame *frame, ash_material material, wall_run run) {
    const ash_look *look = &frame->materials->looks[material];
    if (look->texture) {
        draw_texture(look, run);
    } else {
        draw_pattern(frame, material, run);
    }
}

// A picture's clear pixels show what is behind them.
static void draw_picture(const ash_backdrop *backdrop, wall_run run) {
    const ash_shape *shape = &backdrop->shape;
    const ash_color *colors =
        backdrop->colors + (ptrdiff_t)((run.y - shape->y) % shape->height) * shape->width;
    for (int i = 0, column = (run.x - shape->x) % shape->width; i < run.count; i++) {
        const ash_color color = colors[column];
        if (color.a == 255) {
            run.pixels[i] = shaded(pixel_pack(color.r, color.g, color.b, 255), run.shade);
        } else if (color.a) {
            run.pixels[i] = pixel_of(color, run.shade);
        }
        if (++column == shape->width) column = 0;
    }
}

static void draw_stamp(const ash_frame *frame, const ash_shape *stamp, wall_run run) {
    const ash_material *cells =
        stamp->cells + (ptrdiff_t)((run.y - stamp->y) % stamp->height) * stamp->width;
    for (int i = 0, end = 0; i < run.count; i = end) {
        const int column = (run.x + i - stamp->x) % stamp->width;
        const int most = min_int(run.count, i + stamp->width - column);
        while (end < most && cells[column + end - i] == cells[column]) end++;
        if (cells[column] == ASH_NO_MATERIAL) continue;
        draw_material(frame, cells[column],
                      (wall_run){run.x + i, run.y, end - i, run.shade, run.pixels + i});
    }
}

bool ash_backdrop_row(const ash_frame *frame, int x, int y, int count, ash_pixel *pixels) {
    x += frame->grid->origin.x;
    y += frame->grid->origin.y;
    bool any = false;
    for (size_t i = 0; i < frame->backdrops.indices.count; i++) {
        const ash_backdrop *backdrop = &frame->backdrops.all[frame->backdrops.indices.items[i]];
        const ash_bounds bounds = ash_backdrop_bounds(backdrop);
        if (y < bounds.top || y > bounds.bottom) continue;
        const ash_run cells = backdrop_repeats(backdrop) ? (ash_run){bounds.left, bounds.right}
                                                         : ash_shape_row(&backdrop->shape, y);
        const int first = max_int(cells.first, x), end = min_int(cells.last + 1, x + count);
        if (first >= end) continue;
        if (!any) memset(pixels, 0, (size_t)count * sizeof *pixels);
        any = true;
        const wall_run run = {first, y, end - first, (int)(backdrop->shade * 256),
                              pixels + first - x};
        if (backdrop->colors) {
            draw_picture(backdrop, run);
        } else if (backdrop->shape.cells) {
            draw_stamp(frame, &backdrop->shape, run);
        } else {
            draw_material(frame, backdrop->material, run);
        }
    }
    return any;
}
