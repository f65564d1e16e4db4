// The list under `draw`: each entry's time, and whether it makes sense after those before it.
#include "bodies/bodies.h"
#include "scene/entry.h"
#include "world/world.h"

#include <string.h>

static bool read_time(const ash_entry_draft *d, ash_entry *entry) {
    const ash_timing timing = d->value.timing;
    const bool has_tick = ash_node_find(d->node, "tick"), early = ash_node_find(d->node, "after");
    if (has_tick && early) return entry_fail_pair(d, "after", "tick", NULL);
    *entry = (ash_entry){timing, d->node->line, .on_loading = !has_tick && !early, .early = early};
    return !timing.until || (timing.every && timing.until > timing.tick) ||
           entry_fail(d, "until",
                      timing.every ? "must be later than \"tick\"" : "goes only with \"every\"");
}

// Bodies and characters have names of their own.
static uint64_t name_key(const char *noun, const char *name) {
    return random_mix(ash_map_key(noun, strlen(noun)), ash_map_key(name, strlen(name)));
}

// A name that no earlier entry has given is a mistake, which would otherwise do nothing unseen.
static bool check_names(const ash_entry_draft *d) {
    ash_loader *const loader = d->loader;
    const ash_command *command = &d->value.command;
    EACH_FIELD(field, command->kind) {
        const void *place = field_place(field, command);
        if (field->type == FIELD_NAME &&
            !ash_map_put(loader->yaml.allocator, &loader->names, name_key(field->noun, place), 0))
            return yaml_fail_memory(&loader->yaml);
        if (field->type != FIELD_REF || loader->trusts_names) continue;
        const char *name = ((const ash_body_ref *)place)->name;
        const bool is_terrain = !strcmp(field->noun, "body") && !strcmp(name, "terrain");
        if (name[0] && !is_terrain && ash_map_get(&loader->names, name_key(field->noun, name)) < 0)
            return ash_yaml_fail(&loader->yaml, ash_node_line_of(d->node, field->key.name),
                                 "no earlier entry makes a %s named %s", field->noun,
                                 ash_quote(name).text);
    }
    return true;
}

// What would be refused when its time comes is better refused on loading.
static bool check_bodies(const ash_entry_draft *d) {
    const ash_scene *scene = d->loader->scene;
    const ash_command *command = &d->value.command;
    const ash_body_order *order = &command->body;
    if (order->other.name[0] && !strcmp(order->other.name, order->target.name))
        return ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, "to"),
                             "a joint needs two different bodies");
    ash_error error;
    if (ash_check_ragdoll(scene->materials, command, &error))
        return ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, "ragdoll"), "%s",
                             error.message);
    const bool is_body = command->kind == ASH_COMMAND_MAKE_BODY;
    if (!is_body && !field_of_type(command->kind, FIELD_SOLID)) return true;
    const ash_bounds world = def_extent(&scene->def);
    ash_bounds box;
    return (!ash_check_materials(scene->materials, command, &error) &&
            (!is_body || !ash_body_find_box(command, world, &box, &error))) ||
           ash_yaml_fail(&d->loader->yaml, ash_node_line_of(d->node, d->verb), "%s", error.message);
}

// There is room for the entry, but perhaps not for its command.
static bool keep_entry(ash_loader *loader, const ash_entry *entry, const ash_command *command) {
    ash_scene *const scene = loader->scene;
    if (!ASH_RESERVE(&scene->allocator, &scene->commands, MOST_PACKED_WORDS))
        return yaml_fail_memory(&loader->yaml);
    scene->entries.items[scene->entries.count++] = *entry;
    scene->commands.count +=
        ash_command_pack(command, scene->commands.items + scene->commands.count);
    return true;
}

static bool load_entry(ash_loader *loader, const ash_node *node) {
    ash_entry_draft d = {.loader = loader, .node = node};
    const ash_command *command = &d.value.command;
    ash_entry entry = {0};
    bool does_nothing = false;
    if (!ash_read_entry_keys(&d, &does_nothing) || !read_time(&d, &entry)) return false;
    if (does_nothing) return true;
    if (ash_read_entry_shape(&d) && check_names(&d) && (loader->recorded || check_bodies(&d)) &&
        ash_count_entry_work(loader, &entry, command) && keep_entry(loader, &entry, command))
        return true;
    ash_release_cells(loader->yaml.allocator, command);
    return false;
}

bool ash_load_entries(ash_loader *loader, const ash_node *list) {
    if (ash_node_is_null(list)) return true;
    const ash_allocator *allocator = loader->yaml.allocator;
    const int count = node_item_count(list);
    bool loaded = ASH_RESERVE(allocator, &loader->scene->entries, (size_t)count) ||
                  yaml_fail_memory(&loader->yaml);
    for (int i = 0; loaded && i < count; i++) loaded = load_entry(loader, node_item(list, i));
    ash_release(allocator, loader->work.items);
    ash_release(allocator, loader->names.items);
    return loaded;
}
