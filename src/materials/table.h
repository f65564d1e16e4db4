// The material table as the rules read it. A rule knows these properties, and never a name.
//
// A material file gives ticks and hit points. Loading turns those into chances for each visit and
// into steps of a cell's life byte, so that no rule divides or touches a float.
#pragma once

#include "ashfall/events.h"
#include "ashfall/heat.h"
#include "ashfall/materials.h"
#include "base/memory.h"
#include "base/random.h"
#include "materials/cell_bits.h"
#include "materials/electric.h"

// Reactions are slow next to movement, so a cell is visited at random, once in this many ticks,
// and each visit does that many ticks' work.
enum {
    VISIT_TICKS = 8,       // Burning, corroding and reacting.
    CATCH_TICKS_SOLID = 4, // Fuel that touches fire.
    CATCH_TICKS_LOOSE = 2,
    AGE_TICKS = 4, // One step of life, under TAG_AGES. A flame loses one step every tick.
};

enum { ASH_MAX_NAME = 63, ASH_MAX_OUTCOMES = 4 };

// What a cell turns into: the first material whose `below` is above a roll. The last is certain.
// ASH_NO_MATERIAL leaves the cell as it is.
typedef struct ash_outcome {
    ash_material material[ASH_MAX_OUTCOMES];
    ash_chance below[ASH_MAX_OUTCOMES];
} ash_outcome;

// An amount of life in 65,536ths of a step, at most 255 steps; see rng_round.
typedef uint32_t ash_wear;

// Converts between steps of life and hit points, which are a cell's health or a corrosive's charge.
typedef struct ash_life_scale {
    uint64_t points_per_step; // In 65,536ths.
    uint64_t steps_per_point; // In 2^32nds, rounded up.
} ash_life_scale;

// A temperature, in steps from room temperature. The difference of any two fits as well.
typedef int16_t ash_heat_level;
enum {
    HEAT_STEPS = 8, // In a degree.
    HEAT_LEAST = (ASH_MIN_TEMPERATURE - ASH_ROOM_TEMPERATURE) * HEAT_STEPS,
    HEAT_MOST = (ASH_MAX_TEMPERATURE - ASH_ROOM_TEMPERATURE) * HEAT_STEPS,

    // Conduction is the share of a difference that crosses a side in a tick, in 512ths. Even when
    // rounded up, the best must not pass a half, or a cell could overshoot its neighbors.
    CONDUCTION_SHIFT = 9,
    BEST_CONDUCTION = 160,
};

// What a material, or anything that it can turn into, means for whether a world needs temperatures.
// It does once it has had SOURCE, or both FIRE and SENSITIVE.
enum {
    HEAT_FLAG_SOURCE = 1, // It is hot or cold, or burns hotter than an ordinary fire.
    HEAT_FLAG_FIRE = 2,
    HEAT_FLAG_SENSITIVE = 4, // An ordinary fire melts or boils it, or it conducts as a metal does.
    HEAT_FLAGS_OF_HEAT = 7,
    HEAT_FLAG_PATTERNS = 8,  // It has `rules`. The world needs to match patterns.
    HEAT_FLAG_ELECTRIC = 16, // A source of current, or a switch. The world needs circuits.
    HEAT_FLAGS_ALL = 31,
};

// Melting, boiling, freezing or condensing.
typedef struct ash_change {
    ash_heat_level at;
    int16_t latent; // The steps of heat that it uses up, or gives back.
    ash_outcome becomes;
} ash_change;

typedef enum ash_side { SIDE_BELOW, SIDE_LEFT, SIDE_RIGHT, SIDE_ABOVE, SIDE_COUNT } ash_side;

enum { UNBREAKABLE = INT32_MAX };

// The word in a file for each ash_cause, and then NULL.
extern const char *const ash_cause_words[];

// A *selector* is a material, or a tag that stands for all that have it. The first tags follow from
// other keys: one for each phase, with its number, and then fuel. They are not the cell's tag byte.
enum { IMPLIED_FUEL = ASH_SOLID + 1, IMPLIED_TAGS, TAG_WORDS = ASH_MAX_TAGS / 64 };

typedef struct ash_tag_set {
    uint64_t word[TAG_WORDS];
} ash_tag_set;

