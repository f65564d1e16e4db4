// A command as an entry. What it does not read is at its default by now, so whatever is not gets
// its key.
#include "characters/characters.h"
#include "scene/packed.h"
#include "scene/writer.h"
#include "world/state.h"

#include <inttypes.h>

// Arrays up to this size stay readable. Larger ones are compressed.
static bool is_large(const ash_shape *shape) {
    return shape_stamp_size(shape) > 256;
}

static void put_packed(ash_text *text, const char *key, const ash_shape *shape, const void *items,
                       size_t item_size) {
    ash_emit_key(text, key);
    ash_emit_packed(text, items, shape_stamp_size(shape), item_size);
}

static void put_flag(ash_text *text, const char *key, bool value) {
    ash_emit_key(text, key);
    ash_emit(text, value ? "true" : "false");
}

static void put_count(ash_text *text, const char *key, uint64_t value) {
    ash_emit_key(text, key);
    ash_emit(text, "%" PRIu64, value);
}

static void put_real(ash_text *text, const char *key, float value) {
    ash_emit_key(text, key);
    ash_emit_float(text, value);
}

static void put_reals(ash_text *text, const char *key, const float *values, int count) {
    ash_emit_key(text, key);
    ash_emit(text, "[");
    for (int i = 0; i < count; i++) {
        ash_emit_item(text);
        ash_emit_float(text, values[i]);
    }
    ash_emit(text, "]");
}

static void put_pair(ash_text *text, const char *key, float x, float y) {
    put_reals(text, key, (const float[]){x, y}, 2);
}

// A float holds any number of a shape.
static void put_place(ash_text *text, const char *key, const ash_shape *shape, int count, int third,
                      int fourth) {
    put_reals(text, key,
              (const float[]){(float)shape->x, (float)shape->y, (float)third, (float)fourth},
              count);
}

static void put_ref(ash_text *text, const char *key, const ash_body_ref *ref) {
    ash_emit_key(text, key);
    if (ref->handle) {
        ash_emit(text, "\"#%" PRIu64 "\"", ref->handle);
    } else {
        ash_emit_string(text, ref->name);
    }
}

// A material's character in a map: a letter or a digit while they last, and then an ideograph.
static void write_mark(ash_text *text, int index) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    if (index < (int)sizeof plain - 1) {
        ash_emit_bytes(text, &plain[index], 1);
    } else {
        ash_emit(text, "\\u%04X", 0x4E00u + (unsigned)index);
    }
}

static void put_map(ash_text *text, const ash_materials *materials, const ash_shape *stamp,
                    bool draws) {
    uint16_t marks[ASH_MAX_MATERIALS] = {0}, count = 0; // Counted from 1.
    put_place(text, "at", stamp, 2, 0, 0);
    if (draws) ash_emit(text, ", legend: {");
    for (size_t i = 0; i < shape_stamp_size(stamp); i++) {
        const ash_material material = stamp->cells[i];
        if (material == ASH_NO_MATERIAL || marks[material]) continue;
        marks[material] = ++count;
        if (!draws) continue;
        ash_emit_item(text);
        ash_emit(text, "\"");
        write_mark(text, count - 1);
        ash_emit(text, "\": ");
        ash_emit_string(text, ash_materials_name(materials, material));
    }
    ash_emit(text, "%s, map: [", draws ? "}" : "");
    const ash_material *cell = stamp->cells;
    for (int y = 0; y < stamp->height; y++) {
        ash_emit(text, "%s\n      \"", y ? "," : "");
        for (int x = 0; x < stamp->width; x++, cell++) {
            if (*cell == ASH_NO_MATERIAL) {
                ash_emit_bytes(text, ".", 1);
            } else {
                write_mark(text, marks[*cell] - 1);
            }
        }
        ash_emit(text, "\"");
    }
    ash_emit(text, "]");
}

