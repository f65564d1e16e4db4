// The keys of a material file, one row each.
//
// A row declares the key's field in ash_material_def. Reading, defaults, inheriting, writing,
// hashing and describing each expand these lists with macros of their own, so none can miss a key.
//
//     KEY(in, name, type, default, flags, description, range)
//     SECTION(name, list of its keys, description)
//
// `in` is the path of the key's section. A description is SILENT, SAYS("text") for a key that is
// true, or CALLS(function) for one in describe.c.
#pragma once

#include "materials/table.h"

enum {
    MAX_TICKS = 216000, // An hour. Any longer, and a visit's chance would round to nothing.
    MAX_HIT_POINTS = 1000000,
    MAX_WEIGHT = 1000000,
    MAX_DEGREES = ASH_MAX_TEMPERATURE - ASH_MIN_TEMPERATURE, // Of a difference.

    // Defaults that no file can give. Resolving replaces them, or reports the key as missing.
    UNSET = -1,
    NO_THRESHOLD = ASH_MIN_TEMPERATURE - 1,
};

enum {
    COSMETIC = 1,      // No rule reads it, so the hash leaves it out.
    AIR_TOO = 2,       // Air can have it.
    NOT_INHERITED = 4, // A material does not inherit it.
    NOT_SAVED = 8,     // Resolving uses it up, so it is neither written nor hashed.
};

// clang-format off
#define MATERIAL_KEYS(KEY, SECTION, CHANGE) \
    KEY(, about,       text,      0,       COSMETIC | AIR_TOO | NOT_INHERITED, SILENT, ANY) \
    KEY(, label,       text,      0,       COSMETIC | AIR_TOO | NOT_INHERITED, SILENT, ANY) \
    KEY(, keywords,    words,     0,       COSMETIC | AIR_TOO | NOT_INHERITED, SILENT, ANY) \
    KEY(, group,       text,      0,       COSMETIC | AIR_TOO, SILENT, ANY) \
    KEY(, colors,      colors,    GRAY,    COSMETIC | AIR_TOO, SILENT, ANY) \
    KEY(, glow,        float,     0,       COSMETIC | AIR_TOO, SILENT, FROM(0, 1)) \
    KEY(, opacity,     float,     UNSET,   COSMETIC, SILENT, FROM(0, 1)) \
    KEY(, filter,      color,     {0},     COSMETIC, SILENT, ANY) \
    KEY(, conducts,    float,     UNSET,   AIR_TOO, SILENT, FROM(0, 1)) \
    KEY(, inherits,    material,  0,       NOT_SAVED, SILENT, ANY) \
    KEY(, texture,     texture,   {0},     COSMETIC, SILENT, ANY) \
    KEY(, phase,       choice,    UNSET,   0, SILENT, ONE_OF(ash_phase_words)) \
    KEY(, tags,        tags,      {.added = {{0}}}, 0, SILENT, ANY) \
    KEY(, weight,      float,     UNSET,   0, SILENT, FROM(0, MAX_WEIGHT)) \
    KEY(, flow,        float,     1,       0, SILENT, FROM(0, 1)) \
    KEY(, health,      int,       0,       0, SILENT, FROM(0, MAX_HIT_POINTS)) \
    KEY(, anchored,    flag,      false,   0, SILENT, ANY) \
    KEY(, porous,      flag,      false,   0, SILENT, ANY) \
    KEY(, flame,       flag,      false,   0, SAYS("lights the fuel that it touches"), ANY) \
    KEY(, friction,    float,     0.6f,    0, SILENT, FROM(0, 10)) \
    KEY(, bounce,      float,     0.1f,    0, SILENT, FROM(0, 1)) \
    SECTION(shatters,  SHATTERS_KEYS, SILENT) \
    KEY(, drains,      flag,      false,   0, SAYS("removes the powder, liquid and gas that touch it"), ANY) \
    KEY(, copies,      flag,      false,   0, SAYS("gives off the first powder, liquid or gas that touches it"), ANY) \
    KEY(, temperature, float,     ASH_ROOM_TEMPERATURE, 0, CALLS(describe_temperature), CELSIUS) \
    KEY(, constant,    flag,      false,   0, SILENT, ANY) \
    SECTION(scorches,  SCORCHES_KEYS, CALLS(describe_scorching)) \
    CHANGE(melts,      CHANGE_MELTS) \
    CHANGE(boils,      CHANGE_BOILS) \
    CHANGE(freezes,    CHANGE_FREEZES) \
    CHANGE(condenses,  CHANGE_CONDENSES) \
    SECTION(burns,     BURNS_KEYS, CALLS(describe_burning)) \
    KEY(, strength,    int,       UNSET,   0, SILENT, FROM(0, MAX_HIT_POINTS)) \
    KEY(, debris,      outcome,   {0},     0, CALLS(describe_debris), ANY) \
    SECTION(explodes,  EXPLODES_KEYS, SILENT) \
    SECTION(quenches,  QUENCHES_KEYS, CALLS(describe_quenching)) \
    SECTION(corrodes,  CORRODES_KEYS, CALLS(describe_corrosion)) \
    SECTION(lifetime,  LIFETIME_KEYS, CALLS(describe_lifetime)) \
    SECTION(affects,   AFFECTS_KEYS, CALLS(describe_effects)) \
    KEY(, clings,      int,       300,     0, SILENT, FROM(0, MAX_TICKS)) \
    SECTION(stains,    STAINS_KEYS, CALLS(describe_staining)) \
    SECTION(electric,  ELECTRIC_KEYS, CALLS(describe_electric)) \
    SECTION(switches,  SWITCHES_KEYS, CALLS(describe_switching)) \
    SECTION(powered,   POWERED_KEYS, CALLS(describe_powered)) \
    KEY(, counts_as,   material,  ASH_NO_MATERIAL, 0, CALLS(describe_counts_as), ANY) \
    KEY(, rules,       patterns,  {0},     0, CALLS(describe_rules), ANY) \
    KEY(, reactions,   reactions, {.span = {0}}, 0, CALLS(describe_reactions), ANY)

