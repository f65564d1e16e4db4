#include "sandbox/wires.h"

#include "sandbox/draw.h"
#include "sandbox/grab.h"
#include "sandbox/message.h"
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { PART_MARGIN = 2, SNAP_CELLS = 4 };

const list_item WIRE_OPTIONS[WIRE_OPTION_COUNT] = {
    {"battery", "Battery", NULL, "Drag to lay a wire. Click to place a source of current."},
    {"switch", "Switch", NULL, "Drag to lay a wire. Click to place a switch, or to flip one."},
    {"lamp", "Lamp", NULL, "Drag to lay a wire. Click to place a lamp."},
    {"clock", "Clock", NULL, "Drag to lay a wire. Click to place a source that blinks."},
    {"detonator", "Detonator", NULL, "Drag to lay a wire. Click to place what current sets off."},
};

static ash_material material_at(const sandbox *box, cell c) {
    return ash_world_cell(box->world, c.x, c.y).material;
}

static bool is_electrical(const sandbox *box, cell c) {
    const char *group = ash_materials_info(materials_of(box), material_at(box, c)).group;
    return group && !strcmp(group, "electrical");
}

// The nearest cell of a circuit, if there is one close by.
static cell snapped(const sandbox *box, cell at) {
    cell best = at;
    double least = INFINITY;
    const area around = area_between(at, at, SNAP_CELLS);
    EACH_CELL(c, around) {
        const double away = distance(middle_of(c), middle_of(at));
        if (away < least && is_electrical(box, c)) best = c, least = away;
    }
    return best;
}

// The longer leg comes first.
void wire_route(const sandbox *box, cell route[3]) {
    const cell from = snapped(box, box->stroke.start), to = snapped(box, box->stroke.at);
    const bool is_level = abs(to.x - from.x) >= abs(to.y - from.y);
    route[0] = from;
    route[1] = is_level ? (cell){to.x, from.y} : (cell){from.x, to.y};
    route[2] = to;
}

static void draw_area(sandbox *box, area part, const char *name) {
    ash_command draw =
        ash_default_command(ASH_COMMAND_DRAW, ash_rect(part.x, part.y, part.width, part.height));
    draw.material = ash_material_named(box->world, name);
    if (draw.material == ASH_NO_MATERIAL) {
        show_message(box, "This world is too old to have the material %s.", name);
    } else if (area_size(area_intersection(part, world_area(box)))) {
        apply_command(box, &draw);
    }
}

static bool crosses_wire(const sandbox *box, cell c, cell way) {
    const ash_material wire = ash_material_named(box->world, "wire");
    return material_at(box, (cell){c.x + way.y, c.y + way.x}) == wire &&
           material_at(box, (cell){c.x - way.y, c.y - way.x}) == wire &&
           material_at(box, c) == wire;
}

// It passes through circuits and bodies, and leaves them as they are. Wires also join at their
// corners, so a crossing is three cells wide.
static void lay_leg(sandbox *box, const cell route[3], int leg) {
    const cell to = route[leg + 1];
    cell c = route[leg];
    const cell way = {(to.x > c.x) - (to.x < c.x), (to.y > c.y) - (to.y < c.y)};
    area run = {0};
    for (bool is_last = false; !is_last; c = (cell){c.x + way.x, c.y + way.y}) {
        is_last = same_cell(c, to);
        const bool is_free = !is_electrical(box, c) && !ash_body_at(box->world, c.x, c.y);
        if (is_free) run = area_union(run, area_between(c, c, 0));
        if (is_free && !is_last) continue;
        draw_area(box, run, "wire");
        run = (area){0};
        if (!is_last && !same_cell(c, route[leg]) && crosses_wire(box, c, way))
            draw_area(box, area_between(c, c, 1), "crossing");
    }
}

void wire_release(sandbox *box) {
    const cell at = box->stroke.start;
    if (!stroke_is_click(box)) {
        cell route[3];
        wire_route(box, route);
        for (int leg = 0; leg < 2; leg++) lay_leg(box, route, leg);
    } else if (!flip_near(box, at)) {
        // A part that is put beside a wire goes into it.
        const cell on = snapped(box, at);
        const bool is_wire = material_at(box, on) == ash_material_named(box->world, "wire");
        draw_area(box, area_between(is_wire ? on : at, is_wire ? on : at, PART_MARGIN),
                  WIRE_OPTIONS[box->options[TOOL_WIRE]].name);
    }
}
