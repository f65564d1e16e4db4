// Compiles definitions, in ticks and hit points, into the chances and life steps that the rules
// read.
#include "ashfall/world.h"
#include "base/numbers.h"
#include "materials/definitions.h"

#include <string.h>

const char *const ash_cause_words[] = {"none",     "command",  "fire",  "corrosion", "blow",
                                       "edge",     "crushing", "blast", "shock",     "poison",
                                       "drowning", "shot",     NULL};
_Static_assert(ASH_COUNT_OF(ash_cause_words) == ASH_CAUSE_COUNT + 1, "each cause has a word");

static uint64_t divide_rounding(uint64_t value, int divisor) {
    return (value + (uint64_t)divisor / 2) / (uint64_t)divisor;
}

// How much of `whole` one visit takes, if visits every `visit_ticks` are to use it up in `ticks`.
static uint32_t share_of_visit(uint32_t whole, int visit_ticks, int ticks) {
    const uint64_t share = divide_rounding((uint64_t)whole * (uint64_t)visit_ticks, ticks);
    if (share < 1) return 1;
    return share < whole ? (uint32_t)share : whole;
}

static ash_wear wear_over(const ash_material_props *props, int ticks) {
    return share_of_visit(props->life * (uint32_t)ASH_CERTAIN, VISIT_TICKS, ticks);
}

ash_outcome ash_compile_outcome(const ash_shares *shares, ash_material rest) {
    ash_outcome outcome;
    ash_chance total = 0;
    for (int i = 0; i < ASH_MAX_OUTCOMES; i++) {
        total = i < shares->count ? total + shares->share[i] : ASH_CERTAIN;
        outcome.material[i] = i < shares->count ? shares->material[i] : rest;
        outcome.below[i] = total;
    }
    return outcome;
}

static const ash_reaction_def *reaction_of(const ash_definitions *defs, const ash_material_def *def,
                                           uint32_t index) {
    return &defs->all_reactions.items[def->reactions.span.first + index];
}

// A solid such as gold has no health, so that acid spares it, and still wears under a pick. A
// source needs its life byte for what it copies.
static uint32_t toughness_of(const ash_material_def *def) {
    if (def->health) return (uint32_t)def->health;
    return def->phase == ASH_SOLID && !def->copies ? (uint32_t)def->strength : 0;
}

// Sets the tag and the life byte, which depend on each other.
static void compile_tag_and_life(const ash_definitions *defs, ash_material material,
                                 ash_material_props *props) {
    const ash_material_def *def = &defs->entries.items[material].resolved;
    const bool reacts =
        def->corrodes.on || def->drains || def->scorches.on || def->reactions.span.count > 0;
    bool wears = toughness_of(def) || def->burns.on || def->corrodes.on || def->lifetime.on;
    int tag = (reacts ? TAG_REACTS : 0) | (def->lifetime.on ? TAG_AGES : 0);
    for (uint32_t i = 0; i < def->reactions.span.count; i++) {
        const ash_reaction_def *reaction = reaction_of(defs, def, i);
        if (reaction->with == ASH_AIR || reaction->with == material ||
            reaction->with == def->counts_as)
            tag = TAG_ALWAYS_VISITED;
        wears |= reaction->gradual;
    }

    if (def->copies) tag = TAG_ALWAYS_VISITED;

    int life = wears || def->copies ? MAX_LIFE : 0;
    if (tag == TAG_AGES) {
        const uint64_t ticks = (uint64_t)def->lifetime.ticks;
        life = max_int((int)divide_rounding(ticks, def->flame ? 1 : AGE_TICKS), 1);
        if (life > MAX_LIFE) tag = TAG_ALWAYS_VISITED;
    }

    const bool has_own_air = def->burns.on && !def->burns.needs_air;
    if (def->phase != ASH_GAS && !def->porous && !has_own_air) tag |= TAG_SEALS;
    if (def->burns.on) tag |= TAG_FUEL;
    if (def->flame) tag |= TAG_BURNING;
    props->tag = (uint8_t)tag;
    props->life = (uint8_t)min_int(life, MAX_LIFE);
}

