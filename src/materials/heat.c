// Temperatures: checking that a material's thresholds agree, and compiling them.
#include "base/numbers.h"
#include "materials/definitions.h"

// A fire that is no hotter than this can change only what has HEAT_FLAG_SENSITIVE.
static const float ORDINARY_FIRE = 900;

static const float DEFAULT_LATENT_HEAT = 100;

// A material that conducts this well visibly carries a fire's heat, and so is HEAT_FLAG_SENSITIVE.
static const float GOOD_CONDUCTOR = 0.5f;

// The longest chain of products that ash_spread_heat_flags follows.
enum { HEAT_FLAG_ROUNDS = 32 };

#define CHANGE_NAME(name, kind) [kind] = #name,
const char *const ash_change_names[CHANGE_COUNT] = {MATERIAL_KEYS(SKIP, SKIP, CHANGE_NAME)};

static bool suits(ash_change_kind kind, int phase) {
    if (kind == CHANGE_MELTS) return phase == ASH_SOLID || phase == ASH_POWDER;
    return phase == (kind == CHANGE_CONDENSES ? ASH_GAS : ASH_LIQUID);
}

static bool is_by_heating(ash_change_kind kind) {
    return kind == CHANGE_MELTS || kind == CHANGE_BOILS;
}

ash_change_kind ash_change_by(const ash_material_def *def, bool heating) {
    ash_change_kind kind = 0;
    while (kind < CHANGE_COUNT &&
           !(def->changes[kind].on && suits(kind, def->phase) && is_by_heating(kind) == heating))
        kind++;
    return kind;
}

static bool is_past(const ash_material_def *def, ash_change_kind kind, float celsius) {
    return is_by_heating(kind) ? celsius > def->changes[kind].at : celsius < def->changes[kind].at;
}

static bool resolve_change(const ash_material_file *file, int material, ash_change_kind kind) {
    ash_material_entry *entry = file_entry(file, material);
    ash_change_def *change = &entry->resolved.changes[kind];
    const char *const key = ash_change_names[kind];
    if (change->on && !suits(kind, entry->resolved.phase)) {
        // An inherited change that does not suit the phase is dropped. One that is given is an
        // error.
        change->on = false;
        const ash_node *keys = file->nodes[material].keys;
        return !keys || !ash_node_find(keys, key) ||
               ash_fail_material(file, material, key, "is a %s, so it cannot have \"%s\"",
                                 ash_phase_name((ash_phase)entry->resolved.phase), key);
    }
    if (!change->on) return true;
    if (change->at < ASH_MIN_TEMPERATURE)
        return ash_fail_material(file, material, key, "needs \"at\" in \"%s\"", key);
    if (shares_total(&change->becomes) == 0)
        return ash_fail_material(file, material, key, "needs \"becomes\" in \"%s\"", key);
    return true;
}

static const char *key_to_report(const ash_material_file *file, int material, const char *key,
                                 const char *otherwise) {
    const ash_node *keys = file->nodes[material].keys;
    return keys && ash_node_find(keys, key) ? key : otherwise;
}

static bool check_order(const ash_material_file *file, int material) {
    const ash_material_def *def = &file_entry(file, material)->resolved;
    const ash_change_def *boils = &def->changes[CHANGE_BOILS];
    const ash_change_def *freezes = &def->changes[CHANGE_FREEZES];
    if (boils->on && freezes->on && freezes->at >= boils->at)
        return ash_fail_material(file, material, key_to_report(file, material, "freezes", "boils"),
                                 "freezes at %s, which must be below where it boils, at %s",
                                 ash_degrees(freezes->at).text, ash_degrees(boils->at).text);
    for (ash_change_kind kind = 0; kind < CHANGE_COUNT; kind++) {
        if (!def->changes[kind].on || !is_past(def, kind, def->temperature)) continue;
        const char *const key = ash_change_names[kind];
        return ash_fail_material(file, material, key_to_report(file, material, key, "temperature"),
                                 "%s at %s, so it cannot start at a \"temperature\" of %s", key,
                                 ash_degrees(def->changes[kind].at).text,
                                 ash_degrees(def->temperature).text);
    }
    if (!def->burns.on || def->temperature <= def->burns.ignites) return true;
    return ash_fail_material(file, material, key_to_report(file, material, "burns", "temperature"),
                             "ignites at %s, so it cannot start at a \"temperature\" of %s",
                             ash_degrees(def->burns.ignites).text,
                             ash_degrees(def->temperature).text);
}

