// The entries that have a shape. The shape, the action and the time are read apart: a new action is
// a row in ENTRY_KEYS and a case in read_action.
#include "ashfall/heat.h"
#include "base/numbers.h"
#include "materials/files.h"
#include "scene/loader.h"

#include <string.h>

typedef struct fields {
    int rect[4], circle[3], line[4], thickness, at[2];
    ash_node map, image, legend, cells, outline;

    ash_material material;
    bool ignite, stop, burning, only_air;
    float thrown[2], blown[2], velocity[2], density;
    float temperature, heat, power;
    int blast[3];

    char body[ASH_BODY_NAME_SIZE];
    float spin, angle;
    bool sprite;
    ash_node colors;
    ash_trait_fields traits;

    ash_timing timing;
} fields;

// An entry as it is written.
typedef struct draft {
    ash_loader *loader;
    const ash_node *node;
    fields value, given;
} draft;

static bool read_material(const ash_form *form, const ash_key *key, const ash_node *node,
                          void *field) {
    const ash_loader *loader = form->context;
    return ash_materials_read_name(loader->scene->materials, form->yaml, key->name, node, field);
}

static const char *const CIRCLE[] = {"x", "y", "radius", NULL};
static const char *const LINE[] = {"x", "y", "end x", "end y", NULL};

#define KEY(name, field, reader) ASH_KEY(fields, name, field, reader)

// The first SHAPE_KEYS are the shapes.
enum { SHAPE_KEYS = 6 };
static const ash_key ENTRY_KEYS[] = {
    {KEY("rect", rect, ash_read_ints), ANYWHERE, .words = RECT},
    {KEY("circle", circle, ash_read_ints), ANYWHERE, .words = CIRCLE},
    {KEY("line", line, ash_read_ints), ANYWHERE, .words = LINE},
    {KEY("map", map, ash_read_node)},
    {KEY("image", image, ash_read_node)},
    {KEY("blast", blast, ash_read_ints), ANYWHERE, .words = CIRCLE},
    {KEY("thickness", thickness, ash_read_int), .low = 1, .high = 2 * ASH_MAX_COORDINATE + 1},
    {KEY("legend", legend, ash_read_node)},
    {KEY("cells", cells, ash_read_node)},
    {KEY("covers", outline, ash_read_node)},
    {KEY("at", at, ash_read_ints), ANYWHERE, .words = POINT},
    {KEY("material", material, read_material)},
    {KEY("ignite", ignite, ash_read_bool)},
    {KEY("stop", stop, ash_read_bool)},
    {KEY("throw", thrown, ash_read_floats), ANYWHERE, .words = VELOCITY},
    {KEY("blow", blown, ash_read_floats), ANYWHERE, .words = VELOCITY},

    {KEY("density", density, ash_read_float), .high = 1},
    {KEY("burning", burning, ash_read_bool)},
    {KEY("velocity", velocity, ash_read_floats), ANYWHERE, .words = VELOCITY},
    {KEY("only_air", only_air, ash_read_bool)},
    {KEY("temperature", temperature, ash_read_float), .low = ASH_MIN_TEMPERATURE,
     .high = ASH_MAX_TEMPERATURE},
    {KEY("heat", heat, ash_read_float), .low = ASH_MIN_TEMPERATURE - ASH_MAX_TEMPERATURE,
     .high = ASH_MAX_TEMPERATURE - ASH_MIN_TEMPERATURE},
    {KEY("power", power, ash_read_float), .high = ASH_MAX_BLAST_POWER},
    {KEY("body", body, ash_read_body_name)},
    {KEY("spin", spin, ash_read_float), ANYWHERE},
    {KEY("angle", angle, ash_read_float), ANYWHERE},
    {KEY("sprite", sprite, ash_read_bool)},
    {KEY("colors", colors, ash_read_node)},
    TRAIT_KEYS,
    TIMING_KEYS,
    {0},
};

static bool is_stamp(const draft *d) {
    return d->given.map.line || d->given.image.line;
}

static bool is_throw(const draft *d) {
    return d->given.thrown[0] != 0;
}

static bool is_gust(const draft *d) {
    return d->given.blown[0] != 0;
}

// The key of an action other than drawing, or NULL; `skip` passes over that many. A temperature
// with a material is part of drawing.
static const char *other_action(const draft *d, int skip) {
    const fields *given = &d->given;
    const bool sets =
        given->temperature != 0 && !given->material && !given->legend.line && !given->cells.line;
    const char *const keys[] = {d->value.ignite ? "ignite" : NULL, is_throw(d) ? "throw" : NULL,
                                is_gust(d) ? "blow" : NULL,        given->blast[0] ? "blast" : NULL,
                                given->heat != 0 ? "heat" : NULL,  sets ? "temperature" : NULL,
                                d->value.stop ? "stop" : NULL};
    for (int i = 0; i < ASH_COUNT_OF(keys); i++)
        if (keys[i] && skip-- == 0) return keys[i];
    return NULL;
}

