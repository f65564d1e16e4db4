// The hash of a table, taken field by field so that padding cannot show.
//
// Every row of keys.h that is not cosmetic counts, where its value is not the default. So a new key
// needs nothing here, and changes the hash only of the tables that use it. The keys in
// COMPILED_KEYS count through their compiled form, which published hashes rest on.
#include "base/numbers.h"
#include "materials/definitions.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static void add(XXH3_state_t *state, uint64_t value) {
    XXH3_64bits_update(state, &value, sizeof value);
}

static void add_outcome(XXH3_state_t *state, const ash_outcome *outcome) {
    for (int i = 0; i < ASH_MAX_OUTCOMES; i++) {
        add(state, (uint64_t)outcome->material[i] << 32 | outcome->below[i]);
    }
}

static void add_change(XXH3_state_t *state, const ash_change *change) {
    add(state, (uint32_t)(uint16_t)change->at << 16 | (uint16_t)change->latent);
    add_outcome(state, &change->becomes);
}

static void add_props(XXH3_state_t *state, const ash_material_props *s) {
    const uint32_t fields[] = {
        (uint8_t)s->rank,
        s->tag,
        s->motion,
        s->life,
        s->health,
        s->burns.catches,
        s->burns.wear,
        s->burns.flames,
        s->burns.flame,
        s->burns.needs_air,
        s->quenches.puts_out,
        s->corrodes.charge,
        s->corrodes.damage,
        s->corrodes.victims,
        s->lifetime.expires,
        s->lifetime.wear,
        float_bits(s->body.mass),
        float_bits(s->body.friction),
        float_bits(s->body.bounce),
        float_bits(s->body.shatter_speed),
        float_bits(s->body.shatter_damage),
        (uint8_t)s->body.rubble_rank,
        (uint16_t)s->heat.start,
        (uint16_t)s->heat.ignites,
        (uint16_t)s->heat.burning,
        s->heat.conducts,
        s->heat.flags,
        s->heat.constant,
        (uint32_t)s->blast.strength,
        float_bits(s->blast.power),
        s->drains,
        s->copies,
        s->first_reaction,
        s->reaction_count,
    };
    for (int i = 0; i < ASH_COUNT_OF(fields); i++) add(state, fields[i]);
    add_outcome(state, &s->burns.leaves);
    add_outcome(state, &s->quenches.becomes);
    add_outcome(state, &s->corrodes.spent);
    add_outcome(state, &s->lifetime.becomes);
    add_outcome(state, &s->blast.debris);
    add_change(state, &s->heat.cooled);
    add_change(state, &s->heat.heated);
}

static void add_reaction(XXH3_state_t *state, const ash_reaction *reaction) {
    add(state, reaction->with);
    add(state, reaction->sides);
    add(state, (uint16_t)reaction->heats);
    add(state, reaction->chance);
    add(state, reaction->wear);
    add_outcome(state, &reaction->becomes);
    add_outcome(state, &reaction->other_becomes);
}

// This list and the fields above never grow.
#define COMPILED_KEYS                                                                              \
    " conducts phase weight flow health anchored porous flame friction bounce drains copies "      \
    "temperature"                                                                                  \
    " constant strength debris reactions shatters shatters.speed shatters.damage changes "         \
    "changes.at"                                                                                   \
    " changes.becomes changes.latent burns burns.catches burns.lasts burns.flame burns.flames "    \
    "burns.leaves"                                                                                 \
    " burns.needs_air burns.ignites burns.temperature explodes explodes.power quenches "           \
    "quenches.becomes"                                                                             \
    " corrodes corrodes.charge corrodes.takes corrodes.only corrodes.except corrodes.becomes "     \
    "lifetime"                                                                                     \
    " lifetime.ticks lifetime.becomes reaction.takes reaction.becomes reaction.other_becomes "     \
    "reaction.gradual"                                                                             \
    " reaction.side reaction.heats "

typedef struct hasher {
    XXH3_state_t *state;
    const ash_definitions *defs;
} hasher;

// A list of materials counts by its items, and any other field by its bytes.
static void add_key(hasher h, const char *name, const void *field, const void *initial, size_t size,
                    bool is_list) {
    if (is_list ? !((const ash_span *)field)->count : !memcmp(field, initial, size)) return;
    if (is_list) {
        size = ((const ash_span *)field)->count * sizeof(ash_material);
        field = h.defs->listed.items + ((const ash_span *)field)->first;
    }
    XXH3_64bits_update(h.state, name, strlen(name));
    XXH3_64bits_update(h.state, field, size);
}

// These expand where there is a hasher `h`, a definition `def` and its `defaults`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members.
#define ADD_FIELD(name, field)                                                                     \
    if (!strstr(COMPILED_KEYS, " " name " "))                                                      \
        add_key(h, name, &def->field, &defaults->field, sizeof def->field,                         \
                _Generic(def->field, ash_span                                                      \
                         : true, default                                                           \
                         : false));
#define ADD_KEY(in, name, type, initial, flags, ...)                                               \
    if (!((flags) & (COSMETIC | NOT_SAVED))) ADD_FIELD(#in #name, in name)
#define ADD_SECTION(name, KEYS, description)                                                       \
    ADD_FIELD(#name, name.on) if (def->name.on) {                                                  \
        KEYS(ADD_KEY, name.)                                                                       \
    }
#define ADD_ITEM_KEY(item, name, ...) ADD_FIELD(item "." #name, name)
// NOLINTEND(bugprone-macro-parentheses)

static void add_change_keys(hasher h, const ash_change_def *def, const ash_change_def *defaults) {
    CHANGE_KEYS(ADD_ITEM_KEY, "changes")
}

static void add_reaction_keys(hasher h, const ash_reaction_def *def,
                              const ash_reaction_def *defaults) {
    REACTION_KEYS(ADD_ITEM_KEY, "reaction")
}

static void add_keys(hasher h, const ash_material_def *def, const ash_material_def *defaults) {
    MATERIAL_KEYS(ADD_KEY, ADD_SECTION, SKIP)
    for (int kind = 0; kind < CHANGE_COUNT; kind++)
        if (def->changes[kind].on)
            add_change_keys(h, &def->changes[kind], &defaults->changes[kind]);
}

uint64_t ash_materials_hash(const ash_materials *materials) {
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    add(&state, (uint64_t)materials->count);
    add(&state, materials->first_flame);
    const hasher h = {&state, materials->defs};
    for (int i = 0; i < materials->count; i++) {
        add_props(&state, &materials->properties[i]);
        const ash_material_def *def = &h.defs->entries.items[i].resolved;
        add_keys(h, def, &ash_material_defaults);
        for (uint32_t r = 0; r < def->reactions.span.count; r++) {
            add_reaction_keys(h, &h.defs->all_reactions.items[def->reactions.span.first + r],
                              &ash_reaction_defaults);
        }
    }
    for (size_t i = 0; i < materials->reactions.count; i++) {
        add_reaction(&state, &materials->reactions.items[i]);
    }
    for (size_t i = 0; i < materials->victim_bits.count; i++) {
        add(&state, materials->victim_bits.items[i]);
    }
    return XXH3_64bits_digest(&state);
}
