// What bodies show beyond their cells in the grid.
#include "bodies/joints.h"
#include "paint/overlay.h"

// In levels of brightness.
enum { SEAM_SHADOW = TONE_PLAIN - 6, SEAM_LIGHT = TONE_PLAIN + 2 };

// A sprite darkens with damage down to this share of 256.
enum { DARKEST_SPRITE = 110 };

static const ash_color ROPE_COLORS[2] = {{0xC4, 0xA4, 0x6C, 0xFF}, {0x96, 0x78, 0x48, 0xFF}};

// A texture is fixed to the body, and so turns with it. Cells that are alight keep their embers.
static void add_sprite(ash_overlay_builder *builder, const ash_bodies *bodies,
                       const ash_rigid *body) {
    for (size_t i = 0; i < body->shown.count; i++) {
        const ash_shown place = body->shown.items[i];
        const ash_grid_cell cell = body->cells[place.cell];
        const ash_look *look = &bodies->env->materials->looks[cell_material(cell)];
        if (!(body->colors || look->texture) || tag_is_alight(cell.plane[PLANE_TAG])) continue;
        const ash_color color = body->colors ? body->colors[place.cell]
                                             : look_texel(look, (int)place.cell % body->state.width,
                                                          (int)place.cell / body->state.width);
        const int whole = bodies->env->materials->properties[cell_material(cell)].life;
        const int light =
            whole ? DARKEST_SPRITE + (256 - DARKEST_SPRITE) * cell.plane[PLANE_LIFE] / whole : 256;
        overlay_add(builder, place.y,
                    (ash_overlay_cell){.x = place.x, .pixel = pixel_of(color, light)});
    }
}

// Terrain that has come loose takes its pattern with it.
static void add_terrain(ash_overlay_builder *builder, const ash_frame *frame,
                        const ash_rigid *body) {
    const uint32_t width = (uint32_t)body->state.width;
    for (size_t i = 0; i < body->shown.count; i++) {
        const ash_shown place = body->shown.items[i];
        const ash_grid_cell cell = body->cells[place.cell];
        if (tag_is_alight(cell.plane[PLANE_TAG])) continue;
        ash_overlay_cell item = {.x = place.x};
        if (builder->overlay.items) {
            const ash_coord origin = {(uint16_t)(body->state.origin.x + place.cell % width),
                                      (uint16_t)(body->state.origin.y + place.cell / width)};
            item.pixel = ash_terrain_pixel(frame, cell, (ash_coord){place.x, place.y}, origin);
        }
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
    overlay_add(
        builder, y,
        (ash_overlay_cell){.x = x, .pixel = palette->swatches[cell_material(cell)].tones[tone]});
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
    EACH_BODY(body, bodies) {
        if (!bounds_meet(body->extent, bounds_grown(builder->area, 1))) continue;
        if (body->state.was_terrain) {
            add_seams(builder, bodies->env->grid, palette, body);
            add_terrain(builder, frame, body);
            continue;
        }
        if (body->colors || palette->textured) add_sprite(builder, bodies, body);
        if (!body->colors) add_seams(builder, bodies->env->grid, palette, body);
    }
    for (size_t i = 0; i < bodies->joints.count; i++)
        if (ash_joint_class_of(bodies->joints.items[i].kind)->spans)
            add_rope(builder, bodies, &bodies->joints.items[i]);
}
