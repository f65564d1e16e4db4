// Entries that have no shape, and give an order to a body or a joint: {push: crate, velocity: ...}.
#include "bodies/bodies.h"
#include "scene/loader.h"

#include <string.h>

enum { VERB_COUNT = ASH_COMMAND_UNJOIN + 1 - ASH_COMMAND_DESTROY_BODY };

typedef struct fields {
    ash_body_ref verbs[VERB_COUNT];
    ash_body_ref to;
    ash_joint joint;
    float at[2], end[2], velocity[2], spin, angle, length;
    ash_trait_fields traits;
    ash_timing timing;
} fields;

bool ash_read_body_name(const ash_form *form, const ash_key *key, const ash_node *node,
                        void *field) {
    if (node->kind != NODE_TEXT || node->count >= ASH_BODY_NAME_SIZE || ash_node_is_null(node) ||
        node->text[0] == '#')
        return ash_fail_value(form->yaml, key->name, node,
                              "a name of up to 63 bytes that does not start with \"#\"");
    ash_node_copy_line(node, field);
    return true;
}

bool ash_read_ref(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    ash_body_ref *const ref = field;
    if (node->text[0] != '#') return ash_read_body_name(form, key, node, ref->name);
    const ash_node number = {NODE_TEXT, TEXT_PLAIN, node->line, node->count - 1, node->text + 1, 0};
    return ash_read_uint64(form, key, &number, &ref->handle);
}

#define KEY(name, field, reader) ASH_KEY(fields, name, field, reader)
#define VERB(name, kind) KEY(name, verbs[(kind)-ASH_COMMAND_DESTROY_BODY], ash_read_ref)

// The verbs come first, in the order of their kinds.
static const ash_key ORDER_KEYS[] = {
    {VERB("destroy", ASH_COMMAND_DESTROY_BODY)},
    {VERB("shatter", ASH_COMMAND_SHATTER_BODY)},
    {VERB("push", ASH_COMMAND_PUSH_BODY)},
    {VERB("drive", ASH_COMMAND_DRIVE_BODY)},
    {VERB("place", ASH_COMMAND_PLACE_BODY)},
    {VERB("drag", ASH_COMMAND_DRAG_BODY)},
    {VERB("release", ASH_COMMAND_RELEASE_BODY)},
    {VERB("tune", ASH_COMMAND_TUNE_BODY)},
    {VERB("hinge", ASH_COMMAND_HINGE)},
    {VERB("rope", ASH_COMMAND_ROPE)},
    {VERB("unjoin", ASH_COMMAND_UNJOIN)},
    {KEY("to", to, ash_read_ref)},
    {KEY("at", at, ash_read_floats), ANYWHERE, .words = POINT},
    {KEY("end", end, ash_read_floats), ANYWHERE, .words = POINT},
    {KEY("velocity", velocity, ash_read_floats), ANYWHERE, .words = VELOCITY},
    {KEY("spin", spin, ash_read_float), ANYWHERE},
    {KEY("angle", angle, ash_read_float), ANYWHERE},
    {KEY("length", length, ash_read_float), .high = ASH_MAX_COORDINATE},
    TRAIT_KEYS,
    {KEY("remove_joint", joint, ash_read_uint64)},
    TIMING_KEYS,
    {0},
};

#define OF(kind) [ASH_COMMAND_##kind - ASH_COMMAND_DESTROY_BODY]

// For each verb, the keys that it may have and those that it needs, each between spaces.
static const struct {
    const char *takes, *needs;
} COMPANY[VERB_COUNT] = {
    OF(PUSH_BODY) = {" velocity spin at ", NULL},
    OF(DRIVE_BODY) = {" velocity spin ", NULL},
    OF(PLACE_BODY) = {" at angle ", " at "},
    OF(DRAG_BODY) = {" at ", " at "},
    OF(TUNE_BODY) = {" kinematic category mask user ", NULL},
    OF(HINGE) = {" to at ", " at "},
    OF(ROPE) = {" to at end length ", " at end "},
};

static bool is_among(const char *word, const char *words) {
    for (const char *at = words; at && (at = strstr(at, word)); at++)
        if (at[-1] == ' ' && at[strlen(word)] == ' ') return true;
    return false;
}

bool ash_is_body_order(const ash_node *entry) {
    for (int verb = 0; verb < VERB_COUNT; verb++)
        if (ash_node_find(entry, ORDER_KEYS[verb].name)) return true;
    return ash_node_find(entry, "remove_joint");
}

