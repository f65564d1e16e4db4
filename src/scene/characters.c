// Entries that make a character or give one an order, such as {character: hero, at: [30, 160]} and
// {character: hero, move: 1, tick: 60}. One key beside the name says which command an entry is.
#include "characters/characters.h"
#include "scene/loader.h"

#include <float.h>

typedef struct fields {
    ash_body_ref target;
    float at[2];
    bool burning;
    ash_character_input input;
    float place[2], push[2], hurt, heal;
    bool remove, tune;
    int size[2];
    ash_character_traits traits;
    ash_timing timing;
} fields;

#define KEY(name, field, reader) ASH_KEY(fields, name, field, reader)

static const ash_key KEYS[] = {
    {KEY("character", target, ash_read_ref)},
    {KEY("at", at, ash_read_floats), ANYWHERE, .words = POINT},
    {KEY("move", input.move, ash_read_float), .low = -1, .high = 1},
    {KEY("dive", input.dive, ash_read_float), .low = -1, .high = 1},
    {KEY("jump", input.jump, ash_read_bool)},
    {KEY("place", place, ash_read_floats), ANYWHERE, .words = POINT},
    {KEY("push", push, ash_read_floats), ANYWHERE, .words = VELOCITY},
    {KEY("hurt", hurt, ash_read_float), .high = FLT_MAX},
    {KEY("heal", heal, ash_read_float), .high = FLT_MAX},
    {KEY("remove", remove, ash_read_bool)},
    {KEY("tune", tune, ash_read_bool)},
    {KEY("burning", burning, ash_read_bool)},
    {KEY("size", size, ash_read_ints), .low = 1, .high = ASH_MAX_CHARACTER_SIDE, .words = SIZE},
    {KEY("speed", traits.speed, ash_read_float), .high = ASH_MAX_CHARACTER_SPEED},
    {KEY("jump_height", traits.jump_height, ash_read_float), .high = MOST_JUMP_HEIGHT},
    {KEY("strength", traits.strength, ash_read_float), .high = ASH_MAX_COORDINATE},
    {KEY("health", traits.health, ash_read_float), .low = 1, .high = ASH_MAX_COORDINATE},
    {KEY("color", traits.color, ash_read_color)},
    {KEY("user", traits.user, ash_read_uint64)},
    TIMING_KEYS,
    {0},
};

// The command that each of the keys after the name stands for. The traits come after these.
static const ash_command_kind KINDS[] = {
    ASH_COMMAND_MAKE_CHARACTER,  ASH_COMMAND_STEER_CHARACTER, ASH_COMMAND_STEER_CHARACTER,
    ASH_COMMAND_STEER_CHARACTER, ASH_COMMAND_PLACE_CHARACTER, ASH_COMMAND_PUSH_CHARACTER,
    ASH_COMMAND_HURT_CHARACTER,  ASH_COMMAND_HURT_CHARACTER,  ASH_COMMAND_DESTROY_CHARACTER,
    ASH_COMMAND_TUNE_CHARACTER,  ASH_COMMAND_MAKE_CHARACTER,
};

static bool find_kind(const ash_yaml *yaml, const ash_node *node, const fields *given,
                      ash_command_kind *kind) {
    const ash_key *verb = NULL;
    for (int i = 0; KEYS[i + 1].offset < offsetof(fields, timing); i++) {
        const ash_key *key = &KEYS[i + 1];
        if (!((const char *)given)[key->offset]) continue;
        const bool is_trait = i >= ASH_COUNT_OF(KINDS);
        if (!verb && (is_trait || key->offset == offsetof(fields, burning))) break;
        if (!verb) {
            verb = key;
            *kind = KINDS[i];
        }
        const bool fits = is_trait ? command_has_character_traits(*kind) : *kind == KINDS[i];
        if (!fits) return ash_fail_company(yaml, node, key->name, verb->name);
    }
    return verb || ash_yaml_fail(yaml, node->line,
                                 "\"character\" needs \"at\", or an order such as \"move\"");
}

static bool check_target(const ash_loader *loader, const ash_node *node,
                         const ash_command *command) {
    const ash_body_ref *ref = &command->character.target;
    const int line = ash_node_line_of(node, "character");
    if (command->kind == ASH_COMMAND_MAKE_CHARACTER)
        return !ref->handle ||
               ash_yaml_fail(&loader->yaml, line, "a new \"character\" takes a name, not a handle");
    if (ash_name_is_known(loader, &loader->character_names, ref->name)) return true;
    return ash_yaml_fail(&loader->yaml, line, "no earlier entry makes a character named %s",
                         ash_quote(ref->name).text);
}

bool ash_load_character(ash_loader *loader, const ash_node *node) {
    fields value = {.traits = DEFAULT_CHARACTER_TRAITS}, given = {0};
    const ash_form form = {&loader->yaml, &value, &given, loader};
    ash_command command = ash_default_command(ASH_COMMAND_MAKE_CHARACTER, (ash_shape){0});
    if (!ash_read_keys(&form, KEYS, node, "a character") ||
        !find_kind(&loader->yaml, node, &given, &command.kind) ||
        !ash_time_entry(loader, node, value.timing))
        return false;
    if (given.size[0]) {
        value.traits.width = value.size[0];
        value.traits.height = value.size[1];
    }
    const float *place = command.kind == ASH_COMMAND_MAKE_CHARACTER ? value.at : value.place;
    command.burning = value.burning;
    command.vx = value.push[0];
    command.vy = value.push[1];
    command.character = (ash_character_order){.target = value.target,
                                              .traits = value.traits,
                                              .input = value.input,
                                              .x = place[0],
                                              .y = place[1],
                                              .amount = value.hurt - value.heal};
    loader->command = command;
    // As "remove: false" and "tune: false" do.
    loader->does_nothing = given.remove != value.remove || given.tune != value.tune;
    return check_target(loader, node, &command);
}