#define SHATTERS_KEYS(KEY, in) \
    KEY(in, speed,       float,     5,     0, SILENT, FROM(1, 1000)) \
    KEY(in, damage,      float,     0.5f,  0, SILENT, FROM(0, 1))

#define SCORCHES_KEYS(KEY, in) \
    KEY(in, to,          float,     800,   0, SILENT, FROM(ASH_ROOM_TEMPERATURE, ASH_MAX_TEMPERATURE))

#define CHANGE_KEYS(KEY, in) \
    KEY(in, at,          float,     NO_THRESHOLD, 0, SILENT, CELSIUS) \
    KEY(in, becomes,     outcome,   {0},   0, SILENT, ANY) \
    KEY(in, latent,      float,     UNSET, 0, SILENT, FROM(0, MAX_DEGREES))

#define BURNS_KEYS(KEY, in) \
    KEY(in, catches,     int,       10,    0, SILENT, TICKS) \
    KEY(in, lasts,       int,       120,   0, SILENT, TICKS) \
    KEY(in, flame,       material,  ASH_NO_MATERIAL, 0, SILENT, ANY) \
    KEY(in, flames,      float,     6,     0, SILENT, FROM(0, 60)) \
    KEY(in, leaves,      outcome,   {0},   0, SILENT, ANY) \
    KEY(in, needs_air,   flag,      true,  0, SILENT, ANY) \
    KEY(in, ignites,     float,     300,   0, SILENT, CELSIUS) \
    KEY(in, temperature, float,     800,   0, SILENT, CELSIUS)

#define EXPLODES_KEYS(KEY, in) \
    KEY(in, power,       float,     1,     0, SILENT, FROM(0.01, ASH_MAX_BLAST_POWER))

#define ELECTRIC_KEYS(KEY, in) \
    KEY(in, role,        choice,    ELECTRIC_CONDUCTOR, 0, SILENT, ONE_OF(ash_role_words)) \
    KEY(in, insulated,   flag,      false, 0, SILENT, ANY) \
    KEY(in, shocks,      float,     30,    0, SILENT, FROM(0, MAX_HIT_POINTS))

#define SWITCHES_KEYS(KEY, in) \
    KEY(in, by,          choice,    TRIGGER_FLIP, 0, SILENT, ONE_OF(ash_trigger_words)) \
    KEY(in, above,       float,     60,    0, SILENT, CELSIUS) \
    KEY(in, inverted,    flag,      false, 0, SILENT, ANY) \
    KEY(in, toggles,     flag,      false, 0, SILENT, ANY) \
    KEY(in, every,       int,       1,     0, SILENT, TICKS)