static void put_shape(ash_text *text, const ash_materials *materials, const ash_command *command) {
    const ash_shape *shape = &command->shape;
    const bool draws = command_draws(command);
    if (shape->kind == ASH_SHAPE_STAMP && is_large(shape)) {
        put_place(text, "rect", shape, 4, shape->width, shape->height);
        put_packed(text, draws ? "cells" : "covers", shape, shape->cells, sizeof *shape->cells);
        return;
    }
    if (shape->kind == ASH_SHAPE_STAMP) {
        put_map(text, materials, shape, draws);
        return;
    }
    if (draws) {
        ash_emit_key(text, "material");
        ash_emit_string(text, ash_materials_name(materials, command->material));
    }
    if (shape->kind == ASH_SHAPE_LINE) {
        put_place(text, "line", shape, 4, shape->end_x, shape->end_y);
        if (shape->radius) put_count(text, "thickness", 2 * (uint64_t)shape->radius + 1);
    } else if (shape->kind == ASH_SHAPE_CIRCLE) {
        put_place(text, command->kind == ASH_COMMAND_BLAST ? "blast" : "circle", shape, 3,
                  shape->radius, 0);
    } else {
        put_place(text, command->kind == ASH_COMMAND_PASTE ? "paste" : "rect", shape, 4,
                  shape->width, shape->height);
    }
}

static void put_stored_cells(ash_text *text, const ash_command *command) {
    if (is_large(&command->shape)) {
        put_packed(text, "cells", &command->shape, command->stored, sizeof *command->stored);
        return;
    }
    ash_emit(text, ", cells: \"");
    const ash_stored_cell *cell = command->stored;
    for (int y = 0; y < command->shape.height; y++) {
        ash_emit(text, "\n      ");
        for (int x = 0; x < command->shape.width; x++, cell++) {
            if (memcmp(cell, &(ash_stored_cell){0}, sizeof *cell) == 0) {
                ash_emit_bytes(text, ".", 1);
            } else {
                ash_emit(text, "%04x%04x%02x%02x%04x", cell->material, (uint16_t)cell->heat,
                         cell->life, cell->motion, cell->marks);
            }
        }
    }
    ash_emit(text, "\"");
}

static void put_colors(ash_text *text, const ash_command *command) {
    if (is_large(&command->shape)) {
        put_packed(text, "colors", &command->shape, command->body.colors, sizeof(ash_color));
        return;
    }
    ash_emit(text, ", colors: [");
    for (size_t i = 0; i < shape_stamp_size(&command->shape); i++) {
        ash_emit_item(text);
        if (i % (size_t)command->shape.width == 0) ash_emit(text, "\n      ");
        ash_emit_color(text, command->body.colors[i]);
    }
    ash_emit(text, "]");
}

static void put_motion_and_traits(ash_text *text, const ash_command *command) {
    const ash_body_order *order = &command->body;
    const ash_body_traits traits = order->traits;
    if (command->vx != 0 || command->vy != 0) put_pair(text, "velocity", command->vx, command->vy);
    if (order->spin != 0) put_real(text, "spin", order->spin);
    if (order->angle != 0) put_real(text, "angle", order->angle);
    if (traits.kinematic) put_flag(text, "kinematic", true);
    if (traits.category != DEFAULT_TRAITS.category) put_count(text, "category", traits.category);
    if (traits.mask != DEFAULT_TRAITS.mask) put_count(text, "mask", traits.mask);
    if (traits.user) put_count(text, "user", traits.user);
}

static void put_drawing(ash_text *text, const ash_errand *errand) {
    const ash_command *command = &errand->command;
    if (command->kind == ASH_COMMAND_MAKE_BODY) {
        put_ref(text, "body", &command->body.target);
    } else if (command->only_air || errand->timing.every) {
        put_flag(text, "only_air", command->only_air);
    }
    if (command->burning) put_flag(text, "burning", true);
    if (command->has_temperature) put_real(text, "temperature", command->temperature);
    put_motion_and_traits(text, command);
    if (command->body.colors) put_colors(text, command);
}