static void compile_burning(const ash_material_def *def, ash_material_props *props) {
    const int catch_ticks = def->phase == ASH_SOLID ? CATCH_TICKS_SOLID : CATCH_TICKS_LOOSE;
    const double flames = (double)def->burns.flames * VISIT_TICKS / ASH_TICKS_PER_SECOND;
    props->burns.catches = share_of_visit(ASH_CERTAIN, catch_ticks, def->burns.catches);
    props->burns.wear = wear_over(props, def->burns.lasts);
    props->burns.flames = (ash_chance)min_int((int)(flames * ASH_CERTAIN + 0.5), ASH_CERTAIN);
    props->burns.flame = def->burns.flame;
    props->burns.needs_air = def->burns.needs_air;
    props->burns.leaves = ash_compile_outcome(&def->burns.leaves, def->burns.flame);
}

enum { VICTIM_WORDS = ASH_MAX_MATERIALS / 64 };

static void set_bits(const ash_materials *materials, ash_span names, uint64_t *bits) {
    const ash_definitions *defs = materials->defs;
    for (uint32_t i = 0; i < names.count; i++) {
        const ash_material material = defs->listed.items[names.first + i];
        if (!is_tag(material)) bits[material / 64] |= (uint64_t)1 << material % 64;
    }
    for (size_t i = 0; names.count && i < defs->entries.count; i++) {
        const ash_material other = defs->entries.items[i].resolved.counts_as;
        if (other != ASH_NO_MATERIAL)
            bits[i / 64] |= (bits[other / 64] >> other % 64 & 1) << i % 64;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        const ash_material tag = defs->listed.items[names.first + i];
        for (ash_material m = 0; is_tag(tag) && m < materials->count; m++)
            bits[m / 64] |= (uint64_t)material_is(materials, m, tag) << m % 64;
    }
}

// `corrodible` has a bit for each material that any corrosive can harm.
static bool compile_corrosion(ash_materials *materials, const ash_material_def *def,
                              const uint64_t *corrodible, ash_material_props *props) {
    const size_t words = (size_t)divide_up(materials->count, 64);
    if (!ASH_RESERVE(&materials->allocator, &materials->victim_bits, words)) return false;
    props->corrodes.charge = (uint32_t)def->corrodes.charge;
    props->corrodes.damage =
        share_of_visit(props->corrodes.charge, VISIT_TICKS, def->corrodes.takes);
    props->corrodes.victims = (uint32_t)materials->victim_bits.count;
    props->corrodes.spent = ash_compile_outcome(&def->corrodes.becomes, ASH_AIR);

    uint64_t only[VICTIM_WORDS], except[VICTIM_WORDS] = {0};
    memset(only, def->corrodes.only.count ? 0 : 0xFF, sizeof only);
    set_bits(materials, def->corrodes.only, only);
    set_bits(materials, def->corrodes.except, except);
    for (size_t i = 0; i < words; i++) {
        materials->victim_bits.items[materials->victim_bits.count++] =
            corrodible[i] & only[i] & ~except[i];
    }
    return true;
}

static const uint8_t SIDES_OF[] = {
    [WHERE_ANY] = (1 << SIDE_COUNT) - 1,
    [WHERE_ABOVE] = 1 << SIDE_ABOVE,
    [WHERE_BELOW] = 1 << SIDE_BELOW,
    [WHERE_BESIDE] = 1 << SIDE_LEFT | 1 << SIDE_RIGHT,
};

// What compiling one material needs to know of them all.
typedef struct census {
    uint64_t corrodible[VICTIM_WORDS]; // A bit for each that any corrosive can harm.
    struct {
        int members;
        uint64_t partners; // As in ash_material_props.
    } tags[ASH_MAX_TAGS];
} census;

static void compile_tags(const ash_material_def *def, int material, ash_material_props *props,
                         census *all) {
    props->tags = def->tags.added;
    tag_set_add(&props->tags, def->phase);
    if (def->burns.on) tag_set_add(&props->tags, IMPLIED_FUEL);
    for (int w = 0; w < TAG_WORDS; w++) {
        for (uint64_t bits = props->tags.word[w]; bits;) {
            const int tag = w * 64 + take_lowest_bit(&bits);
            all->tags[tag].members++;
            all->tags[tag].partners |= (uint64_t)1 << material % 64;
        }
    }
}

