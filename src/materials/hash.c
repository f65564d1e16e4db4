// The hash of a table: every row of keys.h that is not cosmetic, where its value is not the
// default. So a new key needs nothing here, and changes the hash only of the tables that use it.
#include "materials/definitions.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct hasher {
    XXH3_state_t *state;
    const ash_definitions *defs;
} hasher;

static void hash_name(hasher h, const char *name) {
    XXH3_64bits_update(h.state, name, strlen(name) + 1);
}

// For the types of field that have no padding and refer to nothing else.
static void hash_bytes(hasher h, const char *name, const void *field, const void *initial,
                       size_t size) {
    if (!memcmp(field, initial, size)) return;
    hash_name(h, name);
    XXH3_64bits_update(h.state, field, size);
}

#define hash_flag hash_bytes
#define hash_int hash_bytes
#define hash_float hash_bytes
#define hash_choice hash_bytes
#define hash_material hash_bytes
#define hash_outcome hash_bytes
#define hash_color hash_bytes
#define hash_tags hash_bytes
#define hash_text SKIP
#define hash_words SKIP
#define hash_colors SKIP
#define hash_texture SKIP
#define hash_materials(h, name, field, initial, size) hash_list(h, name, *(field))
#define hash_patterns(h, name, field, initial, size) hash_pattern_list(h, name, *(field))
#define hash_reactions(h, name, field, initial, size) hash_reaction_list(h, (field)->span)

// These expand where there is a hasher `h`, a definition `def` and its `defaults`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members.
#define HASH_KEY(in, key, type, initial, flags, ...)                                               \
    if (!((flags) & (COSMETIC | NOT_SAVED))) {                                                     \
        hash_##type(h, #key, &def->in key, &defaults->in key, sizeof def->in key);                 \
    }
#define HASH_NESTED(key, in, KEYS)                                                                 \
    if (def->in on) {                                                                              \
        hash_name(h, key);                                                                         \
        KEYS(HASH_KEY, in) hash_name(h, "}");                                                      \
    }
#define HASH_SECTION(key, KEYS, description) HASH_NESTED(#key, key., KEYS)
#define HASH_CHANGE(key, kind) HASH_NESTED(#key, changes[kind]., CHANGE_KEYS)
// NOLINTEND(bugprone-macro-parentheses)

static void hash_list(hasher h, const char *name, ash_span list) {
    for (uint32_t i = 0; i < list.count; i++)
        hash_material(h, name, &h.defs->listed.items[list.first + i],
                      &(ash_material){ASH_NO_MATERIAL}, sizeof(ash_material));
}

static void hash_pattern_list(hasher h, const char *name, ash_span list) {
    if (!list.count) return;
    hash_name(h, name);
    XXH3_64bits_update(h.state, h.defs->patterns.items + list.first,
                       list.count * sizeof(ash_cell_pattern));
}

static void hash_reaction_list(hasher h, ash_span list) {
    const ash_reaction_def *const defaults = &ash_reaction_defaults;
    for (uint32_t i = 0; i < list.count; i++) {
        const ash_reaction_def *def = &h.defs->all_reactions.items[list.first + i];
        hash_name(h, "with");
        XXH3_64bits_update(h.state, &def->with, sizeof def->with);
        REACTION_KEYS(HASH_KEY, )
    }
}

uint64_t ash_materials_hash(const ash_materials *materials) {
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    const hasher h = {&state, materials->defs};
    const ash_material_def *const defaults = &ash_material_defaults;
    for (int i = 0; i < materials->count; i++) {
        const ash_material_def *def = &h.defs->entries.items[i].resolved;
        hash_name(h, "material");
        MATERIAL_KEYS(HASH_KEY, HASH_SECTION, HASH_CHANGE)
    }
    return XXH3_64bits_digest(&state);
}
