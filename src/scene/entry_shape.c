// An entry's shape, with the cells of a stamp or paste and the colors of a sprite.
#include "base/numbers.h"
#include "grid/shape.h"
#include "scene/entry.h"

static bool is_picture(const ash_entry_draft *d) {
    return d->given.map.line || d->given.image.line;
}

// A backdrop shows an image's own colors, unless its entry says what they stand for.
static bool keeps_colors(const ash_entry_draft *d) {
    return d->value.sprite || (d->value.command.kind == ASH_COMMAND_BACKDROP &&
                               !d->given.legend.line && !d->given.command.material);
}

static bool check_one_shape(const ash_entry_draft *d) {
    static const char *const keys[] = {"rect", "circle", "line", "map", "image"};
    const bool given[] = {d->given.rect[0], d->given.circle[0], d->given.line[0], d->given.map.line,
                          d->given.image.line};
    const char *shape = NULL;
    for (int i = 0; i < ASH_COUNT_OF(keys); i++) {
        if (given[i] && shape)
            return ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, keys[i]),
                                 "an entry has one shape, and this has \"%s\" and \"%s\"", shape,
                                 keys[i]);
        if (given[i]) shape = keys[i];
    }
    return shape || ash_yaml_fail(&d->loader->yaml, d->node->line,
                                  "this entry needs a shape: \"rect\", \"circle\", \"line\", "
                                  "\"map\" or \"image\"");
}

// A key that would do nothing with this shape is a mistake.
static bool check_keys_fit_shape(const ash_entry_draft *d) {
    const ash_entry_values *given = &d->given;
    const char *const with_picture = "goes only with \"map\" or \"image\"";
    const struct {
        const char *key;
        bool misplaced;
        const char *cause;
    } rules[] = {
        {"thickness", given->thickness && !given->line[0], "goes only with \"line\""},
        {"legend", given->legend.line && !is_picture(d), with_picture},
        {"at", given->at[0] && !is_picture(d), with_picture},
        {"cells", given->cells.line && !given->rect[0], "goes only with \"rect\" or \"paste\""},
        {"stored", given->stored.line && (!given->rect[0] || given->cells.line),
         "goes only with a plain \"rect\""},
        {"covers", given->covers.line && !given->rect[0], "goes only with \"rect\""},
        {"material", given->command.material && given->legend.line, "does not go with \"legend\""},
        {"material", given->command.material && given->cells.line, "does not go with \"cells\""},
        {"sprite", given->sprite && !given->image.line, "goes only with \"image\""},
        {"colors", given->colors.line && !given->map.line && !given->rect[0],
         "goes only with a \"map\" or \"rect\""},
    };
    for (int i = 0; i < ASH_COUNT_OF(rules); i++)
        if (rules[i].misplaced) return entry_fail(d, rules[i].key, rules[i].cause);
    if (!command_draws(&d->value.command) || given->command.material || given->legend.line ||
        given->cells.line || given->stored.line ||
        (d->value.command.kind == ASH_COMMAND_BACKDROP &&
         (given->image.line || given->colors.line)))
        return true;
    return ash_yaml_fail(&d->loader->yaml, d->node->line, "this entry needs %s",
                         is_picture(d)
                             ? "a \"legend\" or a \"material\""
                             : "a \"material\", \"ignite: true\", \"damage\" or another action");
}

static bool check_size(const ash_entry_draft *d, const char *key, const char *part, int size) {
    return size >= 0 ||
           ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, key),
                         "the %s of \"%s\" must be 0 or more, not \"%d\"", part, key, size);
}

static bool read_rect(ash_entry_draft *d, const char *key) {
    const int *rect = d->value.rect;
    d->value.command.shape = ash_rect(rect[0], rect[1], rect[2], rect[3]);
    return check_size(d, key, "width", rect[2]) && check_size(d, key, "height", rect[3]);
}

