// Shapes, and drawing the stroke's material in them.
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

ash_shape pen_shape(cell from, cell to, int radius) {
    return same_cell(from, to) ? ash_circle(to.x, to.y, radius)
                               : ash_line(from.x, from.y, to.x, to.y, radius);
}

static cell end_of(const ash_shape *shape) {
    return shape->kind == ASH_SHAPE_LINE ? (cell){shape->end_x, shape->end_y}
                                         : (cell){shape->x, shape->y};
}

area shape_area(const ash_shape *shape) {
    if (shape->kind == ASH_SHAPE_RECT || shape->kind == ASH_SHAPE_STAMP)
        return (area){shape->x, shape->y, shape->width, shape->height};
    return area_between((cell){shape->x, shape->y}, end_of(shape), shape->radius);
}

bool shape_has(const ash_shape *shape, cell c) {
    if (shape->kind == ASH_SHAPE_RECT) return area_has(shape_area(shape), c);
    const cell end = end_of(shape);
    const point way = {end.x - shape->x, end.y - shape->y}, to = {c.x - shape->x, c.y - shape->y};
    const double squared = way.x * way.x + way.y * way.y;
    const double along = squared > 0 ? clamp((to.x * way.x + to.y * way.y) / squared, 0, 1) : 0;
    // It reaches as far as the library's circles. The thinnest line is wide enough that its cells
    // share sides.
    const double reach = sqrt(fmax(shape->radius * (shape->radius + 1.0) - 0.5, 0.51));
    return distance(to, (point){way.x * along, way.y * along}) <= reach;
}

// Halves the way from a cell in a shape to a column outside it, and returns the last one inside.
static int last_inside(const ash_shape *shape, cell inside, int outside) {
    while (abs(outside - inside.x) > 1) {
        const cell middle = {(inside.x + outside) / 2, inside.y};
        *(shape_has(shape, middle) ? &inside.x : &outside) = middle.x;
    }
    return inside.x;
}

// The cells of a shape in one row of an area. Every shape is convex, so they are one run.
static area shape_row(const ash_shape *shape, int y, area within) {
    const cell end = end_of(shape);
    const double along =
        end.y == shape->y ? 0 : clamp((double)(y - shape->y) / (end.y - shape->y), 0, 1);
    const cell nearest = {(int)round(shape->x + (end.x - shape->x) * along), y};
    if (!shape_has(shape, nearest)) return (area){0};
    const area all = shape_area(shape);
    const cell first = {last_inside(shape, nearest, all.x - 1), y};
    const cell last = {last_inside(shape, nearest, all.x + all.width), y};
    return area_shared(area_between(first, last, 0), within);
}

ash_material *read_cells(sandbox *box, area part) {
    ash_material *cells = allocate(box, area_size(part), sizeof *cells);
    ash_world_read(box->world, part.x, part.y, part.width, part.height, cells);
    return cells;
}

ash_command stamp_command(ash_command_kind kind, area part, const ash_material *cells) {
    return ash_default_command(kind, ash_stamp(part.x, part.y, part.width, part.height, cells));
}

// Loose matter takes the place of what is thinner or as thin, and spares the rest: sand goes into
// a lake, and water poured over a hut leaves the hut. Where there is only air to take, that is a
// plain command, and the replay stays easy to read.
static void pour(sandbox *box, ash_command command) {
    const ash_shape shape = command.shape;
    const area part = area_shared(shape_area(&shape), world_area(box));
    ash_material *cells = read_cells(box, part);
    if (!cells) return;
    const int thickest = smaller(box->phases[command.material], ASH_LIQUID);
    bool displaces = false;
    for (int y = part.y; y < part.y + part.height; y++) {
        const area run = shape_row(&shape, y, part);
        ash_material *const row = &cells[area_index(part, (cell){part.x, y})];
        const int first = run.x - part.x, end = first + run.width;
        for (int i = 0; i < part.width; i++) {
            const bool yields = i >= first && i < end && box->phases[row[i]] <= thickest &&
                                row[i] != command.material;
            displaces |= yields && row[i] != ASH_AIR;
            row[i] = yields ? command.material : ASH_NO_MATERIAL;
        }
    }
    if (displaces) command.shape = ash_stamp(part.x, part.y, part.width, part.height, cells);
    command.only_air = !displaces;
    apply(box, &command);
    free(cells);
}

