#include "sandbox/grab.h"

#include "sandbox/draw.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

#include <stdlib.h>

enum { GRAB_MARGIN = 3, FLIP_MARGIN = 1, MIN_PIECE_RADIUS = 3, FASTEST_SWEEP = 7 };

static ash_body body_near(const sandbox *box, cell at) {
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
    const ash_shape piece = ash_circle(at.x, at.y, max_int(box->radius, MIN_PIECE_RADIUS));
    const area part = shape_bounds(&piece);
    ash_material *cells = read_cells(box, part);
    if (!cells) return 0;
    EACH_CELL(c, part) {
        ash_material *there = &cells[area_index(part, c)];
        if (!shape_contains(&piece, c) || !can_be_torn(box, *there) ||
            ash_body_at(box->world, c.x, c.y))
            *there = ASH_NO_MATERIAL;
    }
    stamp_in_place(box, part, cells, true);
    free(cells);
    return body_near(box, at);
}

// The held body may have burned or broken since the last command.
static void command_held_body(sandbox *box, ash_command_kind kind) {
    stroke *s = &box->stroke;
    if (!ash_body_get(box->world, s->held).handle) s->held = 0;
    if (!s->held) return;
    ash_command command = ash_default_command(kind, (ash_shape){0});
    command.body.target.handle = s->held;
    command.body.x = (float)middle_of(s->at).x;
    command.body.y = (float)middle_of(s->at).y;
    apply_command(box, &command);
}

// A switch is small, so a near miss counts.
static bool flip_near(sandbox *box, cell at) {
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
    if (flip_near(box, s->at)) return;
    s->held = body_near(box, s->at);
    if (!s->held) s->held = tear_out(box, s->at);
    command_held_body(box, ASH_COMMAND_DRAG_BODY);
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
    if (same_cell(box->stroke.at, box->stroke.at_last_tick)) return;
    if (box->stroke.held) {
        command_held_body(box, ASH_COMMAND_DRAG_BODY);
    } else {
        sweep(box, ASH_COMMAND_THROW);
        sweep(box, ASH_COMMAND_BLOW);
    }
}

void grab_release(sandbox *box) {
    command_held_body(box, ASH_COMMAND_RELEASE_BODY);
}