static bool read_circle(ash_entry_draft *d, const char *key, int most) {
    const int *circle = d->value.circle;
    d->value.command.shape = ash_circle(circle[0], circle[1], circle[2]);
    return (circle[2] >= 0 && circle[2] <= most) ||
           ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, key),
                         "the radius of \"%s\" must be from 0 to %d, not \"%d\"", key, most,
                         circle[2]);
}

static bool read_picture(ash_entry_draft *d) {
    ash_command *const command = &d->value.command;
    command->shape = ash_stamp(d->value.at[0], d->value.at[1], 0, 0, NULL);
    ash_legend legend = {.node = d->given.legend.line ? &d->value.legend : NULL,
                         .otherwise = command->material};
    const bool read = d->given.map.line
                          ? ash_load_map(d->loader, &d->value.map, &legend, &command->shape)
                          : ash_load_image(d->loader, &d->value.image, &legend, &command->shape,
                                           keeps_colors(d) ? &command->body.colors : NULL);
    ash_legend_free(&d->loader->yaml, &legend);
    return read;
}

// Turns the rect into a stamp.
static bool read_packed_stamp(ash_entry_draft *d, const char *key, const ash_node *node) {
    ash_shape *const shape = &d->value.command.shape;
    shape->kind = ASH_SHAPE_STAMP;
    shape->cells = ash_load_packed(d->loader, key, node, shape, sizeof *shape->cells);
    for (size_t i = 0; shape->cells && i < shape_stamp_size(shape); i++)
        if (!ash_check_cell(d->loader, node, shape->cells[i])) return false;
    return shape->cells;
}

static bool read_any_shape(ash_entry_draft *d) {
    if (!check_one_shape(d) || !check_keys_fit_shape(d)) return false;
    if (is_picture(d)) return read_picture(d);
    if (d->given.circle[0]) return read_circle(d, "circle", ASH_MAX_COORDINATE);
    if (d->given.rect[0])
        return read_rect(d, "rect") &&
               (!d->given.cells.line || read_packed_stamp(d, "cells", &d->value.cells)) &&
               (!d->given.covers.line || read_packed_stamp(d, "covers", &d->value.covers));
    const int *line = d->value.line;
    d->value.command.shape = ash_line(line[0], line[1], line[2], line[3], d->value.thickness / 2);
    return true;
}

static bool read_colors(ash_loader *loader, const ash_node *list, ash_command *command) {
    if (ash_node_is_packed(list))
        return (command->body.colors =
                    ash_load_packed(loader, "colors", list, &command->shape, sizeof(ash_color)));
    const size_t count = shape_stamp_size(&command->shape);
    if (list->kind != NODE_LIST || (size_t)list->count != count)
        return ash_yaml_fail(&loader->yaml, list->line,
                             "\"colors\" must be a list of %zu colors, one for each cell", count);
    ash_color *const colors = ash_allocate(loader->yaml.allocator, count, sizeof *colors);
    if (!colors) return yaml_fail_memory(&loader->yaml);
    command->body.colors = colors;
    const ash_form form = {.yaml = &loader->yaml};
    for (int i = 0; i < list->count; i++)
        if (!ash_read_color(&form, &(ash_key){.name = "colors"}, node_item(list, i), &colors[i]))
            return false;
    return true;
}

static bool read_field(ash_entry_draft *d, const ash_command_field *field) {
    ash_command *const command = &d->value.command;
    switch (field->type) {
    case FIELD_SHAPE: return read_any_shape(d);
    case FIELD_CIRCLE: return read_circle(d, field->key.name, (int)field->key.high);
    case FIELD_RECT: return read_rect(d, field->key.name);
    case FIELD_STORED:
        return !d->given.stored.line ||
               ash_read_stored_cells(d->loader, field->key.name, &d->value.stored, command);
    case FIELD_COLORS:
        return !d->given.colors.line || read_colors(d->loader, &d->value.colors, command);
    default: return true;
    }
}

bool ash_read_entry_shape(ash_entry_draft *draft) {
    EACH_FIELD(field, draft->value.command.kind) {
        if (!read_field(draft, field)) return false;
    }
    return true;
}