void draw_shape(sandbox *box, ash_shape shape, float density) {
    const stroke *s = &box->stroke;
    if (!area_size(area_shared(shape_area(&shape), world_area(box)))) return;
    ash_command command =
        ash_default_command(s->makes_body ? ASH_COMMAND_MAKE_BODY : ASH_COMMAND_DRAW, shape);
    command.material = s->material;
    command.density = density;
    if (s->material == ASH_AIR || box->phases[s->material] == ASH_SOLID || box->replace) {
        apply(box, &command);
    } else {
        pour(box, command);
    }
}

static ash_shape path_piece(const sandbox *box, int index) {
    return pen_shape(box->stroke.path[larger(index - 1, 0)], box->stroke.path[index], box->radius);
}

area trace_shape(const ash_shape *shape, area whole, void *items, const void *item, size_t size) {
    const area part = area_shared(shape_area(shape), whole);
    for (int y = part.y; y < part.y + part.height; y++) {
        const area run = shape_row(shape, y, part);
        if (!area_size(run)) continue;
        char *const start = (char *)items + area_index(whole, (cell){run.x, y}) * size;
        const size_t length = (size_t)run.width * size;
        memcpy(start, item, size);
        for (size_t done = size; done < length; done *= 2)
            memcpy(start + done, start, done < length - done ? done : length - done);
    }
    return part;
}

void draw_path_as_body(sandbox *box) {
    const stroke *s = &box->stroke;
    area part = area_between(s->start, s->start, 0);
    for (int i = 0; i < s->path_length; i++)
        part = area_joined(part, area_between(s->path[i], s->path[i], box->radius));
    part = area_shared(part, world_area(box));
    ash_material *cells = area_size(part) ? allocate(box, area_size(part), sizeof *cells) : NULL;
    if (!cells) return;
    for (int i = 0; i < s->path_length; i++) {
        const ash_shape piece = path_piece(box, i);
        trace_shape(&piece, part, cells, &s->material, sizeof *cells);
    }
    const ash_command command = stamp_command(ASH_COMMAND_MAKE_BODY, part, cells);
    apply(box, &command);
    free(cells);
}

area paint_draft(sandbox *box) {
    const stroke *s = &box->stroke;
    const stage_picture *p = &box->picture;
    area drawn = {0};
    if (!s->active) return drawn;
    ash_color color = ash_materials_info(materials_of(box), s->material).colors[0];
    color.a = 0xFF;
    ash_shape shape;
    if (pending_shape(box, &shape))
        drawn = trace_shape(&shape, p->view, p->pixels, &color, sizeof color);
    for (int i = 0; i < s->path_length; i++) {
        shape = path_piece(box, i);
        drawn = area_joined(drawn, trace_shape(&shape, p->view, p->pixels, &color, sizeof color));
    }
    return drawn;
}

void stamp_in_place(sandbox *box, area part, const ash_material *cells, bool as_body) {
    if (as_body && (part.width > ASH_MAX_BODY_SIDE || part.height > ASH_MAX_BODY_SIDE)) {
        complain(box, "A body is at most %d cells on a side.", ASH_MAX_BODY_SIDE);
        return;
    }
    ash_material *hole = as_body ? allocate(box, area_size(part), sizeof *hole) : NULL;
    if (as_body && !hole) return;
    for (size_t i = 0; hole && i < area_size(part); i++)
        hole[i] = cells[i] == ASH_NO_MATERIAL ? ASH_NO_MATERIAL : ASH_AIR;
    const ash_command draw = stamp_command(ASH_COMMAND_DRAW, part, as_body ? hole : cells);
    const ash_command make = stamp_command(ASH_COMMAND_MAKE_BODY, part, cells);
    if (apply(box, &draw) && as_body) apply(box, &make);
    free(hole);
}

ash_material *read_body(sandbox *box, const ash_body_info *body) {
    ash_material *cells = allocate(box, (size_t)body->width * (size_t)body->height, sizeof *cells);
    ash_body_read(box->world, body->handle, cells);
    return cells;
}