#define POWERED_KEYS(KEY, in) \
    KEY(in, color,       color,     {0},   COSMETIC, SILENT, ANY) \
    KEY(in, glow,        float,     0,     COSMETIC, SILENT, FROM(0, 1)) \
    KEY(in, crackles,    float,     0,     COSMETIC, SILENT, FROM(0, 1)) \
    KEY(in, temperature, float,     ASH_ROOM_TEMPERATURE, 0, SILENT, CELSIUS) \
    KEY(in, scorches,    float,     ASH_ROOM_TEMPERATURE, 0, SILENT, FROM(ASH_ROOM_TEMPERATURE, ASH_MAX_TEMPERATURE)) \
    KEY(in, ignites,     flag,      false, 0, SILENT, ANY) \
    KEY(in, arcs,        int,       0,     0, SILENT, FROM(0, MAX_ARC)) \
    KEY(in, pumps,       choice,    PUMPS_NONE, 0, SILENT, ONE_OF(ash_pumping_words)) \
    KEY(in, emits,       material,  ASH_NO_MATERIAL, 0, SILENT, ANY) \
    KEY(in, becomes,     outcome,   {0},   0, SILENT, ANY) \
    KEY(in, takes,       int,       1,     0, SILENT, TICKS)

#define QUENCHES_KEYS(KEY, in) \
    KEY(in, becomes,     outcome,   {0},   0, SILENT, ANY)

#define CORRODES_KEYS(KEY, in) \
    KEY(in, charge,      int,       60,    0, SILENT, FROM(1, MAX_HIT_POINTS)) \
    KEY(in, takes,       int,       40,    0, SILENT, TICKS) \
    KEY(in, only,        materials, {0},   0, SILENT, ANY) \
    KEY(in, except,      materials, {0},   0, SILENT, ANY) \
    KEY(in, becomes,     outcome,   {0},   0, SILENT, ANY)

#define LIFETIME_KEYS(KEY, in) \
    KEY(in, ticks,       int,       0,     0, SILENT, TICKS) \
    KEY(in, becomes,     outcome,   {0},   0, SILENT, ANY)

#define AFFECTS_KEYS(KEY, in) \
    KEY(in, hurts,       float,     0,     0, SILENT, FROM(0, MAX_HIT_POINTS)) \
    KEY(in, heals,       float,     0,     0, SILENT, FROM(0, MAX_HIT_POINTS)) \
    KEY(in, cause,       choice,    ASH_CAUSE_POISON, 0, SILENT, ONE_OF(ash_cause_words)) \
    KEY(in, breathed,    flag,      false, 0, SILENT, ANY) \
    KEY(in, speed,       float,     1,     0, SILENT, FROM(0, 10)) \
    KEY(in, gravity,     float,     1,     0, SILENT, FROM(-10, 10))

#define STAINS_KEYS(KEY, in) \
    KEY(in, color,       color,     DAMP,  0, SILENT, ANY) \
    KEY(in, lasts,       int,       900,   0, SILENT, FROM(0, MAX_TICKS)) \
    KEY(in, washes,      flag,      false, 0, SILENT, ANY)

// Of one reaction, besides "with".
#define REACTION_KEYS(KEY, in) \
    KEY(in, takes,         int,     30,    0, SILENT, TICKS) \
    KEY(in, becomes,       outcome, {0},   0, SILENT, ANY) \
    KEY(in, other_becomes, outcome, {0},   0, SILENT, ANY) \
    KEY(in, gradual,       flag,    false, 0, SILENT, ANY) \
    KEY(in, side,          choice,  WHERE_ANY, 0, SILENT, ONE_OF(ash_side_words)) \
    KEY(in, report,        flag,    false, 0, SILENT, ANY) \
    KEY(in, heats,         float,   0,     0, SILENT, FROM(-MAX_DEGREES, MAX_DEGREES))

#define DAMP {0x00, 0x04, 0x10, 0x74}
#define GRAY {1, {{0x99, 0x99, 0x99, 0xFF}}}
// clang-format on

// A range is a part of an ash_key.
#define ANY .low = 0
#define FROM(least, most) .low = (least), .high = (most)
#define TICKS FROM(1, MAX_TICKS)
#define CELSIUS FROM(ASH_MIN_TEMPERATURE, ASH_MAX_TEMPERATURE)
#define ONE_OF(choices) .words = (choices)

// For an expansion that has nothing to do for some kind of row.
#define SKIP(...)