static void put_shaped(ash_text *text, const ash_materials *materials, const ash_errand *errand) {
    const ash_command *command = &errand->command;
    const char *const verb = ash_command_names[command->kind];
    put_shape(text, materials, command);
    switch (command->kind) {
    case ASH_COMMAND_DRAW:
    case ASH_COMMAND_MAKE_BODY: put_drawing(text, errand); break;
    case ASH_COMMAND_THROW:
    case ASH_COMMAND_BLOW: put_pair(text, verb, command->vx, command->vy); break;
    case ASH_COMMAND_SET_TEMPERATURE:
    case ASH_COMMAND_HEAT: put_real(text, verb, command->temperature); break;
    case ASH_COMMAND_BLAST:
    case ASH_COMMAND_PASTE: break;
    default: put_flag(text, verb, true);
    }
    if (command->power != 1) put_real(text, "power", command->power);
    if (command->density != 1) put_real(text, "density", command->density);
    if (command->stored) put_stored_cells(text, command);
}

static void put_body_order(ash_text *text, const ash_command *command) {
    const ash_body_order *order = &command->body;
    const ash_command_kind kind = command->kind;
    if (order->joint) {
        put_count(text, "remove_joint", order->joint);
        return;
    }
    put_ref(text, ash_command_names[kind], &order->target);
    if (order->other.handle || order->other.name[0]) put_ref(text, "to", &order->other);
    if (order->at_point || kind == ASH_COMMAND_PLACE_BODY || kind == ASH_COMMAND_DRAG_BODY ||
        kind == ASH_COMMAND_HINGE || kind == ASH_COMMAND_ROPE)
        put_pair(text, "at", order->x, order->y);
    if (kind == ASH_COMMAND_ROPE) put_pair(text, "end", order->other_x, order->other_y);
    if (order->length != 0) put_real(text, "length", order->length);
    put_motion_and_traits(text, command);
}

// In full, so that a change of the defaults does not change a recording.
static void put_character_traits(ash_text *text, const ash_character_traits *traits) {
    put_pair(text, "size", (float)traits->width, (float)traits->height);
    put_real(text, "speed", traits->speed);
    put_real(text, "jump_height", traits->jump_height);
    put_real(text, "strength", traits->strength);
    put_real(text, "health", traits->health);
    ash_emit_key(text, "color");
    ash_emit_color(text, traits->color);
    if (traits->user) put_count(text, "user", traits->user);
}

static void put_character_order(ash_text *text, const ash_command *command) {
    const ash_character_order *order = &command->character;
    put_ref(text, "character", &order->target);
    switch (command->kind) {
    case ASH_COMMAND_MAKE_CHARACTER: put_pair(text, "at", order->x, order->y); break;
    case ASH_COMMAND_DESTROY_CHARACTER: put_flag(text, "remove", true); break;
    case ASH_COMMAND_STEER_CHARACTER: put_real(text, "move", order->input.move); break;
    case ASH_COMMAND_PLACE_CHARACTER: put_pair(text, "place", order->x, order->y); break;
    case ASH_COMMAND_PUSH_CHARACTER: put_pair(text, "push", command->vx, command->vy); break;
    case ASH_COMMAND_HURT_CHARACTER:
        put_real(text, order->amount < 0 ? "heal" : "hurt", fabsf(order->amount));
        break;
    default: put_flag(text, "tune", true);
    }
    if (order->input.dive != 0) put_real(text, "dive", order->input.dive);
    if (order->input.jump) put_flag(text, "jump", true);
    if (command->burning) put_flag(text, "burning", true);
    if (command_has_character_traits(command->kind)) put_character_traits(text, &order->traits);
}

void ash_write_entry(ash_text *text, const ash_materials *materials, const ash_errand *errand,
                     int64_t start) {
    const ash_command *command = &errand->command;
    const ash_timing timing = errand->timing;
    ash_emit(text, "{");
    if (!errand->early || timing.tick > start || timing.every)
        put_count(text, errand->early ? "after" : "tick", (uint64_t)(timing.tick - start));
    if (timing.every) put_count(text, "every", (uint64_t)timing.every);
    if (timing.until) put_count(text, "until", (uint64_t)(timing.until - start));
    if (command_is_for_character(command->kind)) {
        put_character_order(text, command);
    } else if (command->kind > ASH_COMMAND_MAKE_BODY) {
        put_body_order(text, command);
    } else if (command->kind == ASH_COMMAND_WIND) {
        put_real(text, "wind", command->vx);
    } else {
        put_shaped(text, materials, errand);
    }
    ash_emit(text, "}");
}