static bool check_one_shape(const draft *d) {
    const char *shape = NULL;
    for (const ash_key *key = ENTRY_KEYS; key < ENTRY_KEYS + SHAPE_KEYS; key++) {
        if (!((const char *)&d->given)[key->offset]) continue;
        if (shape) {
            return ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, key->name),
                                 "an entry has one shape, and this has \"%s\" and \"%s\"", shape,
                                 key->name);
        }
        shape = key->name;
    }
    return shape || ash_yaml_fail(&d->loader->yaml, d->node->line,
                                  "this entry needs a shape: \"rect\", \"circle\", \"line\", "
                                  "\"map\" or \"image\"");
}

// A key that would do nothing where it stands is a slip.
static bool check_company(const draft *d) {
    const fields *given = &d->given;
    const char *const action = other_action(d, 0), *const second_action = other_action(d, 1);
    const bool draws = !action;
    const bool body = given->body[0];
    const char *const with_body = "goes only with \"body\"";
    const char *const with_stamp = "goes only with \"map\" or \"image\"";
    const char *const with_action = NULL; // Stands for: does not go with the action.
    const struct {
        const char *key;
        bool misplaced;
        const char *cause;
    } rules[] = {
        {"thickness", given->thickness && !given->line[0], "goes only with \"line\""},
        {"legend", given->legend.line && !is_stamp(d), with_stamp},
        {"cells", given->cells.line && !given->rect[0], "goes only with \"rect\" or \"paste\""},
        {"covers", given->outline.line && !given->rect[0], "goes only with \"rect\""},
        {"covers", given->outline.line && (draws || given->cells.line), "does not go with drawing"},
        {"cells", given->cells.line && !draws, with_action},
        {"material", given->material && given->cells.line, "does not go with \"cells\""},
        {"at", given->at[0] && !is_stamp(d), with_stamp},
        {"material", given->material && given->legend.line, "does not go with \"legend\""},
        {"material", given->material && d->value.ignite,
         "does not go with \"ignite\"; \"burning: true\" draws fuel alight"},
        {"material", given->material && is_throw(d),
         "does not go with \"throw\"; \"velocity\" draws matter in flight"},
        {"material", given->material && !draws, with_action},
        {second_action, second_action, with_action},
        {"temperature", given->temperature != 0 && given->legend.line && !draws, with_action},
        {"power", given->power != 0 && !given->blast[0], "goes only with \"blast\""},
        {"density", given->density != 0 && given->blast[0], with_action},
        {"burning", given->burning && !draws, with_action},
        {"velocity", given->velocity[0] != 0 && !draws, with_action},
        {"only_air", given->only_air && !draws, with_action},
        {"body", body && !draws, with_action},
        {"only_air", given->only_air && body, "does not go with \"body\""},
        {"spin", given->spin != 0 && !body, with_body},
        {"angle", given->angle != 0 && !body, with_body},
        {"kinematic", given->traits.kinematic && !body, with_body},
        {"category", given->traits.category && !body, with_body},
        {"mask", given->traits.mask && !body, with_body},
        {"user", given->traits.user && !body, with_body},
        {"sprite", given->sprite && !(body && given->image.line),
         "goes only with \"body\" and \"image\""},
        {"colors", given->colors.line && !(body && (given->map.line || given->rect[0])),
         "goes only with \"body\" and a \"map\" or \"rect\""},
    };
    for (int i = 0; i < ASH_COUNT_OF(rules); i++) {
        if (!rules[i].misplaced) continue;
        const char *const key = rules[i].key;
        if (!rules[i].cause) return ash_fail_company(&d->loader->yaml, d->node, key, action);
        return ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, key), "\"%s\" %s", key,
                             rules[i].cause);
    }
    return true;
}

static bool check_action(const draft *d) {
    if (other_action(d, 0) || d->given.material || d->given.legend.line || d->given.cells.line)
        return true;
    return ash_yaml_fail(
        &d->loader->yaml, d->node->line, "this entry needs %s",
        is_stamp(d) ? "a \"legend\" or a \"material\""
                    : "a \"material\", \"ignite: true\", \"throw\", \"temperature\" or \"heat\"");
}

static bool read_stamp(const draft *d, ash_command *command) {
    ash_shape *const shape = &command->shape;
    *shape = ash_stamp(d->value.at[0], d->value.at[1], 0, 0, NULL);
    ash_legend legend = {.node = d->given.legend.line ? &d->value.legend : NULL,
                         .otherwise = d->value.material};
    const bool read = d->given.map.line
                          ? ash_load_map(d->loader, &d->value.map, &legend, shape)
                          : ash_load_image(d->loader, &d->value.image, &legend, shape,
                                           d->value.sprite ? &command->body.colors : NULL);
    ash_legend_free(d->loader, &legend);
    return read;
}

