#include "sandbox/draw.h"

#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

#include <stdlib.h>

bool apply_command(sandbox *box, const ash_command *command) {
    ash_error error;
    if (ash_world_apply(box->world, command, &error) != ASH_OK)
        return show_error(box, "That cannot be done: %s.", error.message);
    box->stroke.changed = true;
    box->news |= NEW_VIEW;
    return true;
}

ash_material *read_cells(sandbox *box, area part) {
    ash_material *cells = allocate(box, area_size(part), sizeof *cells);
    ash_world_read(box->world, part.x, part.y, part.width, part.height, cells);
    return cells;
}

ash_command stamp_command(ash_command_kind kind, area part, const ash_material *cells) {
    return ash_default_command(kind, ash_stamp(part.x, part.y, part.width, part.height, cells));
}

// Powders and liquids replace liquids and gases, and gases replace only gases. So sand goes into a
// lake, and water poured over a hut leaves the hut. If only air is replaced, the command keeps its
// shape and needs no stamp, which keeps the replay readable.
static void pour(sandbox *box, ash_command command) {
    const ash_shape shape = command.shape;
    const area part = area_intersection(shape_bounds(&shape), world_area(box));
    ash_material *cells = read_cells(box, part);
    if (!cells) return;
    const int densest_phase = min_int(box->phases[command.material], ASH_LIQUID);
    bool displaces = false;
    for (int y = part.y; y < part.y + part.height; y++) {
        const area run = shape_row(&shape, y, part);
        ash_material *const row = &cells[area_index(part, (cell){part.x, y})];
        const int first = run.x - part.x, end = first + run.width;
        for (int i = 0; i < part.width; i++) {
            const bool is_replaced = i >= first && i < end &&
                                     box->phases[row[i]] <= densest_phase &&
                                     row[i] != command.material;
            displaces |= is_replaced && row[i] != ASH_AIR;
            row[i] = is_replaced ? command.material : ASH_NO_MATERIAL;
        }
    }
    if (displaces) command.shape = ash_stamp(part.x, part.y, part.width, part.height, cells);
    command.only_air = !displaces;
    apply_command(box, &command);
    free(cells);
}

void draw_shape(sandbox *box, ash_shape shape, float density) {
    const stroke *s = &box->stroke;
    if (!area_size(area_intersection(shape_bounds(&shape), world_area(box)))) return;
    ash_command command =
        ash_default_command(s->makes_body ? ASH_COMMAND_MAKE_BODY : ASH_COMMAND_DRAW, shape);
    command.material = s->material;
    command.density = density;
    if (s->material == ASH_AIR || box->phases[s->material] == ASH_SOLID || box->replace) {
        apply_command(box, &command);
    } else {
        pour(box, command);
    }
}

static ash_shape path_piece(const sandbox *box, int index) {
    return brush_shape(box->stroke.path[max_int(index - 1, 0)], box->stroke.path[index],
                       box->radius);
}

void draw_path_as_body(sandbox *box) {
    const stroke *s = &box->stroke;
    area part = area_between(s->start, s->start, 0);
    for (int i = 0; i < s->path_length; i++)
        part = area_union(part, area_between(s->path[i], s->path[i], box->radius));
    part = area_intersection(part, world_area(box));
    ash_material *cells = area_size(part) ? allocate(box, area_size(part), sizeof *cells) : NULL;
    if (!cells) return;
    for (int i = 0; i < s->path_length; i++) {
        const ash_shape segment = path_piece(box, i);
        rasterize_shape(&segment, part, cells, &s->material, sizeof *cells);
    }
    const ash_command command = stamp_command(ASH_COMMAND_MAKE_BODY, part, cells);
    apply_command(box, &command);
    free(cells);
}

// With Shift, a line keeps to eight directions and a rectangle is square.
static cell shape_end(const sandbox *box) {
    const stroke *s = &box->stroke;
    if (!(box->input.modifiers & SANDBOX_SHIFT)) return s->at;
    const int dx = s->at.x - s->start.x, dy = s->at.y - s->start.y;
    if (s->tool == TOOL_LINE && abs(dx) > 2 * abs(dy)) return (cell){s->at.x, s->start.y};
    if (s->tool == TOOL_LINE && abs(dy) > 2 * abs(dx)) return (cell){s->start.x, s->at.y};
    const int side = max_int(abs(dx), abs(dy));
    return (cell){s->start.x + (dx < 0 ? -side : side), s->start.y + (dy < 0 ? -side : side)};
}

bool pending_shape(const sandbox *box, ash_shape *shape) {
    const stroke *s = &box->stroke;
    const area part = area_between(s->start, shape_end(box), 0);
    *shape = s->tool == TOOL_LINE ? brush_shape(s->start, shape_end(box), box->radius)
                                  : ash_rect(part.x, part.y, part.width, part.height);
    return s->active && (s->tool == TOOL_LINE || s->tool == TOOL_RECTANGLE);
}

area paint_stroke_preview(sandbox *box) {
    const stroke *s = &box->stroke;
    const stage_picture *p = &box->picture;
    area drawn = {0};
    if (!s->active) return drawn;
    ash_color color = ash_materials_info(materials_of(box), s->material).colors[0];
    color.a = 0xFF;
    ash_shape shape;
    if (pending_shape(box, &shape))
        drawn = rasterize_shape(&shape, p->view, p->pixels, &color, sizeof color);
    for (int i = 0; i < s->path_length; i++) {
        shape = path_piece(box, i);
        drawn =
            area_union(drawn, rasterize_shape(&shape, p->view, p->pixels, &color, sizeof color));
    }
    return drawn;
}

void stamp_in_place(sandbox *box, area part, const ash_material *cells, bool as_body) {
    if (as_body && (part.width > ASH_MAX_BODY_SIDE || part.height > ASH_MAX_BODY_SIDE)) {
        show_error(box, "A body is at most %d cells on a side.", ASH_MAX_BODY_SIDE);
        return;
    }
    ash_material *hole = as_body ? allocate(box, area_size(part), sizeof *hole) : NULL;
    if (as_body && !hole) return;
    for (size_t i = 0; hole && i < area_size(part); i++)
        hole[i] = cells[i] == ASH_NO_MATERIAL ? ASH_NO_MATERIAL : ASH_AIR;
    const ash_command draw = stamp_command(ASH_COMMAND_DRAW, part, as_body ? hole : cells);
    const ash_command make = stamp_command(ASH_COMMAND_MAKE_BODY, part, cells);
    if (apply_command(box, &draw) && as_body) apply_command(box, &make);
    free(hole);
}

ash_material *read_body(sandbox *box, const ash_body_info *body) {
    ash_material *cells = allocate(box, (size_t)body->width * (size_t)body->height, sizeof *cells);
    ash_body_read(box->world, body->handle, cells);
    return cells;
}

void draw_fire_fuel(sandbox *box, ash_shape shape, bool fuel) {
    classic_fire *b = &box->classic;
    const area whole = classic_fire_area(b);
    if (!b->fuel && fuel) b->fuel = allocate(box, area_size(whole), 1);
    if (!b->fuel) return;
    rasterize_shape(&shape, whole, b->fuel, &(uint8_t){fuel ? 0xFF : 0}, 1);
    b->fuel_changed = true;
}