// Moves the last reaction, which is with a tag, in front of those with commoner tags.
static void sort_in_tag_reaction(ash_reaction *last, const census *all, ash_material_props *props) {
    const ash_reaction added = *last;
    const int members = all->tags[added.with - ASH_FIRST_TAG].members;
    for (uint32_t before = props->tag_reaction_count++;
         before && all->tags[last[-1].with - ASH_FIRST_TAG].members > members; before--, last--)
        *last = last[-1];
    *last = added;
    props->partners |= all->tags[added.with - ASH_FIRST_TAG].partners;
}

static bool compile_reactions(ash_materials *materials, const ash_material_def *def,
                              const census *all, ash_material_props *props) {
    props->first_reaction = (uint32_t)materials->reactions.count;
    props->reaction_count = def->reactions.span.count;
    if (!ASH_RESERVE(&materials->allocator, &materials->reactions, props->reaction_count)) {
        return false;
    }
    for (uint32_t i = 0; i < props->reaction_count; i++) {
        const ash_reaction_def *from = reaction_of(materials->defs, def, i);
        materials->reactions.items[materials->reactions.count++] = (ash_reaction){
            .with = from->with,
            .report = from->report,
            .sides = SIDES_OF[from->side],
            .heats = (int16_t)heat_steps(from->heats),
            .chance = share_of_visit(ASH_CERTAIN, VISIT_TICKS, from->gradual ? 1 : from->takes),
            .wear = from->gradual ? wear_over(props, from->takes) : 0,
            .becomes = ash_compile_outcome(&from->becomes, ASH_NO_MATERIAL),
            .other_becomes = ash_compile_outcome(&from->other_becomes, ASH_NO_MATERIAL),
        };
        if (is_tag(from->with)) {
            sort_in_tag_reaction(&materials->reactions.items[props->first_reaction + i], all,
                                 props);
        } else {
            props->partners |= (uint64_t)1 << from->with % 64;
        }
    }
    const uint64_t named = props->partners;
    for (int i = 0; named && i < materials->count; i++) {
        const ash_material other = materials->properties[i].counts_as;
        if (other != ASH_NO_MATERIAL) props->partners |= (named >> other % 64 & 1) << i % 64;
    }
    return true;
}

static void compile_body(const ash_material_def *def, ash_material_props *props) {
    props->body.mass = (def->weight > 1 ? def->weight : 1) / 1000;
    props->body.friction = def->friction;
    props->body.bounce = def->bounce;
    if (!def->shatters.on) return;
    props->body.shatter_speed = def->shatters.speed;
    props->body.shatter_damage = def->shatters.damage;
}

static void compile_blast(const ash_material_def *def, ash_material material,
                          ash_material_props *props) {
    const bool unbreakable = def->phase == ASH_SOLID && !def->strength;
    props->blast.strength = unbreakable ? UNBREAKABLE : def->strength;
    props->blast.power = def->explodes.on ? def->explodes.power : 0;
    props->blast.debris = ash_compile_outcome(&def->debris, def->debris.count ? ASH_AIR : material);
}

static void compile_effects(const ash_material_def *def, ash_material_props *props) {
    const ash_material_def *const given = def->affects.on ? def : &ash_material_defaults;
    props->affects.hurts = given->affects.hurts / ASH_TICKS_PER_SECOND;
    props->affects.heals = given->affects.heals / ASH_TICKS_PER_SECOND;
    props->affects.speed = given->affects.speed;
    props->affects.gravity = given->affects.gravity;
    props->affects.cause = (ash_cause)given->affects.cause;
    props->affects.breathed = given->affects.breathed;
    const bool scales = given->affects.speed != 1 || given->affects.gravity != 1;
    props->affects.clings = def->phase == ASH_LIQUID || scales ? def->clings : 0;
}