bool ash_resolve_heat(const ash_material_file *file, int material) {
    static const float usual_conduction[] = {
        [ASH_GAS] = 0.05f, [ASH_LIQUID] = 0.25f, [ASH_POWDER] = 0.1f, [ASH_SOLID] = 0.2f};
    ash_material_def *def = &file_entry(file, material)->resolved;
    if (def->conducts < 0) def->conducts = def->copies ? 0 : usual_conduction[def->phase];
    for (ash_change_kind kind = 0; kind < CHANGE_COUNT; kind++)
        if (!resolve_change(file, material, kind)) return false;
    return check_order(file, material);
}

// A product that changed back at the temperature where it is made would flicker for ever.
static bool check_product(const ash_material_file *file, int material, ash_change_kind kind,
                          ash_material product) {
    const char *const key = ash_change_names[kind];
    if (product == material) return ash_fail_material(file, material, key, "%s into itself", key);
    const float at = file_entry(file, material)->resolved.changes[kind].at;
    const ash_material_def *made = &file_entry(file, product)->resolved;
    const ash_change_kind back = ash_change_by(made, !is_by_heating(kind));
    if (back == CHANGE_COUNT || !is_past(made, back, at)) return true;
    if (file_entry(file, material)->yields) {
        file_entry(file, material)->resolved.changes[kind].on = false;
        return true;
    }

    const char *const back_key = ash_change_names[back];
    const char *const product_name = ash_materials_name(file->materials, product);
    const ash_phrase here = ash_degrees(at), there = ash_degrees(made->changes[back].at);
    if (file->nodes[product].name && !key_to_report(file, material, key, NULL))
        return ash_fail_material(
            file, product, back_key, "%s at %s, but \"%s\" %s into it at %s", back_key, there.text,
            ash_materials_name(file->materials, (ash_material)material), key, here.text);
    return ash_fail_material(file, material, key, "%s at %s into \"%s\", which %s at %s", key,
                             here.text, product_name, back_key, there.text);
}

bool ash_check_products(const ash_material_file *file, int material) {
    const ash_material_def *def = &file_entry(file, material)->resolved;
    for (ash_change_kind kind = 0; kind < CHANGE_COUNT; kind++) {
        const ash_change_def *change = &def->changes[kind];
        for (int i = 0; change->on && i < change->becomes.count; i++)
            if (!check_product(file, material, kind, change->becomes.material[i])) return false;
    }
    return true;
}

// A change that gives no latent heat takes that of its product's opposite change. Two that undo
// each other must have the same, or a round trip would make or lose heat.
static void resolve_latent_heat(const ash_material_file *file, int material, ash_change_kind kind) {
    ash_change_def *change = &file_entry(file, material)->resolved.changes[kind];
    if (!change->on || sole_product(change) == ASH_NO_MATERIAL) return;
    ash_material_def *product = &file_entry(file, sole_product(change))->resolved;
    const ash_change_kind opposite = ash_change_by(product, !is_by_heating(kind));
    if (opposite == CHANGE_COUNT || product->changes[opposite].latent < 0) return;
    ash_change_def *back = &product->changes[opposite];
    if (change->latent < 0) change->latent = back->latent;
    if (sole_product(back) == material)
        change->latent = back->latent = (change->latent + back->latent) / 2;
}

void ash_resolve_latent_heats(const ash_material_file *file) {
    const int count = file->materials->count;
    // The second round reaches those whose product got its latent heat later in the first.
    for (int i = 0; i < 2 * count; i++)
        for (ash_change_kind kind = 0; kind < CHANGE_COUNT; kind++)
            resolve_latent_heat(file, i % count, kind);
    for (int i = 0; i < count; i++) {
        ash_change_def *changes = file_entry(file, i)->resolved.changes;
        for (ash_change_kind kind = 0; kind < CHANGE_COUNT; kind++)
            if (changes[kind].latent < 0) changes[kind].latent = DEFAULT_LATENT_HEAT;
    }
}

static ash_change compile_change(const ash_material_def *def, bool heating) {
    const ash_change_kind kind = ash_change_by(def, heating);
    if (kind == CHANGE_COUNT) return (ash_change){.at = heating ? INT16_MAX : INT16_MIN};
    const ash_change_def *change = &def->changes[kind];
    return (ash_change){.at = heat_of(change->at),
                        .latent = (int16_t)heat_steps(change->latent),
                        .becomes = ash_compile_outcome(&change->becomes, ASH_AIR)};
}

