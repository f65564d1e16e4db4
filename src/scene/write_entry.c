// A command as an entry, by the fields of its kind. A field at its default is left out.
#include "grid/shape.h"
#include "scene/packed.h"
#include "scene/writer.h"

#include <inttypes.h>
#include <math.h>

// Arrays up to this size stay readable. Larger ones are compressed.
static bool is_large(const ash_shape *shape) {
    return shape_stamp_size(shape) > 256;
}

static void put_packed(ash_text *text, const char *key, const ash_shape *shape, const void *items,
                       size_t item_size) {
    ash_emit_key(text, key);
    ash_emit_packed(text, items, shape_stamp_size(shape), item_size);
}

static void put_count(ash_text *text, const char *key, uint64_t value) {
    ash_emit_key(text, key);
    ash_emit(text, "%" PRIu64, value);
}

static void put_place(ash_text *text, const char *key, const ash_shape *shape, int count, int third,
                      int fourth) {
    const int numbers[] = {shape->x, shape->y, third, fourth};
    ash_emit_key(text, key);
    for (int i = 0; i < count; i++) ash_emit(text, "%s%d", i ? ", " : "[", numbers[i]);
    ash_emit(text, "]");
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
    if (shape->kind == ASH_SHAPE_LINE) {
        put_place(text, "line", shape, 4, shape->end_x, shape->end_y);
        if (shape->radius) put_count(text, "thickness", 2 * (uint64_t)shape->radius + 1);
    } else if (shape->kind == ASH_SHAPE_CIRCLE) {
        put_place(text, "circle", shape, 3, shape->radius, 0);
    } else if (shape->kind == ASH_SHAPE_STAMP && !is_large(shape)) {
        put_map(text, materials, shape, draws);
    } else {
        put_place(text, "rect", shape, 4, shape->width, shape->height);
        if (shape->cells)
            put_packed(text, draws ? "cells" : "covers", shape, shape->cells, sizeof *shape->cells);
    }
}

static void put_stored_cells(ash_text *text, const char *key, const ash_command *command) {
    if (is_large(&command->shape)) {
        put_packed(text, key, &command->shape, command->stored, sizeof *command->stored);
        return;
    }
    ash_emit(text, ", %s: \"", key);
    const ash_stored_cell *cell = command->stored;
    for (int y = 0; y < command->shape.height; y++) {
        ash_emit(text, "\n      ");
        for (int x = 0; x < command->shape.width; x++, cell++) {
            if (memcmp(cell, &(ash_stored_cell){0}, sizeof *cell) == 0) {
                ash_emit_bytes(text, ".", 1);
            } else {
                ash_emit(text, "%04x%04x%02x%02x%04x", cell->material, (uint16_t)cell->heat,
                         cell->life, cell->motion, cell->marks);
                if (cell->look) ash_emit(text, "+%08x", (unsigned)cell->look);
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

static void put_field(ash_text *text, const ash_materials *materials, const ash_command *command,
                      const ash_command_field *field) {
    const char *const key = field->key.name;
    const void *const place = field_place(field, command);
    const ash_shape *shape = &command->shape;
    switch (field->type) {
    case FIELD_SHAPE: put_shape(text, materials, command); break;
    case FIELD_CIRCLE: put_place(text, key, shape, 3, shape->radius, 0); break;
    case FIELD_RECT: put_place(text, key, shape, 4, shape->width, shape->height); break;
    case FIELD_REF: put_ref(text, key, place); break;
    case FIELD_STORED: put_stored_cells(text, key, command); break;
    case FIELD_COLORS: put_colors(text, command); break;
    case FIELD_SWITCH: ash_emit_key(text, key), ash_emit(text, "true"); break;
    case FIELD_NAME: ash_emit_key(text, key), ash_emit_string(text, place); break;
    case FIELD_ANY_MATERIAL:
    case FIELD_SOLID:
    case FIELD_MATERIAL:
        ash_emit_key(text, key);
        ash_emit_string(text, ash_materials_name(materials, *(const ash_material *)place));
        break;
    case FIELD_VALUE:
        ash_emit_key(text, key);
        ash_emit_value(text, &field->key,
                       field->sign ? &(float){fabsf(*(const float *)place)} : place);
    }
}

// `has_verb` is whether a verb has been written, since an entry needs one.
static bool is_written(const ash_timed_command *timed, const ash_command_field *field,
                       bool has_verb) {
    const ash_command *command = &timed->command;
    if (field->type == FIELD_MATERIAL) return command->shape.kind != ASH_SHAPE_STAMP;
    if (field->sign) return (*(const float *)field_place(field, command) < 0) == (field->sign < 0);
    return field->type == FIELD_SHAPE || field->required || field->always_written ||
           (field->verb && !has_verb && !field->alone && !field->given_flag) ||
           (field->true_in_taps && timed->timing.every) || ash_field_is_set(field, command);
}

void ash_write_entry(ash_text *text, const ash_materials *materials, const ash_timed_command *timed,
                     int64_t start) {
    const ash_command *command = &timed->command;
    const ash_timing timing = timed->timing;
    ash_emit(text, "{");
    if (!timed->early || timing.tick > start || timing.every)
        put_count(text, timed->early ? "after" : "tick", (uint64_t)(timing.tick - start));
    if (timing.every) put_count(text, "every", (uint64_t)timing.every);
    if (timing.until) put_count(text, "until", (uint64_t)(timing.until - start));
    bool has_verb = false;
    EACH_FIELD(field, command->kind) {
        if (!is_written(timed, field, has_verb)) continue;
        put_field(text, materials, command, field);
        has_verb |= field->verb;
        if (field->alone) break;
    }
    ash_emit(text, "}");
}
