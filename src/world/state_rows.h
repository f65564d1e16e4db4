// Shorthand for the rows of the tables in state.c, command_state.c and settings.c.
#pragma once

#include "world/state.h"
#include "world/world.h"

// clang-format off
#define TYPE_OF(value) _Generic((value),                                                           \
    float: MEMBER_REAL, double: MEMBER_REAL, char *: MEMBER_TEXT, ash_grid_cell: MEMBER_GRID_CELL,         \
    int8_t: MEMBER_SIGNED, int16_t: MEMBER_SIGNED, int32_t: MEMBER_SIGNED, int64_t: MEMBER_SIGNED, \
    default: MEMBER_UNSIGNED)

// The starts of rows, for members of the struct that OWNER stands for.
#define PLACE(label, path) .name = (label), .offset = offsetof(OWNER, path)
#define VALUE(label, path) \
    PLACE(label, path), .size = sizeof(((OWNER *)0)->path), .type = TYPE_OF(((OWNER *)0)->path)
#define FLAG(label, path) VALUE(label, path), .high = 1
#define CHOICE(label, path, names) VALUE(label, path), .words = (names), .word_stride = sizeof(char *)
#define LIST(label, path, record, most) \
    PLACE(label, path), .size = sizeof(ash_list), .type = MEMBER_LIST, .items = &(record), \
    .high = (most)
#define ARRAY(label, path, record, counter, most) \
    PLACE(label, path), .size = sizeof(void *), .type = MEMBER_ARRAY, .items = &(record), \
    .count = (counter), .high = (most)

// Whole rows, for the structs that many others hold.
// NOLINTBEGIN(bugprone-macro-parentheses): the path of a member cannot have them.
#define POINT(label, path, most) \
    {VALUE(label ".x", path.x), WITHIN(most)}, {VALUE(label ".y", path.y), WITHIN(most)}
#define BODY_TRAITS(path) \
    {FLAG("kinematic", path.kinematic)}, {VALUE("category", path.category)}, \
    {VALUE("mask", path.mask)}, {VALUE("user", path.user), UNHASHED}, \
    {VALUE("damping", path.damping), .high = 1}, {FLAG("has_gravity_scale", path.has_gravity_scale)}, \
    {VALUE("gravity_scale", path.gravity_scale), WITHIN(10)}
#define JOINT_TRAITS(label, path) \
    {VALUE(label "strength", path.strength), .high = STRONG}, {FLAG(label "has_motor", path.has_motor)}, \
    {VALUE(label "motor", path.motor), WITHIN(FAST)}, {VALUE(label "motor_force", path.motor_force), .high = STRONG}, \
    {FLAG(label "has_limits", path.has_limits)}, {VALUE(label "lower", path.lower), WITHIN(FAR)}, \
    {VALUE(label "upper", path.upper), WITHIN(FAR)}, {VALUE(label "stiffness", path.stiffness), .high = STRONG}, \
    {VALUE(label "damping", path.damping), .high = 100}, {FLAG(label "has_terminal", path.has_terminal)}, \
    {VALUE(label "terminal.x", path.terminal_x), WITHIN(FAR)}, {VALUE(label "terminal.y", path.terminal_y), WITHIN(FAR)}
#define HARM(label, path, cause) {VALUE(label, path.harm[ASH_CAUSE_##cause]), .initial = 1}
#define CHARACTER_TRAITS(label, path) \
    {VALUE(label "width", path.width)}, {VALUE(label "height", path.height)}, \
    {VALUE(label "speed", path.speed)}, {VALUE(label "jump_height", path.jump_height)}, \
    {VALUE(label "strength", path.strength)}, {VALUE(label "full_health", path.health)}, \
    {VALUE(label "color.r", path.color.r), UNHASHED}, {VALUE(label "color.g", path.color.g), UNHASHED}, \
    {VALUE(label "color.b", path.color.b), UNHASHED}, {VALUE(label "color.a", path.color.a), UNHASHED}, \
    {VALUE(label "user", path.user), UNHASHED}, \
    HARM(label "harm.none", path, NONE), HARM(label "harm.command", path, COMMAND), HARM(label "harm.fire", path, FIRE), \
    HARM(label "harm.corrosion", path, CORROSION), HARM(label "harm.blow", path, BLOW), HARM(label "harm.edge", path, EDGE), \
    HARM(label "harm.crushing", path, CRUSHING), HARM(label "harm.blast", path, BLAST), HARM(label "harm.shock", path, SHOCK), \
    HARM(label "harm.poison", path, POISON), HARM(label "harm.drowning", path, DROWNING), HARM(label "harm.shot", path, SHOT), \
    {VALUE(label "gravity_scale", path.gravity_scale), .initial = 1}, {VALUE(label "air_control", path.air_control), .initial = 1}, \
    {VALUE(label "footing", path.footing), .initial = 1}, {VALUE(label "breath", path.breath)}, \
    {VALUE(label "category", path.category), .initial = UINT32_MAX}, {VALUE(label "mask", path.mask), .initial = UINT32_MAX}, \
    {VALUE(label "ragdoll", path.ragdoll)}