static int own_heat_flags(const ash_material_def *def) {
    const ash_change_kind kind = ash_change_by(def, true);
    const bool sensitive = def->conducts >= GOOD_CONDUCTOR ||
                           (kind != CHANGE_COUNT && def->changes[kind].at < ORDINARY_FIRE);
    const bool source = def->flame ? def->temperature > ORDINARY_FIRE
                                   : def->temperature != ASH_ROOM_TEMPERATURE ||
                                         (def->burns.on && def->burns.temperature > ORDINARY_FIRE);
    return (sensitive ? HEAT_FLAG_SENSITIVE : 0) |
           (source || def->scorches.on ? HEAT_FLAG_SOURCE : 0) | (def->flame ? HEAT_FLAG_FIRE : 0);
}

void ash_compile_heat(const ash_material_def *def, ash_material_props *props) {
    const int conducts = (int)(def->conducts * BEST_CONDUCTION + 0.5f);
    props->heat.conducts = (uint8_t)max_int(conducts, def->conducts > 0);
    props->heat.start = heat_of(def->temperature);
    props->heat.constant = def->constant;
    props->heat.scorches = def->scorches.on ? heat_of(def->scorches.to) : 0;
    props->heat.flags = (uint8_t)own_heat_flags(def);
    props->heat.ignites = def->burns.on ? heat_of(def->burns.ignites) : INT16_MAX;
    props->heat.burning = def->burns.on ? heat_of(def->burns.temperature) : 0;
    props->heat.cooled = compile_change(def, false);
    props->heat.heated = compile_change(def, true);
    props->heat.low = props->heat.cooled.at;
    props->heat.high = (int16_t)min_int(props->heat.heated.at, props->heat.ignites);
    if (def->constant) props->heat.low = props->heat.high = props->heat.start;
}

static int heat_flags_of(const ash_materials *materials, const ash_outcome *outcome) {
    int heat_flags = 0;
    for (int i = 0; i < ASH_MAX_OUTCOMES; i++)
        if (outcome->material[i] < OWN_MATERIAL)
            heat_flags |= materials->properties[outcome->material[i]].heat.flags;
    return heat_flags;
}

// The heat flags of all that a material can turn into. Its flames do not count as fire, since it
// needs a fire to burn, and changes of state need heat to be on already, so only their other flags
// count.
static int heat_flags_of_products(const ash_materials *materials, const ash_material_props *props) {
    const int of_burning = heat_flags_of(materials, &props->burns.leaves) |
                           materials->properties[props->burns.flame].heat.flags;
    int heat_flags = (of_burning & ~HEAT_FLAG_FIRE) |
                     heat_flags_of(materials, &props->corrodes.spent) |
                     heat_flags_of(materials, &props->lifetime.becomes) |
                     heat_flags_of(materials, &props->blast.debris);
    const int of_quenching = heat_flags_of(materials, &props->quenches.becomes);
    const int of_changes = heat_flags_of(materials, &props->heat.heated.becomes) |
                           heat_flags_of(materials, &props->heat.cooled.becomes);
    if (of_quenching & HEAT_FLAGS_OF_HEAT) heat_flags |= HEAT_FLAG_SENSITIVE;
    heat_flags |= (of_quenching | of_changes) & ~HEAT_FLAGS_OF_HEAT;
    for (int i = 0; i < props->pattern_count; i++)
        for (uint64_t spots = props->patterns[i].made; spots;)
            heat_flags |=
                heat_flags_of(materials, &props->patterns[i].becomes[take_lowest_bit(&spots)]);
    for (uint32_t i = 0; i < props->reaction_count; i++) {
        const ash_reaction *reaction = &materials->reactions.items[props->first_reaction + i];
        heat_flags |= heat_flags_of(materials, &reaction->becomes) |
                      heat_flags_of(materials, &reaction->other_becomes) |
                      (reaction->heats ? HEAT_FLAG_SOURCE : 0);
    }
    return heat_flags;
}

// Gives each material the heat flags of its products. If a chain of products is too long to follow,
// every material turns heat on, which costs only time.
void ash_spread_heat_flags(ash_materials *materials) {
    bool changed = true;
    for (int round = 0; changed && round <= HEAT_FLAG_ROUNDS; round++) {
        changed = false;
        for (int i = ASH_AIR + 1; i < materials->count; i++) {
            ash_material_props *props = &materials->properties[i];
            const int more = round < HEAT_FLAG_ROUNDS ? heat_flags_of_products(materials, props)
                                                      : HEAT_FLAGS_ALL;
            changed |= (more & ~props->heat.flags) != 0;
            props->heat.flags |= (uint8_t)more;
        }
    }
}