static bool check_company(const ash_yaml *yaml, const ash_node *node, const fields *given,
                          const ash_key *verb) {
    const int index = (int)(verb - ORDER_KEYS);
    const char *const takes = index < VERB_COUNT ? COMPANY[index].takes : NULL;
    const char *const needs = index < VERB_COUNT ? COMPANY[index].needs : NULL;
    for (const ash_key *key = ORDER_KEYS; key->offset < offsetof(fields, timing); key++) {
        const bool is_given = ((const char *)given)[key->offset];
        if (is_given && key != verb && !is_among(key->name, takes))
            return ash_fail_company(yaml, node, key->name, verb->name);
        if (!is_given && is_among(key->name, needs))
            return ash_yaml_fail(yaml, node->line, "\"%s\" needs \"%s\"", verb->name, key->name);
    }
    return true;
}

static bool check_known(const ash_loader *loader, const ash_node *node, const char *key,
                        const ash_body_ref *ref) {
    if (ash_name_is_known(loader, &loader->body_names, ref->name) || !strcmp(ref->name, "terrain"))
        return true;
    return ash_yaml_fail(&loader->yaml, ash_node_line_of(node, key),
                         "no earlier entry makes a body named %s", ash_quote(ref->name).text);
}

ash_body_traits ash_traits_from(const ash_trait_fields *value, const ash_trait_fields *given) {
    ash_body_traits traits = DEFAULT_TRAITS;
    traits.kinematic = value->kinematic;
    traits.user = value->user;
    if (given->category) traits.category = (uint32_t)value->category;
    if (given->mask) traits.mask = (uint32_t)value->mask;
    return traits;
}

bool ash_load_body_order(ash_loader *loader, const ash_node *node) {
    fields value = {0}, given = {0};
    const ash_form form = {&loader->yaml, &value, &given, loader};
    if (!ash_read_keys(&form, ORDER_KEYS, node, "an order to a body")) return false;
    int verb = 0;
    while (verb < VERB_COUNT && !given.verbs[verb].handle) verb++;
    const ash_key *key = &ORDER_KEYS[verb];
    while (verb == VERB_COUNT && key->offset != offsetof(fields, joint)) key++;

    const int kind = min_int(ASH_COMMAND_DESTROY_BODY + verb, ASH_COMMAND_UNJOIN);
    ash_command command = ash_default_command((ash_command_kind)kind, (ash_shape){0});
    command.vx = value.velocity[0];
    command.vy = value.velocity[1];
    command.body = (ash_body_order){.other = value.to,
                                    .joint = value.joint,
                                    .traits = ash_traits_from(&value.traits, &given.traits),
                                    .x = value.at[0],
                                    .y = value.at[1],
                                    .at_point = kind == ASH_COMMAND_PUSH_BODY && given.at[0] != 0,
                                    .other_x = value.end[0],
                                    .other_y = value.end[1],
                                    .angle = value.angle,
                                    .spin = value.spin,
                                    .length = value.length};
    if (verb < VERB_COUNT) command.body.target = value.verbs[verb];
    if (!check_company(&loader->yaml, node, &given, key) ||
        !ash_time_entry(loader, node, value.timing) ||
        !check_known(loader, node, key->name, &command.body.target) ||
        !check_known(loader, node, "to", &value.to))
        return false;
    if (!loader->recorded && value.to.name[0] &&
        strcmp(value.to.name, command.body.target.name) == 0)
        return ash_yaml_fail(&loader->yaml, ash_node_line_of(node, "to"),
                             "a joint needs two different bodies");
    loader->command = command;
    return true;
}

static bool check_solid(const ash_loader *loader, const ash_node *node, ash_material material) {
    const ash_material_info info = ash_materials_info(loader->scene->materials, material);
    return info.phase == ASH_SOLID ||
           ash_yaml_fail(&loader->yaml, ash_node_line_of(node, "body"),
                         "a \"body\" is made of solids, and \"%s\" is not one", info.name);
}

bool ash_check_new_body(const ash_loader *loader, const ash_node *node,
                        const ash_command *command) {
    const ash_shape *shape = &command->shape;
    const bool stamp = shape->kind == ASH_SHAPE_STAMP;
    if (!stamp && !check_solid(loader, node, command->material)) return false;
    ash_material known = ASH_AIR;
    for (size_t i = 0; stamp && i < shape_stamp_size(shape); i++) {
        const ash_material material = shape->cells[i];
        if (material == ASH_NO_MATERIAL || material == ASH_AIR || material == known) continue;
        if (!check_solid(loader, node, known = material)) return false;
    }
    ash_error error;
    const ash_bounds world = {0, 0, loader->scene->size[0] - 1, loader->scene->size[1] - 1};
    ash_bounds box;
    return !ash_body_find_box(command, world, &box, &error) ||
           ash_yaml_fail(&loader->yaml, ash_node_line_of(node, "body"), "%s", error.message);
}

bool ash_load_colors(ash_loader *loader, const ash_node *list, ash_command *command) {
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
