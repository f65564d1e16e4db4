// What bodies show beyond their cells in the grid.
#include "paint/bodies.h"

#include "bodies/joints.h"
#include "paint/mark_colors.h"
#include "paint/texture.h"

// In levels of brightness.
enum { SEAM_SHADOW = TONE_PLAIN - 6, SEAM_LIGHT = TONE_PLAIN + 2 };

static const ash_color ROPE_COLORS[2] = {{0xC4, 0xA4, 0x6C, 0xFF}, {0x96, 0x78, 0x48, 0xFF}};

// A texture is fixed to the body, and so turns with it. Terrain that has come loose takes its
// pattern with it.
static ash_pixel unmarked_pixel(const ash_frame *frame, const ash_rigid *body, int x, int y,
                                int level) {
    const int index = y * body->state.width + x;
    const ash_grid_cell *cell = &body->cells[index];
    level -= (uint8_t)-cell->plane[PLANE_LIFE] >> 5;
    if (body->state.was_terrain)
        return ash_terrain_pixel(frame, cell, level, body->state.origin.x + x,
                                 body->state.origin.y + y);
    const ash_look *look = &frame->materials->looks[cell_material(*cell)];
    if (body->colors || look->texture) {
        const int whole = frame->materials->properties[cell_material(*cell)].life;
        const int left = whole ? min_int(cell->plane[PLANE_LIFE] * 254 / whole, 254) : 254;
        return pixel_of(body->colors ? body->colors[index] : look_texel(look, x, y),
                        (int)light_of_damaged((uint32_t)left));
    }
    const int tone = clamp_int(level, 0, TONE_MAX_LEVEL) << TONE_LEVEL_SHIFT |
                     (cell->plane[PLANE_TAG] & TAG_SHADE);
    return frame->palette->swatches[cell_material(*cell)].tones[tone];
}

ash_pixel ash_body_pixel(const ash_frame *frame, const ash_rigid *body, int x, int y, int level) {
    return pixel_marked(frame->palette, unmarked_pixel(frame, body, x, y, level),
                        &body->cells[y * body->state.width + x]);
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

// The cells whose color the grid cannot know. Those that are alight keep their embers.
static void add_cells(ash_overlay_builder *builder, const ash_frame *frame, const ash_rigid *body) {
    const bool terrain = body->state.was_terrain;
    const uint32_t width = (uint32_t)body->state.width;
    for (size_t i = 0; i < body->shown.count; i++) {
        const ash_shown place = body->shown.items[i];
        const ash_grid_cell *cell = &body->cells[place.cell];
        if (tag_is_alight(cell->plane[PLANE_TAG]) ||
            !(terrain || body->colors || frame->materials->looks[cell_material(*cell)].texture))
            continue;
        ash_overlay_cell item = {.x = place.x};
        if (builder->overlay.items)
            item.pixel = ash_body_pixel(
                frame, body, (int)(place.cell % width), (int)(place.cell / width),
                TONE_PLAIN + (terrain ? edge_steps(frame->grid, place.x, place.y) : 0));
        overlay_add(builder, place.y, item);
    }
}

static void add_seam(ash_overlay_builder *builder, const ash_grid *grid,
                     const ash_cell_palette *palette, int x, int y, int dx, int dy) {
    if (!grid_contains(grid, x + dx, y + dy) ||
        grid_rank(grid, grid_index(grid, x + dx, y + dy)) < RANK_BODY)
        return;
    const ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
    const int tag = cell.plane[PLANE_TAG];
    const int tone = (dx < 0 ? SEAM_LIGHT : SEAM_SHADOW) << TONE_LEVEL_SHIFT | (tag & TAG_SHADE);
    if (tag_is_alight(tag)) return;
    const ash_pixel pixel = palette->swatches[cell_material(cell)].tones[tone];
    overlay_add(builder, y,
                (ash_overlay_cell){.x = x, .pixel = pixel_marked(palette, pixel, &cell)});
}

// The grid shades only the sides that face the air, so a stack of crates would look like one post.
static void add_seams(ash_overlay_builder *builder, const ash_grid *grid,
                      const ash_cell_palette *palette, const ash_rigid *body) {
    for (size_t i = 0; i < body->bottom_rows.count; i++)
        if (body->bottom_rows.items[i] >= 0)
            add_seam(builder, grid, palette, body->extent.left + (int)i, body->bottom_rows.items[i],
                     0, 1);
    for (size_t i = 0; i < body->rows.count; i++) {
        const ash_shown_row row = body->rows.items[i];
        if (!row.cells) continue;
        add_seam(builder, grid, palette, row.last, body->extent.top + (int)i, 1, 0);
        add_seam(builder, grid, palette, row.first, body->extent.top + (int)i, -1, 0);
    }
}

// A slack rope hangs as a parabola. It passes behind all but gas and liquid.
static void add_rope(ash_overlay_builder *builder, const ash_bodies *bodies,
                     const ash_joint_state *rope) {
    const ash_point from = ash_joint_end_place(bodies, &rope->ends[0]);
    const ash_point way = minus(ash_joint_end_place(bodies, &rope->ends[1]), from);
    const double span = length_of(way), slack = clamp_real(rope->length - span, 0, span + 1);
    const double sag = sqrt(slack * (3 * span / 8 + slack / 4));
    const double far = max_real(fabs(way.x), fabs(way.y) + 4 * sag);
    const int steps = floor_int(min_real(far, 4 * ASH_MAX_WORLD_SIDE)) + 1;
    for (int step = 0; step <= steps; step++) {
        const double share = (double)step / steps;
        const int x = floor_int(from.x + way.x * share);
        const int y = floor_int(from.y + way.y * share + 4 * sag * share * (1 - share));
        if (!grid_contains(bodies->env->grid, x, y) ||
            grid_rank(bodies->env->grid, grid_index(bodies->env->grid, x, y)) >= RANK_POWDER)
            continue;
        overlay_add(builder, y,
                    (ash_overlay_cell){.x = x, .pixel = pixel_of(ROPE_COLORS[step / 2 % 2], 256)});
    }
}

void ash_overlay_bodies(ash_overlay_builder *builder, const ash_bodies *bodies,
                        const ash_frame *frame) {
    const ash_cell_palette *palette = frame->palette;
    EACH_NEAR_BODY(body, bodies) {
        if (!bounds_meet(body->extent, bounds_grown(builder->area, 1))) continue;
        const bool terrain = body->state.was_terrain, rimmed = ash_body_needs_rim(body);
        if (rimmed) ash_overlay_rim(builder, frame, body);
        if (terrain && !rimmed) add_seams(builder, frame->grid, palette, body);
        if (terrain || body->colors || palette->textures) add_cells(builder, frame, body);
        if (!terrain && !rimmed && !body->colors) add_seams(builder, frame->grid, palette, body);
    }
    for (size_t i = 0; i < bodies->joints.count; i++)
        if (ash_joint_class_of(bodies->joints.items[i].kind)->spans)
            add_rope(builder, bodies, &bodies->joints.items[i]);
}