static void compile_patterns(ash_materials *materials, ash_material material) {
    const ash_span span = materials->defs->entries.items[material].resolved.rules;
    ash_material_props *const props = &materials->properties[material];
    if (!span.count) return;
    props->patterns = materials->defs->patterns.items + span.first;
    props->pattern_count = (uint8_t)span.count;
    props->heat.flags |= HEAT_FLAG_PATTERNS;
    for (uint32_t i = 0; i < span.count; i++)
        props->has_counter |= pattern_reads_counter(&props->patterns[i]) ||
                              pattern_writes_counter(&props->patterns[i]);
    if (!materials->first_patterned) materials->first_patterned = material;
    materials->last_patterned = material;
}

static ash_life_scale life_scale_of(const ash_material_props *props) {
    const uint64_t points = props->corrodes.charge ? props->corrodes.charge : props->health;
    const uint64_t steps = props->life;
    if (!points || !steps) return (ash_life_scale){0};
    return (ash_life_scale){(points << 16) / steps, ((steps << 32) + points - 1) / points};
}

static bool compile_props(ash_materials *materials, ash_material material, const census *all) {
    const ash_material_def *def = &materials->defs->entries.items[material].resolved;
    ash_material_props *props = &materials->properties[material];
    compile_tag_and_life(materials->defs, material, props);
    props->health = (uint32_t)def->health;
    if (def->phase != ASH_SOLID) {
        const int drag = (int)((1.0 - def->flow) * (MOTION_DRAG >> MOTION_DRAG_SHIFT) + 0.5);
        props->motion = (uint8_t)(drag << MOTION_DRAG_SHIFT);
    }
    props->drains = def->drains;
    props->copies = def->copies;
    props->toughness = toughness_of(def);
    compile_patterns(materials, material);
    compile_effects(def, props);
    compile_body(def, props);
    compile_blast(def, material, props);
    if (def->burns.on) compile_burning(def, props);
    if (def->quenches.on) {
        props->quenches.puts_out = true;
        props->quenches.becomes = ash_compile_outcome(&def->quenches.becomes, ASH_NO_MATERIAL);
    }
    if (def->lifetime.on) {
        props->lifetime.expires = true;
        props->lifetime.wear = wear_over(props, def->lifetime.ticks);
        props->lifetime.becomes = ash_compile_outcome(&def->lifetime.becomes, ASH_AIR);
    }
    if (def->corrodes.on && !compile_corrosion(materials, def, all->corrodible, props)) {
        return false;
    }
    props->life_scale = life_scale_of(props);
    return compile_reactions(materials, def, all, props);
}

static void compile_look(const ash_definitions *defs, const ash_material_def *def, ash_look *look) {
    look->texture = def->texture.width ? defs->texels.items + def->texture.first : NULL;
    look->texture_width = def->texture.width;
    look->texture_height = def->texture.height;
    look->color_count = def->colors.count;
    memcpy(look->colors, def->colors.items, sizeof look->colors);
    look->opacity = def->opacity;
    look->filter = def->filter;
    look->glow = (uint8_t)(def->glow * 255.0 + 0.5);
}

bool ash_compile_materials(ash_materials *materials) {
    const size_t count = (size_t)materials->count;
    materials->properties = ash_allocate(&materials->allocator, count, sizeof(ash_material_props));
    materials->looks = ash_allocate(&materials->allocator, count, sizeof(ash_look));
    if (!materials->properties || !materials->looks) return false;

    census all = {0};
    for (size_t i = 0; i < count; i++) {
        const ash_material_def *def = &materials->defs->entries.items[i].resolved;
        if (i != ASH_AIR) compile_tags(def, (int)i, &materials->properties[i], &all);
        all.corrodible[i / 64] |= (uint64_t)(def->health && !def->corrodes.on) << i % 64;
        materials->properties[i].counts_as = def->counts_as;
        compile_look(materials->defs, def, &materials->looks[i]);
        ash_compile_heat(def, &materials->properties[i]);
        ash_compile_electric(def, &materials->properties[i], &materials->looks[i]);
    }
    for (size_t i = ASH_AIR + 1; i < count; i++) {
        if (!compile_props(materials, (ash_material)i, &all)) return false;
    }
    ash_compile_stains(materials);
    ash_spread_heat_flags(materials);
    return ash_rank_materials(materials);
}