#define ATTACK(path) \
    {VALUE("attack.damage", path.damage), .high = FAR}, {CHOICE("attack.cause", path.cause, ash_cause_words)}, \
    {VALUE("attack.knockback", path.knockback), .high = ASH_MAX_SPEED}, {FLAG("attack.debris", path.debris)}, \
    {VALUE("attack.category", path.category)}, {VALUE("attack.mask", path.mask)}
#define SHOT_TRAITS(label, path) \
    {VALUE(label "radius", path.radius), .high = ASH_MAX_SHOT_RADIUS}, {VALUE(label "lifetime", path.lifetime), .low = 1, .high = FAR}, \
    {VALUE(label "gravity_scale", path.gravity_scale), WITHIN(10)}, {VALUE(label "drag", path.drag), .high = 1}, \
    {VALUE(label "pierces", path.pierces), .high = FAR}, {VALUE(label "digs", path.digs), .high = FAR}, \
    {VALUE(label "bounces", path.bounces), .high = FAR}, {VALUE(label "restitution", path.restitution), .high = 1}, \
    {VALUE(label "blast_radius", path.blast_radius), .high = ASH_MAX_BLAST_RADIUS}, \
    {VALUE(label "blast_power", path.blast_power), .high = ASH_MAX_BLAST_POWER}, \
    {VALUE(label "material", path.material)}, {VALUE(label "cells", path.cells), .high = ASH_MAX_SHOT_CELLS}, \
    {VALUE(label "trail", path.trail)}, {FLAG(label "burning", path.burning)}, \
    {VALUE(label "color.r", path.color.r), UNHASHED}, {VALUE(label "color.g", path.color.g), UNHASHED}, \
    {VALUE(label "color.b", path.color.b), UNHASHED}, {VALUE(label "color.a", path.color.a), UNHASHED}, \
    {VALUE(label "user", path.user), UNHASHED}
#define INPUT(path) \
    {VALUE("move", path.move)}, {VALUE("dive", path.dive)}, {FLAG("jump", path.jump)}
#define REF(label, path) \
    {VALUE(label ".handle", path.handle)}, {VALUE(label ".name", path.name)}
#define RGBA(label, path) \
    {VALUE(label ".r", path.r)}, {VALUE(label ".g", path.g)}, {VALUE(label ".b", path.b)}, {VALUE(label ".a", path.a)}
#define LIGHTING(label, path) \
    {VALUE(label "ambient", path.ambient), .high = 1}, {VALUE(label "sky", path.sky), .high = 1}, \
    RGBA(label "ambient_color", path.ambient_color), RGBA(label "sky_color", path.sky_color), \
    RGBA(label "sky_top", path.sky_top), RGBA(label "sky_bottom", path.sky_bottom), \
    {VALUE(label "horizon", path.horizon), WITHIN(ASH_MAX_COORDINATE)}
#define LIGHT_TRAITS(label, path) \
    RGBA(label "color", path.color), {VALUE(label "brightness", path.brightness), .high = MOST_BRIGHTNESS}, \
    {VALUE(label "reach", path.reach), .high = ASH_MAX_LIGHT_REACH}, {VALUE(label "cone", path.cone), .high = 7}, \
    {VALUE(label "angle", path.angle), WITHIN(ASH_MAX_COORDINATE)}, {VALUE(label "flicker", path.flicker), .high = 1}
#define FRAME(label, path) POINT(label ".turn", path.turn, 2), POINT(label ".shift", path.shift, FAR)
#define JOINT_END(label, path) \
    {VALUE(label ".body", path.body)}, POINT(label ".at", path.at, FAR), \
    {VALUE(label ".cell.x", path.x), CELL_OR_NONE}, {VALUE(label ".cell.y", path.y), CELL_OR_NONE}, \
    {FLAG(label ".outside", path.outside)}
// NOLINTEND(bugprone-macro-parentheses)

#define RECORD(...) {sizeof(OWNER), (const ash_member[]){__VA_ARGS__, {0}}, NULL, NULL, NULL}

#define UNHASHED .role = ROLE_UNHASHED
#define WITHIN(most) .low = -(most), .high = (most)
#define CELL .high = (ASH_MAX_WORLD_SIDE - 1)
#define CELL_OR_NONE .low = -1, .high = (ASH_MAX_WORLD_SIDE - 1)
#define TICK .high = (double)LAST_TICK
#define FAR 1e9    // In cells. Any further, and a place would not fit an int.
#define FAST 1e4   // In cells a tick.
#define STRONG 1e30 // For a force or a mass.

// clang-format on

enum { MOST_IN_WORLD = ASH_MAX_WORLD_SIDE * ASH_MAX_WORLD_SIDE };

// What both a world and a command hold.
extern const ash_record ash_material_record, ash_color_record;
extern const char *const ash_shape_words[];
