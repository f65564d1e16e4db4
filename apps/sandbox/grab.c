#include "sandbox/grab.h"

#include "sandbox/draw.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

#include <stdlib.h>

enum { GRAB_MARGIN = 3, FLIP_MARGIN = 1, MIN_PIECE_RADIUS = 3, FASTEST_SWEEP = 7 };

ash_body body_near(const sandbox *box, cell at) {
    for (int margin = 0; margin <= GRAB_MARGIN; margin++) {
        const area part = area_between(at, at, margin);
        EACH_CELL(c, part) {
            const ash_body body = ash_body_at(box->world, c.x, c.y);
            if (body) return body;
        }
    }
    return 0;
}

static bool can_be_torn(const sandbox *box, ash_material material) {
    return material != ASH_NO_MATERIAL && box->phases[material] == ASH_SOLID &&
           !ash_materials_info(materials_of(box), material).anchored;
}

static ash_body tear_out(sandbox *box, cell at) {
    if (!can_be_torn(box, ash_world_cell(box->world, at.x, at.y).material)) return 0;
    const ash_shape lump = ash_circle(at.x, at.y, max_int(box->radius, MIN_PIECE_RADIUS));
    const area part = shape_bounds(&lump);
    ash_material *cells = read_cells(box, part);
    if (!cells) return 0;
    EACH_CELL(c, part) {
        ash_material *there = &cells[area_index(part, c)];
        if (!shape_contains(&lump, c) || !can_be_torn(box, *there) ||
            ash_body_at(box->world, c.x, c.y))
            *there = ASH_NO_MATERIAL;
    }
    stamp_in_place(box, part, cells, true);
    free(cells);
    return body_near(box, at);
}

// The held body may have burned or broken since the last command.
static void command_held_body(sandbox *box, ash_command_kind kind, point at) {
    stroke *s = &box->stroke;
    const ash_body_info body = ash_body_get(box->world, s->held);
    s->held = body.handle;
    if (!s->held) return;
    ash_command command = ash_default_command(kind, (ash_shape){0});
    command.body.target.handle = s->held;
    command.body.x = (float)at.x;
    command.body.y = (float)at.y;
    if (kind == ASH_COMMAND_TUNE_BODY) {
        command.body.traits = body.traits;
        command.body.traits.kinematic = s->is_emerging;
    }
    apply_command(box, &command);
}

static void set_emerging(sandbox *box, bool on) {
    box->stroke.is_emerging = on;
    command_held_body(box, ASH_COMMAND_TUNE_BODY, (point){0, 0});
}

static bool is_clear_of_terrain(const sandbox *box, const ash_body_info *body) {
    const area around = {body->left, body->top, body->width, body->height};
    EACH_CELL(c, around) {
        const ash_material there = ash_world_cell(box->world, c.x, c.y).material;
        if (there == ASH_NO_MATERIAL ||
            (box->phases[there] == ASH_SOLID && !ash_body_at(box->world, c.x, c.y)))
            return false;
    }
    return true;
}

// A body does not show those of its cells that are inside terrain.
static bool is_half_buried(const sandbox *box, const ash_body_info *body) {
    const area around = {body->left, body->top, body->width, body->height};
    int shown = 0;
    EACH_CELL(c, around) shown += ash_body_at(box->world, c.x, c.y) == body->handle;
    return 2 * shown < body->cells;
}

bool flip_near(sandbox *box, cell at) {
    const area part = area_between(at, at, FLIP_MARGIN);
    EACH_CELL(c, part) {
        if (!ash_world_circuit_at(box->world, c.x, c.y).flips) continue;
        const ash_command command = ash_default_command(ASH_COMMAND_FLIP, ash_circle(c.x, c.y, 0));
        apply_command(box, &command);
        return true;
    }
    return false;
}

void grab_press(sandbox *box) {
    stroke *s = &box->stroke;
    s->held = 0;
    s->is_emerging = false;
    if (flip_near(box, s->at)) return;
    s->held = body_near(box, s->at);
    if (!s->held && (s->held = tear_out(box, s->at))) {
        const ash_body_info lump = ash_body_get(box->world, s->held);
        s->torn_at = (point){lump.x, lump.y};
        set_emerging(box, true);
    }
    command_held_body(box, ASH_COMMAND_DRAG_BODY, middle_of(s->at));
}

static void sweep(sandbox *box, ash_command_kind kind) {
    const stroke *s = &box->stroke;
    ash_command command =
        ash_default_command(kind, brush_shape(s->at_last_tick, s->at, box->radius));
    command.vx = (float)clamp(s->at.x - s->at_last_tick.x, -FASTEST_SWEEP, FASTEST_SWEEP);
    command.vy = (float)clamp(s->at.y - s->at_last_tick.y, -FASTEST_SWEEP, FASTEST_SWEEP);
    apply_command(box, &command);
}

void grab_hold(sandbox *box) {
    const stroke *s = &box->stroke;
    const ash_body_info body = ash_body_get(box->world, s->held);
    if (s->is_emerging && is_clear_of_terrain(box, &body)) set_emerging(box, false);
    if (same_cell(s->at, s->at_last_tick)) return;
    if (s->held) {
        command_held_body(box, ASH_COMMAND_DRAG_BODY, middle_of(s->at));
    } else {
        sweep(box, ASH_COMMAND_THROW);
        sweep(box, ASH_COMMAND_BLOW);
    }
}

// A lump that is let go inside terrain goes back to its hole.
void grab_release(sandbox *box) {
    const stroke *s = &box->stroke;
    command_held_body(box, ASH_COMMAND_RELEASE_BODY, middle_of(s->at));
    if (!s->is_emerging) return;
    const ash_body_info body = ash_body_get(box->world, s->held);
    if (is_half_buried(box, &body)) {
        command_held_body(box, ASH_COMMAND_PLACE_BODY, s->torn_at);
        command_held_body(box, ASH_COMMAND_DRIVE_BODY, (point){0, 0});
    }
    set_emerging(box, false);
}