typedef struct ash_reaction {
    ash_material with; // A selector.
    bool report;
    uint8_t sides;     // A bit for each side on which the neighbor counts.
    int16_t heats;     // Steps of heat that both cells gain.
    ash_chance chance; // For each visit and each such neighbor.
    ash_wear wear;     // If not 0, it takes this much life, and `becomes` waits until none is left.
    ash_outcome becomes, other_becomes;
} ash_reaction;

// A material's compiled properties, which compile.c works out from its definition.
typedef struct ash_material_props {
    // The bytes of a new cell, without its random shade. One life byte stands for health, charge,
    // fuel and lifetime alike; it is 0 for a material with none of them.
    int8_t rank;
    uint8_t tag, motion, life;

    uint32_t health; // Hit points in a whole cell; 0 cannot be damaged.
    ash_life_scale life_scale;

    struct {
        ash_chance catches; // For each CATCH_TICKS visit while it touches fire and air.
        ash_wear wear;      // For each visit while alight.
        ash_chance flames;  // Of giving off a flame, for each visit.
        ash_material flame;
        bool needs_air;
        ash_outcome leaves;
    } burns;

    struct {
        bool puts_out; // Ends the flames and the burning that it touches.
        ash_outcome becomes;
    } quenches;

    struct {
        uint32_t charge; // Hit points that a whole cell can take from others; 0 is not corrosive.
        uint32_t damage; // Hit points that it takes from the cell under it on one visit; 1 or more.
        uint32_t victims; // Where its bit for each material starts in `victim_bits`, in words.
        ash_outcome spent;
    } corrodes;

    struct {
        bool expires;
        ash_wear wear; // For each visit, under TAG_ALWAYS_VISITED.
        ash_outcome becomes;
    } lifetime;

    struct {
        float mass; // Of a cell, with water's as 1; never 0.
        float friction, bounce;
        float shatter_speed, shatter_damage; // The speed is 0 if it is not brittle.
        int8_t rubble_rank;                  // Of a loose cell of it, which falls as a powder.
    } body;

    struct {
        ash_heat_level start, ignites, burning;
        ash_heat_level low, high; // Between these, it neither changes state nor ignites.
        uint8_t conducts, flags;
        bool constant;
        ash_change cooled, heated;
        ash_heat_level scorches; // What it heats its neighbors to by visits, or 0.
    } heat;

    struct {
        int32_t strength;
        float power; // Of a cell that goes off, with gunpowder's as 1; 0 if it does not.
        ash_outcome debris;
    } blast;

    // The hit points that damage must take from a whole cell; 0 if it cannot be damaged.
    uint32_t toughness;

    // What it does to a character.
    struct {
        float hurts, heals;   // Hit points a tick, for one that is covered in it.
        float speed, gravity; // Multipliers, for one that is coated in it.
        ash_cause cause;
        bool breathed;  // It hurts and heals only through the head.
        int32_t clings; // Ticks for which a full coating lasts; 0 if it does not coat.
    } affects;
    uint8_t stain; // An index into the table's `stains`; 0 unless it is a liquid that leaves one.

    struct {
        bool on, insulated;
        uint8_t role; // An ash_electric_role.
        float shocks; // Hit points a second.
    } electric;

    struct {
        bool on, inverted, toggles;
        uint8_t by; // An ash_trigger.
        ash_heat_level above;
        int every; // It looks at its trigger on the ticks that this divides.
    } switches;

    struct {
        bool acts; // It does any of these.
        bool ignites, changes;
        uint8_t pumps, arcs;     // An ash_pumping, and a reach in cells.
        ash_heat_level heat;     // 0 for no change.
        ash_heat_level scorches; // What it heats its neighbors to, or 0. `acts` leaves it out.
        ash_material emits;      // Air for nothing.
        ash_chance chance;       // Of igniting, emitting or changing, for each cell and tick.
        ash_outcome becomes;
    } powered;

    bool drains; // Removes the loose matter that touches it.
    bool copies; // It is a source of the first loose material that touches it; see drains.c.

    const struct ash_cell_pattern *patterns; // Its `rules`, which the definitions own.
    uint8_t pattern_count;
    bool has_counter; // Some pattern of its own uses the counter.

    ash_material counts_as; // For a neighbor that has no reaction with it, or ASH_NO_MATERIAL.
    ash_tag_set tags;
    // Those with a material, sorted by it, and then those with a tag, the rarest first.
    uint32_t first_reaction, reaction_count;
    uint32_t tag_reaction_count; // Of `reaction_count`.
    uint64_t partners; // A bit for each `with`, modulo 64, which rules most neighbors out at once.
} ash_material_props;

