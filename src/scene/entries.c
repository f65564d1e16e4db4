// The list under `draw`, and what all kinds of entry share.
#include "scene/loader.h"

#include <string.h>

bool ash_fail_company(const ash_yaml *yaml, const ash_node *node, const char *key,
                      const char *other) {
    return ash_yaml_fail(yaml, ash_node_line_of(node, key), "\"%s\" does not go with \"%s\"", key,
                         other);
}

bool ash_time_entry(ash_loader *loader, const ash_node *node, ash_timing timing) {
    const ash_yaml *yaml = &loader->yaml;
    const bool has_tick = ash_node_find(node, "tick"), has_after = ash_node_find(node, "after");
    if (has_tick && has_after) return ash_fail_company(yaml, node, "after", "tick");
    loader->entry =
        (ash_entry){timing, node->line, .on_loading = !has_tick && !has_after, .early = has_after};
    if (!timing.until || (timing.every && timing.until > timing.tick)) return true;
    return ash_yaml_fail(yaml, ash_node_line_of(node, "until"), "\"until\" %s",
                         timing.every ? "must be later than \"tick\"" : "goes only with \"every\"");
}

static uint64_t key_of(const char *name) {
    return ash_map_key(name, strlen(name));
}

bool ash_name_is_known(const ash_loader *loader, const ash_map *names, const char *name) {
    return loader->trusts_names || !name[0] || ash_map_get(names, key_of(name)) >= 0;
}

// False for want of memory.
static bool learn_name(ash_loader *loader) {
    const ash_allocator *allocator = loader->yaml.allocator;
    const ash_command *command = &loader->command;
    if (command->kind == ASH_COMMAND_MAKE_BODY)
        return ash_map_put(allocator, &loader->body_names, key_of(command->body.target.name), 0);
    return command->kind != ASH_COMMAND_MAKE_CHARACTER ||
           ash_map_put(allocator, &loader->character_names, key_of(command->character.target.name),
                       0);
}

typedef struct wind_fields {
    float wind;
    ash_timing timing;
} wind_fields;

#define KEY(name, field, reader) ASH_KEY(wind_fields, name, field, reader)

static const ash_key WIND_KEYS[] = {
    {KEY("wind", wind, ash_read_float), .low = -1, .high = 1},
    TIMING_KEYS,
    {0},
};

static bool load_wind(ash_loader *loader, const ash_node *node) {
    wind_fields value = {0};
    const ash_form form = {.yaml = &loader->yaml, .values = &value};
    if (!ash_read_keys(&form, WIND_KEYS, node, "a change of wind")) return false;
    loader->command = ash_default_command(ASH_COMMAND_WIND, (ash_shape){0});
    loader->command.vx = value.wind;
    return ash_time_entry(loader, node, value.timing);
}

static bool read_entry(ash_loader *loader, const ash_node *node) {
    if (ash_node_find(node, "wind")) return load_wind(loader, node);
    if (ash_node_find(node, "character")) return ash_load_character(loader, node);
    if (ash_node_find(node, "paste")) return ash_load_paste(loader, node);
    return ash_is_body_order(node) ? ash_load_body_order(loader, node)
                                   : ash_load_shaped(loader, node);
}

// There is room for the entry, but perhaps not for its command.
static bool keep_entry(ash_loader *loader) {
    ash_scene *const scene = loader->scene;
    if (!learn_name(loader) || !ASH_RESERVE(&scene->allocator, &scene->commands, MOST_PACKED_WORDS))
        return yaml_fail_memory(&loader->yaml);
    scene->entries.items[scene->entries.count++] = loader->entry;
    scene->commands.count +=
        ash_command_pack(&loader->command, scene->commands.items + scene->commands.count);
    return true;
}

static bool load_entry(ash_loader *loader, const ash_node *node) {
    loader->command = (ash_command){0};
    loader->does_nothing = false;
    if (read_entry(loader, node) &&
        (loader->does_nothing || (ash_admit_entry(loader, node->line) && keep_entry(loader))))
        return true;
    ash_release_cells(loader->yaml.allocator, &loader->command);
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
    ash_release(allocator, loader->body_names.items);
    ash_release(allocator, loader->character_names.items);
    return loaded;
}
