// The hash of a table. It takes field by field, so that padding cannot show.
#include "base/numbers.h"
#include "materials/table.h"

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

static void add_substance(XXH3_state_t *state, const ash_substance *s) {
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
        s->corrodes.bite,
        s->corrodes.victims,
        s->lifetime.mortal,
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

uint64_t ash_materials_hash(const ash_materials *materials) {
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    add(&state, (uint64_t)materials->count);
    add(&state, materials->first_flame);
    for (int i = 0; i < materials->count; i++) add_substance(&state, &materials->substances[i]);
    for (size_t i = 0; i < materials->reactions.count; i++) {
        add_reaction(&state, &materials->reactions.items[i]);
    }
    for (size_t i = 0; i < materials->victim_bits.count; i++) {
        add(&state, materials->victim_bits.items[i]);
    }
    return XXH3_64bits_digest(&state);
}