static bool check_size(const draft *d, const char *key, const char *part, int size) {
    return size >= 0 ||
           ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, key),
                         "the %s of \"%s\" must be 0 or more, not \"%d\"", part, key, size);
}

static bool read_packed_stamp(const draft *d, ash_shape *shape) {
    shape->kind = ASH_SHAPE_STAMP;
    const ash_node *node = d->given.cells.line ? &d->value.cells : &d->value.outline;
    shape->cells = ash_load_packed(d->loader, d->given.cells.line ? "cells" : "covers", node, shape,
                                   sizeof *shape->cells);
    for (size_t i = 0; shape->cells && i < (size_t)shape->width * (size_t)shape->height; i++)
        if (!ash_check_cell(d->loader, node, shape->cells[i])) return false;
    return shape->cells;
}

static bool read_shape(const draft *d, ash_command *command) {
    ash_shape *const shape = &command->shape;
    const int *rect = d->value.rect, *circle = d->value.circle, *line = d->value.line;
    if (d->given.rect[0]) {
        *shape = ash_rect(rect[0], rect[1], rect[2], rect[3]);
        return check_size(d, "rect", "width", rect[2]) &&
               check_size(d, "rect", "height", rect[3]) &&
               (!(d->given.cells.line || d->given.outline.line) || read_packed_stamp(d, shape));
    }
    if (d->given.circle[0]) {
        *shape = ash_circle(circle[0], circle[1], circle[2]);
        return check_size(d, "circle", "radius", circle[2]);
    }
    if (d->given.blast[0]) {
        *shape = ash_circle(d->value.blast[0], d->value.blast[1], d->value.blast[2]);
        return (shape->radius >= 0 && shape->radius <= ASH_MAX_BLAST_RADIUS) ||
               ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, "blast"),
                             "the radius of \"blast\" must be from 0 to %d, not \"%d\"",
                             ASH_MAX_BLAST_RADIUS, shape->radius);
    }
    if (is_stamp(d)) return read_stamp(d, command);
    *shape = ash_line(line[0], line[1], line[2], line[3], d->value.thickness / 2);
    return true;
}

// All of the command but its shape.
static ash_command read_action(const draft *d) {
    const fields *value = &d->value;
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, (ash_shape){0});
    const float *velocity = value->velocity;
    if (value->ignite) {
        command.kind = ASH_COMMAND_IGNITE;
    } else if (value->stop) {
        command.kind = ASH_COMMAND_STOP;
    } else if (is_throw(d)) {
        command.kind = ASH_COMMAND_THROW;
        velocity = value->thrown;
    } else if (is_gust(d)) {
        command.kind = ASH_COMMAND_BLOW;
        velocity = value->blown;
    } else if (d->given.blast[0]) {
        command.kind = ASH_COMMAND_BLAST;
    } else if (other_action(d, 0)) {
        command.kind = d->given.heat != 0 ? ASH_COMMAND_HEAT : ASH_COMMAND_SET_TEMPERATURE;
    } else if (d->given.body[0]) {
        command.kind = ASH_COMMAND_MAKE_BODY;
        command.material = value->material;
        command.burning = value->burning;
        command.body = (ash_body_order){.traits = ash_traits_from(&value->traits, &d->given.traits),
                                        .angle = value->angle,
                                        .spin = value->spin};
        memcpy(command.body.target.name, value->body, sizeof value->body);
    } else {
        command.material = value->material;
        command.burning = value->burning;
        // Air that filled only air would do nothing, so a tap of air is a drain.
        const bool drains = d->given.material && value->material == ASH_AIR;
        command.only_air = d->given.only_air ? value->only_air : value->timing.every && !drains;
    }
    if (d->given.density != 0) command.density = value->density;
    if (d->given.power != 0) command.power = value->power;
    command.has_temperature = d->given.temperature != 0 && !other_action(d, 0);
    command.temperature = d->given.heat != 0 ? value->heat : value->temperature;
    command.vx = velocity[0];
    command.vy = velocity[1];
    return command;
}

bool ash_load_shaped(ash_loader *loader, const ash_node *node) {
    draft d = {.loader = loader, .node = node};
    const ash_form form = {&loader->yaml, &d.value, &d.given, loader};
    if (!ash_read_keys(&form, ENTRY_KEYS, node, "an entry") || !check_one_shape(&d) ||
        !check_company(&d) || !ash_time_entry(loader, node, d.value.timing) || !check_action(&d))
        return false;
    ash_command *const command = &loader->command;
    *command = read_action(&d);
    if (!read_shape(&d, command)) return false;
    if (d.given.colors.line && !ash_load_colors(loader, &d.value.colors, command)) return false;
    return !d.given.body[0] || loader->recorded || ash_check_new_body(loader, node, command);
}
