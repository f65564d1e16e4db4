// The entries under `draw`. Each has one shape, one action and a time, which are read apart: a new
// action is a row in ENTRY_KEYS and a case in read_action.
#include "base/numbers.h"
#include "materials/files.h"
#include "scene/loader.h"

typedef struct fields {
    int rect[4], circle[3], line[4], thickness, at[2];
    ash_node map, image, legend;

    ash_material material;
    bool ignite, burning, only_air;
    float thrown[2], velocity[2], density;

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

static const char *const RECT[] = {"x", "y", "width", "height", NULL};
static const char *const CIRCLE[] = {"x", "y", "radius", NULL};
static const char *const LINE[] = {"x", "y", "end x", "end y", NULL};
static const char *const POINT[] = {"x", "y", NULL};
static const char *const VELOCITY[] = {"x speed", "y speed", NULL};

#define KEY(name, field, reader) ASH_KEY(fields, name, field, reader)
#define ANYWHERE .low = -ASH_MAX_COORDINATE, .high = ASH_MAX_COORDINATE

// The first SHAPE_KEYS are the shapes.
enum { SHAPE_KEYS = 5 };
static const ash_key ENTRY_KEYS[] = {
    {KEY("rect", rect, ash_read_ints), ANYWHERE, .words = RECT},
    {KEY("circle", circle, ash_read_ints), ANYWHERE, .words = CIRCLE},
    {KEY("line", line, ash_read_ints), ANYWHERE, .words = LINE},
    {KEY("map", map, ash_read_node)},
    {KEY("image", image, ash_read_node)},
    {KEY("thickness", thickness, ash_read_int), .low = 1, .high = ASH_MAX_COORDINATE},
    {KEY("legend", legend, ash_read_node)},
    {KEY("at", at, ash_read_ints), ANYWHERE, .words = POINT},
    {KEY("material", material, read_material)},
    {KEY("ignite", ignite, ash_read_bool)},
    {KEY("throw", thrown, ash_read_floats), ANYWHERE, .words = VELOCITY},
    {KEY("density", density, ash_read_float), .high = 1},
    {KEY("burning", burning, ash_read_bool)},
    {KEY("velocity", velocity, ash_read_floats), ANYWHERE, .words = VELOCITY},
    {KEY("only_air", only_air, ash_read_bool)},
    {KEY("tick", timing.tick, ash_read_int64), .high = MAX_SCENE_TICK},
    {KEY("every", timing.every, ash_read_int64), .low = 1, .high = MAX_SCENE_TICK},
    {KEY("until", timing.until, ash_read_int64), .low = 1, .high = MAX_SCENE_TICK},
    {0},
};

static bool fail(const draft *d, const char *key, const char *cause) {
    return ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, key), "\"%s\" %s", key, cause);
}

static bool is_stamp(const draft *d) {
    return d->given.map.line || d->given.image.line;
}

static bool is_throw(const draft *d) {
    return d->given.thrown[0] != 0;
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
    const bool draws = !d->value.ignite && !is_throw(d);
    const char *const with_stamp = "goes only with \"map\" or \"image\"";
    const char *const with_drawing = "does not go with \"ignite\" or \"throw\"";
    const struct {
        const char *key;
        bool misplaced;
        const char *cause;
    } rules[] = {
        {"thickness", given->thickness && !given->line[0], "goes only with \"line\""},
        {"legend", given->legend.line && !is_stamp(d), with_stamp},
        {"at", given->at[0] && !is_stamp(d), with_stamp},
        {"material", given->material && given->legend.line, "does not go with \"legend\""},
        {"material", given->material && d->value.ignite,
         "does not go with \"ignite\"; \"burning: true\" draws fuel alight"},
        {"material", given->material && !draws,
         "does not go with \"throw\"; \"velocity\" draws matter in flight"},
        {"throw", is_throw(d) && d->value.ignite, "does not go with \"ignite\""},
        {"burning", given->burning && !draws, with_drawing},
        {"velocity", given->velocity[0] != 0 && !draws, with_drawing},
        {"only_air", given->only_air && !draws, with_drawing},
        {"until", given->timing.until && !given->timing.every, "goes only with \"every\""},
        {"until", given->timing.until && d->value.timing.until <= d->value.timing.tick,
         "must be later than \"tick\""},
    };
    for (int i = 0; i < ASH_COUNT_OF(rules); i++) {
        if (rules[i].misplaced) return fail(d, rules[i].key, rules[i].cause);
    }
    if (!draws || given->material || given->legend.line) return true;
    return ash_yaml_fail(&d->loader->yaml, d->node->line, "this entry needs %s",
                         is_stamp(d) ? "a \"legend\" or a \"material\""
                                     : "a \"material\", \"ignite: true\" or \"throw\"");
}

