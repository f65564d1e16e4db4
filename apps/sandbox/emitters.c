#include "sandbox/emitters.h"

#include "sandbox/draw.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

enum { FAN_REACH = 48, FAN_SPEED = 3, FASTEST_JET = 8 };

static const float TAP_DENSITY = 0.25F;

bool next_emitter(const sandbox *box, size_t *cursor, ash_command *emitter, point *place) {
    ash_timing timing;
    while (ash_world_scheduled(box->world, true, cursor, emitter, &timing)) {
        if (timing.until || timing.tick > ash_world_tick(box->world) + timing.every) continue;
        // A line blows from its start. Any other shape is shown at its middle.
        const ash_shape *shape = &emitter->shape;
        const area all = shape_bounds(shape);
        *place = shape->kind == ASH_SHAPE_LINE
                     ? middle_of((cell){shape->x, shape->y})
                     : (point){all.x + all.width / 2.0, all.y + all.height / 2.0};
        if (emitter->kind == ASH_COMMAND_DRAW || emitter->kind == ASH_COMMAND_BLOW) return true;
    }
    return false;
}

static bool is_touched(const ash_command *emitter, point place, const ash_shape *by) {
    return shape_contains(by, cell_of(place)) ||
           (emitter->shape.kind == ASH_SHAPE_CIRCLE &&
            shape_contains(&emitter->shape, (cell){by->x, by->y}));
}

void remove_emitters(sandbox *box, ash_shape shape) {
    ash_command emitter;
    point place;
    for (size_t i = 0; next_emitter(box, &i, &emitter, &place);) {
        if (!is_touched(&emitter, place, &shape)) continue;
        const ash_command stop =
            ash_default_command(ASH_COMMAND_STOP, ash_rect(emitter.shape.x, emitter.shape.y, 1, 1));
        if (!apply_command(box, &stop)) return;
        i = 0; // Removing a command has moved the later ones.
    }
}

static point aim_of(const sandbox *box, point of_a_click) {
    const stroke *s = &box->stroke;
    return stroke_is_click(box) ? of_a_click : (point){s->at.x - s->start.x, s->at.y - s->start.y};
}

// A click on an emitter removes it, and a click outside the world does nothing.
static bool may_place(sandbox *box) {
    const stroke *s = &box->stroke;
    if (stroke_is_click(box)) remove_emitters(box, stroke_click_shape(box));
    return !s->changed && area_contains(world_area(box), s->start);
}

static void place(sandbox *box, const ash_command *command) {
    ash_error error;
    const ash_timing for_ever = {.tick = ash_world_tick(box->world), .every = 1};
    box->stroke.changed = ash_world_schedule(box->world, command, for_ever, &error) == ASH_OK ||
                          show_error(box, "%s", error.message);
}

void tap_release(sandbox *box) {
    const stroke *s = &box->stroke;
    if (!may_place(box)) return;
    if (box->phases[s->material] == ASH_SOLID) {
        show_message(box, "A tap pours a powder, a liquid or a gas. Choose one of those.");
        return;
    }
    ash_command tap = ash_default_command(
        ASH_COMMAND_DRAW, brush_shape(s->start, s->start, tool_radius(box, TOOL_TAP)));
    tap.material = s->material;
    tap.only_air = true;
    tap.density = TAP_DENSITY;
    const point aim = aim_of(box, (point){0, 0});
    tap.vx = (float)clamp(aim.x / 8, -FASTEST_JET, FASTEST_JET);
    tap.vy = (float)clamp(aim.y / 8, -FASTEST_JET, FASTEST_JET);
    place(box, &tap);
}

void fan_release(sandbox *box) {
    const stroke *s = &box->stroke;
    if (!may_place(box)) return;
    const point aim = aim_of(box, (point){0, -FAN_REACH});
    const cell end = {s->start.x + (int)aim.x, s->start.y + (int)aim.y};
    const double length = distance(aim, (point){0, 0});
    ash_command fan =
        ash_default_command(ASH_COMMAND_BLOW, brush_shape(s->start, end, box->radius + 3));
    fan.vx = (float)(aim.x / length * FAN_SPEED);
    fan.vy = (float)(aim.y / length * FAN_SPEED);
    place(box, &fan);
}
