#include "sandbox/emitters.h"

#include "sandbox/draw.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

enum { CLICK_POINTS = 12, MIN_AIM = 4, FAN_REACH = 48, FAN_SPEED = 3, FASTEST_JET = 8 };

static const float TAP_DENSITY = 0.25F;

bool next_emitter(const sandbox *box, size_t *cursor, ash_command *emitter, point *place) {
    ash_timing timing;
    while (ash_world_scheduled(box->world, true, cursor, emitter, &timing)) {
        if (timing.until || timing.tick > ash_world_tick(box->world) + timing.every) continue;
        const ash_shape *shape = &emitter->shape;
        *place = middle_of((cell){shape->x, shape->y});
        if (emitter->kind == ASH_COMMAND_DRAW || emitter->kind == ASH_COMMAND_BLOW) return true;
    }
    return false;
}

void remove_emitters(sandbox *box, ash_shape shape) {
    ash_command emitter;
    point place;
    for (size_t i = 0; next_emitter(box, &i, &emitter, &place);) {
        const cell at = cell_of(place);
        if (!shape_contains(&shape, at)) continue;
        const ash_command stop = ash_default_command(ASH_COMMAND_STOP, ash_rect(at.x, at.y, 1, 1));
        if (!apply_command(box, &stop)) return;
        i = 0; // Removing a command has moved the later ones.
    }
}

static bool is_aimed(const stroke *s) {
    return distance(middle_of(s->start), middle_of(s->at)) >= MIN_AIM;
}

static point aim_of(const stroke *s) {
    return is_aimed(s) ? (point){s->at.x - s->start.x, s->at.y - s->start.y} : (point){0, 0};
}

// A click on an emitter removes it, and a click outside the world does nothing.
static bool may_place(sandbox *box) {
    const stroke *s = &box->stroke;
    const int near = (int)ceil(CLICK_POINTS / camera_scale(&box->camera));
    if (!is_aimed(s)) remove_emitters(box, brush_shape(s->start, s->start, near));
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
    tap.vx = (float)clamp(aim_of(s).x / 8, -FASTEST_JET, FASTEST_JET);
    tap.vy = (float)clamp(aim_of(s).y / 8, -FASTEST_JET, FASTEST_JET);
    place(box, &tap);
}

void fan_release(sandbox *box) {
    const stroke *s = &box->stroke;
    if (!may_place(box)) return;
    const point aim = is_aimed(s) ? aim_of(s) : (point){0, -FAN_REACH};
    const cell end = {s->start.x + (int)aim.x, s->start.y + (int)aim.y};
    const double length = distance(aim, (point){0, 0});
    ash_command fan =
        ash_default_command(ASH_COMMAND_BLOW, brush_shape(s->start, end, box->radius + 3));
    fan.vx = (float)(aim.x / length * FAN_SPEED);
    fan.vy = (float)(aim.y / length * FAN_SPEED);
    place(box, &fan);
}