// What a liquid leaves on the powder and solids that it touches; see grid/marks.h.
typedef struct ash_stain {
    ash_color color; // Its alpha is how much it hides when fresh.
    int lasts;       // Ticks; 0 until it is washed off.
} ash_stain;

// Index 0 is no stain, and the others below WASHING_STAINS wash the rest off.
enum { WASHING_STAINS = 6, MAX_STAINS = 32 };

// What only the painter reads.
typedef struct ash_look {
    // A range that the shades are spread over. For a flame, it runs from full life to none.
    ash_color colors[ASH_MAX_COLORS];
    int color_count;
    uint8_t glow;             // How much light it casts around it.
    float opacity;            // The share of light that one cell stops, or below 0 for the default.
    ash_color filter;         // The color that it lets through, or all zero for the default.
    const ash_color *texture; // NULL, or its rows, which the definitions own.
    int texture_width, texture_height;
    struct {
        ash_color color; // Laid over its own.
        uint8_t glow, crackles;
    } powered;
} ash_look;

struct ash_materials {
    ash_allocator allocator;
    int count;
    ash_material_props *properties;
    ash_look *looks;
    ash_stain stains[MAX_STAINS];
    ASH_ARRAY(ash_reaction) reactions;
    ASH_ARRAY(uint64_t) victim_bits;
    int32_t liquid_weights[RANK_HEAVIEST_LIQUID + 1]; // By rank, in g/m³, and rising. Air has 0.
    int buoyant_rank; // The highest rank of a powder that is lighter than water.
    ash_material first_patterned, last_patterned; // No material outside these has patterns.
    ash_material first_flame;                     // What ash_ignite puts in the air.
    struct ash_definitions *defs; // Names, and what the files said; see definitions.h.
};

// NULL if memory runs out.
ash_materials *ash_materials_copy(const ash_materials *materials, const ash_allocator *allocator);

// Covers all that the rules read, and is the same on every platform.
uint64_t ash_materials_hash(const ash_materials *materials);

static inline bool is_tag(ash_material selector) {
    return selector >= ASH_FIRST_TAG && selector < ASH_FIRST_TAG + ASH_MAX_TAGS;
}

static inline bool tag_set_has(const ash_tag_set *set, int index) {
    return set->word[index / 64] >> index % 64 & 1;
}

static inline void tag_set_add(ash_tag_set *set, int index) {
    set->word[index / 64] |= (uint64_t)1 << index % 64;
}

// Whether a selector, which may be any number, stands for a material of the table.
static inline bool material_is(const ash_materials *materials, ash_material material,
                               ash_material selector) {
    if (!is_tag(selector)) return material == selector;
    return tag_set_has(&materials->properties[material].tags, selector - ASH_FIRST_TAG);
}

static inline bool material_corrodes(const ash_materials *materials, const ash_material_props *acid,
                                     ash_material victim) {
    return materials->victim_bits.items[acid->corrodes.victims + victim / 64u] >> victim % 64 & 1;
}

static inline ash_material outcome_pick(const ash_outcome *outcome, ash_rng *rng) {
    const uint32_t roll = rng_next(rng);
    int i = 0;
    for (int k = 0; k < ASH_MAX_OUTCOMES - 1; k++) i += (i == k) & (roll >= outcome->below[k]);
    return outcome->material[i];
}

static inline bool outcome_includes(const ash_outcome *outcome, ash_material material) {
    for (int i = 0; outcome->material[i] != material; i++)
        if (outcome->below[i] >= ASH_CERTAIN || i == ASH_MAX_OUTCOMES - 1) return false;
    return true;
}

// For up to the whole range of temperatures, either way.
static inline int heat_steps(float degrees) {
    return (int)(degrees * HEAT_STEPS + (degrees < 0 ? -0.5f : 0.5f));
}

static inline ash_heat_level heat_of(float celsius) {
    return (ash_heat_level)(heat_steps(celsius) - ASH_ROOM_TEMPERATURE * HEAT_STEPS);
}

static inline float heat_celsius(int heat) {
    return (float)heat / HEAT_STEPS + ASH_ROOM_TEMPERATURE;
}