static bool read_stamp(const draft *d, ash_shape *shape) {
    *shape = ash_stamp(d->value.at[0], d->value.at[1], 0, 0, NULL);
    ash_legend legend = {.node = d->given.legend.line ? &d->value.legend : NULL,
                         .otherwise = d->value.material};
    const bool read = d->given.map.line
                          ? ash_load_map(d->loader, &d->value.map, &legend, shape)
                          : ash_load_image(d->loader, &d->value.image, &legend, shape);
    ash_legend_free(d->loader, &legend);
    return read;
}

static bool check_size(const draft *d, const char *key, const char *part, int size) {
    return size >= 0 ||
           ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, key),
                         "the %s of \"%s\" must be 0 or more, not \"%d\"", part, key, size);
}

static bool read_shape(const draft *d, ash_shape *shape) {
    const int *rect = d->value.rect, *circle = d->value.circle, *line = d->value.line;
    if (d->given.rect[0]) {
        *shape = ash_rect(rect[0], rect[1], rect[2], rect[3]);
        return check_size(d, "rect", "width", rect[2]) && check_size(d, "rect", "height", rect[3]);
    }
    if (d->given.circle[0]) {
        *shape = ash_circle(circle[0], circle[1], circle[2]);
        return check_size(d, "circle", "radius", circle[2]);
    }
    if (is_stamp(d)) return read_stamp(d, shape);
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
    } else if (is_throw(d)) {
        command.kind = ASH_COMMAND_THROW;
        velocity = value->thrown;
    } else {
        command.material = value->material;
        command.burning = value->burning;
        // Air that filled only air would do nothing, so a tap of air is a drain.
        const bool drains = d->given.material && value->material == ASH_AIR;
        command.only_air = d->given.only_air ? value->only_air : value->timing.every && !drains;
    }
    if (d->given.density != 0) command.density = value->density;
    command.vx = velocity[0];
    command.vy = velocity[1];
    return command;
}

static bool load_entry(ash_loader *loader, const ash_node *node) {
    draft d = {.loader = loader, .node = node};
    const ash_form form = {&loader->yaml, &d.value, &d.given, loader};
    if (!ash_read_keys(&form, ENTRY_KEYS, node, "an entry")) return false;
    if (!check_one_shape(&d) || !check_company(&d)) return false;
    ash_entry *entry = &loader->scene->entries.items[loader->scene->entries.count++];
    *entry = (ash_entry){read_action(&d), d.value.timing, !d.given.timing.tick};
    return read_shape(&d, &entry->command.shape);
}

bool ash_load_entries(ash_loader *loader, const ash_node *list) {
    if (ash_node_is_null(list)) return true;
    const int count = node_item_count(list);
    if (!ASH_RESERVE(loader->yaml.allocator, &loader->scene->entries, (size_t)count)) {
        return yaml_fail_memory(&loader->yaml);
    }
    for (int i = 0; i < count; i++) {
        if (!load_entry(loader, node_item(list, i))) return false;
    }
    return true;
}
