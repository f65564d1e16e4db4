#include "sandbox/emitters.h"

#include "sandbox/draw.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

enum { FAN_REACH = 48, FAN_SPEED = 3, FASTEST_JET = 8 };

static const float TAP_DENSITY = 0.25F;

bool next_emitter(const sandbox *box, size_t *cursor, emitter *found) {
    ash_timing timing;
    while (ash_world_scheduled(box->world, true, cursor, &found->command, &timing)) {
        if (timing.until || timing.tick > ash_world_tick(box->world) + timing.every) continue;
        // A line blows from its start. Any other shape is shown at its middle.
        const ash_shape *shape = &found->command.shape;
        found->place = shape->kind == ASH_SHAPE_LINE ? middle_of((cell){shape->x, shape->y})
                                                     : middle_of_area(shape_bounds(shape));
        found->every = timing.every;
        if (found->command.kind == ASH_COMMAND_DRAW || found->command.kind == ASH_COMMAND_BLOW)
            return true;
    }
    return false;
}

bool start_emitter(sandbox *box, const ash_command *command, int64_t every) {
    ash_error error;
    const ash_timing for_ever = {.tick = ash_world_tick(box->world), .every = every};
    if (ash_world_schedule(box->world, command, for_ever, &error) != ASH_OK)
        return show_error(box, "%s", error.message);
    box->stroke.changed = true;
    return true;
}

bool stop_emitter(sandbox *box, const emitter *e) {
    const ash_command stop = ash_default_command(
        ASH_COMMAND_STOP, ash_rect(e->command.shape.x, e->command.shape.y, 1, 1));
    return apply_command(box, &stop);
}

static bool is_touched(const emitter *e, const ash_shape *by) {
    return shape_contains(by, cell_of(e->place)) ||
           (e->command.shape.kind == ASH_SHAPE_CIRCLE &&
            shape_contains(&e->command.shape, (cell){by->x, by->y}));
}

void remove_emitters(sandbox *box, ash_shape shape) {
    emitter e;
    for (size_t i = 0; next_emitter(box, &i, &e);) {
        if (!is_touched(&e, &shape)) continue;
        if (!stop_emitter(box, &e)) return;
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
    start_emitter(box, &tap, 1);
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
    start_emitter(box, &fan, 1);
}
