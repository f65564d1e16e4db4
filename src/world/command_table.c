#include "world/command_table.h"

#include "ashfall/heat.h"
#include "world/anywhere.h"
#include "world/blast.h"
#include "world/brush.h"
#include "world/combat.h"
#include "world/electricity.h"
#include "world/flow.h"
#include "world/ground.h"
#include "world/heat.h"
#include "world/light_calls.h"
#include "world/limit.h"
#include "world/live_area.h"
#include "world/paste.h"

#include <float.h>

static ash_status apply_wind(const ash_call *call) {
    ash_world *const world = call->world;
    const int wind = (int)roundf(fmaxf(-1, fminf(call->command->vx, 1)) * (float)STRONGEST_WIND);
    if (wind && wind != world->currents.wind) ash_grid_mark_all_dirty(&world->grid);
    world->currents.wind = wind;
    return ASH_OK;
}

static ash_status apply_stop(const ash_call *call) {
    ash_schedule_stop(&call->world->schedule, call->command);
    return ASH_OK;
}

static ash_status apply_to_body(const ash_call *call) {
    return ash_bodies_apply(&call->world->bodies, call->command, call->made, call->error);
}

static int material_heat_flags(const ash_call *call) {
    return call->world->materials->properties[call->command->material].heat.flags;
}

static ash_status apply_to_character(const ash_call *call) {
    return ash_characters_apply(&call->world->characters, call->command, call->made, call->error);
}

static const char *const XY[] = {"x", "y", NULL}, *const SPEEDS[] = {"x speed", "y speed", NULL};
static const char *const SIDES[] = {"width", "height", NULL}, *const LIMITS[] = {"lower", "upper",
                                                                                 NULL};

// clang-format off
// The starts of fields. A pair is the member at `path` and the one after it.
#define KEY(label, path, bytes) .key.name = (label), .key.offset = offsetof(ash_command, path), .key.size = (bytes)
#define MEMBER(label, path) KEY(label, path, sizeof(((ash_command *)0)->path))
#define VALUE(label, path, reader) MEMBER(label, path), .key.read = (reader)
#define RANGE(least, most) .key.low = (least), .key.high = (most)
#define ANYWHERE RANGE(-ASH_MAX_COORDINATE, ASH_MAX_COORDINATE)
#define FLAG(label, path) VALUE(label, path, ash_read_bool)
#define REAL(label, path, least, most) VALUE(label, path, ash_read_float), RANGE(least, most)
#define WHOLE(label, path, least, most) VALUE(label, path, ash_read_int), RANGE(least, most)
#define CAUSE(path) VALUE("cause", path, ash_read_choice), .key.words = ash_cause_words, RANGE(0, ASH_CAUSE_COUNT - 1)
#define ANY_MATERIAL(label, path) MEMBER(label, path), .type = FIELD_ANY_MATERIAL
#define PAIR(label, path, names) KEY(label, path, 2 * sizeof(float)), .key.read = ash_read_floats, .key.words = (names), ANYWHERE
#define POINT(label, path) PAIR(label, path, XY), .position = true
#define VELOCITY(label) PAIR(label, vx, SPEEDS), .clamped = true
#define TEMPERATURE REAL("temperature", temperature, ASH_MIN_TEMPERATURE, ASH_MAX_TEMPERATURE)
#define SWITCH(label) .key.name = (label), .type = FIELD_SWITCH
#define NAME(label, path) MEMBER(label, path), .type = FIELD_NAME, .noun = (label)
#define BODY(label, path) MEMBER(label, path), .type = FIELD_REF, .noun = "body"
#define VERB .verb = true
#define REQUIRED .required = true
#define WRITTEN .always_written = true

// Whole fields that several kinds have.
#define WHOLE_SHAPE {MEMBER("shape", shape), .type = FIELD_SHAPE}
#define SHAPE WHOLE_SHAPE, {REAL("density", density, 0, 1)}
#define MATERIAL {MEMBER("material", material), .type = FIELD_MATERIAL}
#define NEW_MATTER {FLAG("burning", burning)}, {TEMPERATURE, .given_flag = offsetof(ash_command, has_temperature)}, {VELOCITY("velocity")}
#define COLORS {KEY("colors", body.colors, sizeof(void *)), .type = FIELD_COLORS}
#define TARGET(label) {VERB, BODY(label, body.target)}
#define SPIN {VALUE("spin", body.spin, ash_read_float), ANYWHERE, .clamped = true}
#define ANGLE {VALUE("angle", body.angle, ash_read_float), ANYWHERE}
#define AT {REQUIRED, POINT("at", body.x)}
// NOLINTBEGIN(bugprone-macro-parentheses): the path of a member cannot have them.
#define COLLISION_BITS(path) \
    {VALUE("category", path.category, ash_read_uint32), RANGE(0, UINT32_MAX)}, \
    {VALUE("mask", path.mask, ash_read_uint32), RANGE(0, UINT32_MAX)}
// NOLINTEND(bugprone-macro-parentheses)
#define BODY_TRAITS \
    {FLAG("kinematic", body.traits.kinematic)}, COLLISION_BITS(body.traits), \
    {VALUE("user", body.traits.user, ash_read_uint64)}, \
    {REAL("damping", body.traits.damping, 0, 1)}, \
    {REAL("gravity_scale", body.traits.gravity_scale, -10, 10), .given_flag = offsetof(ash_command, body.traits.has_gravity_scale)}
#define FORCE(label, path) {REAL(label, body.joint_traits.path, 0, MOST_FORCE)}
#define JOINT(label) TARGET(label), {BODY("to", body.other)}, AT, FORCE("strength", strength)
#define END {REQUIRED, POINT("end", body.other_x)}
#define LENGTH {REAL("length", body.length, 0, ASH_MAX_COORDINATE)}
#define MOTOR_AND_LIMITS \
    {REAL("motor", body.joint_traits.motor, -ASH_MAX_SPEED, ASH_MAX_SPEED), .given_flag = offsetof(ash_command, body.joint_traits.has_motor)}, \
    FORCE("motor_force", motor_force), \
    {PAIR("terminal", body.joint_traits.terminal_x, XY), .given_flag = offsetof(ash_command, body.joint_traits.has_terminal)}, \
    {PAIR("limits", body.joint_traits.lower, LIMITS), .given_flag = offsetof(ash_command, body.joint_traits.has_limits)}
#define SPRINGINESS FORCE("stiffness", stiffness), {REAL("damping", body.joint_traits.damping, 0, 100)}
#define CHARACTER {REQUIRED, MEMBER("character", character.target), .type = FIELD_REF, .noun = "character"}
#define CHARACTER_TRAITS \
    {WRITTEN, KEY("size", character.traits.width, 2 * sizeof(int)), .key.read = ash_read_ints, .key.words = SIDES, \
     RANGE(1, ASH_MAX_CHARACTER_SIDE)}, \
    {WRITTEN, REAL("speed", character.traits.speed, 0, ASH_MAX_CHARACTER_SPEED)}, \
    {WRITTEN, REAL("jump_height", character.traits.jump_height, 0, MOST_JUMP_HEIGHT)}, \
    {WRITTEN, REAL("strength", character.traits.strength, 0, ASH_MAX_COORDINATE)}, \
    {WRITTEN, REAL("health", character.traits.health, 1, ASH_MAX_COORDINATE)}, \
    {WRITTEN, VALUE("color", character.traits.color, ash_read_color)}, \
    {VALUE("user", character.traits.user, ash_read_uint64)}, \
    {VALUE("harm", character.traits.harm, ash_read_weights), .key.words = ash_cause_words, RANGE(0, MOST_MULTIPLIER)}, \
    {REAL("gravity_scale", character.traits.gravity_scale, -10, 10)}, \
    {REAL("air_control", character.traits.air_control, 0, MOST_MULTIPLIER)}, \
    {REAL("footing", character.traits.footing, 0, MOST_MULTIPLIER)}, \
    {WHOLE("breath", character.traits.breath, 0, ASH_MAX_COORDINATE)}, \
    COLLISION_BITS(character.traits), {ANY_MATERIAL("ragdoll", character.traits.ragdoll)}
#define ATTACK \
    {CAUSE(attack.cause)}, {REAL("knockback", attack.knockback, 0, ASH_MAX_SPEED)}, {FLAG("debris", attack.debris)}, \
    COLLISION_BITS(attack), {MEMBER("by", character.target), .type = FIELD_REF, .noun = "character"}
#define HIT_POINTS(label, path) REAL(label, path, 0, 1e9)
#define SHOT_TRAITS \
    {WHOLE("radius", shot.traits.radius, 0, ASH_MAX_SHOT_RADIUS)}, {WHOLE("lifetime", shot.traits.lifetime, 1, ASH_MAX_COORDINATE)}, \
    {REAL("gravity_scale", shot.traits.gravity_scale, -10, 10)}, {REAL("drag", shot.traits.drag, 0, 1)}, \
    {WHOLE("pierces", shot.traits.pierces, 0, ASH_MAX_COORDINATE)}, {HIT_POINTS("digs", shot.traits.digs)}, \
    {WHOLE("bounces", shot.traits.bounces, 0, ASH_MAX_COORDINATE)}, {REAL("restitution", shot.traits.restitution, 0, 1)}, \
    {WHOLE("blast_radius", shot.traits.blast_radius, 0, ASH_MAX_BLAST_RADIUS)}, {REAL("blast_power", shot.traits.blast_power, 0, ASH_MAX_BLAST_POWER)}, \
    {ANY_MATERIAL("material", shot.traits.material)}, {WHOLE("cells", shot.traits.cells, 0, ASH_MAX_SHOT_CELLS)}, \
    {ANY_MATERIAL("trail", shot.traits.trail)}, {FLAG("burning", shot.traits.burning)}, \
    {VALUE("color", shot.traits.color, ash_read_color)}, {VALUE("user", shot.traits.user, ash_read_uint64)}
#define LIGHT {REQUIRED, MEMBER("light", light.target), .type = FIELD_REF, .noun = "light"}
#define CARRIER {BODY("on", body.target)}, {MEMBER("held_by", character.target), .type = FIELD_REF, .noun = "character"}
#define LIGHT_TRAITS \
    {WRITTEN, VALUE("color", light.traits.color, ash_read_color)}, \
    {WRITTEN, REAL("reach", light.traits.reach, 0, ASH_MAX_LIGHT_REACH)}, \
    {REAL("brightness", light.traits.brightness, 0, MOST_BRIGHTNESS)}, {REAL("cone", light.traits.cone, 0, 7)}, \
    {VALUE("angle", light.traits.angle, ash_read_float), ANYWHERE}, {REAL("flicker", light.traits.flicker, 0, 1)}
#define LIGHTING(member, reader) VERB, VALUE(#member, lighting.to.member, reader), .given_flag = offsetof(ash_command, lighting.has_##member)

#define FIELDS(...) .fields = (const ash_command_field[]){__VA_ARGS__, {.key.name = NULL}}

const ash_command_type ash_command_types[ASH_COMMAND_KIND_COUNT + 1] = {
    // Drawing has no verb: it is what an entry does when no other kind fits.
    [ASH_COMMAND_DRAW] = {.name = "draw", .apply = ash_apply_draw, .check = ash_check_drawing, .heat_flags = ash_drawing_heat_flags,
        FIELDS(MATERIAL, SHAPE, {FLAG("only_air", only_air), .true_in_taps = true}, NEW_MATTER, COLORS)},
    [ASH_COMMAND_IGNITE] = {.name = "ignite", .apply = ash_apply_ignite, .heat_flags = ash_flame_heat_flags,
        FIELDS({VERB, SWITCH("ignite"), .advice = "; \"burning: true\" draws fuel alight"}, SHAPE)},
    [ASH_COMMAND_THROW] = {.name = "throw", .apply = ash_apply_throw,
        FIELDS({VERB, VELOCITY("throw"), .advice = "; \"velocity\" draws matter in flight"}, SHAPE)},
    [ASH_COMMAND_BLOW] = {.name = "blow", .scope = SCOPE_LIVE, .apply = ash_apply_blow,
        FIELDS({VERB, VELOCITY("blow")}, SHAPE)},
    [ASH_COMMAND_STIR] = {.name = "stir", .scope = SCOPE_LIVE, .apply = ash_apply_stir,
        FIELDS({VERB, VELOCITY("stir")}, SHAPE)},
    [ASH_COMMAND_WIND] = {.name = "wind", .apply = apply_wind,
        FIELDS({VERB, REAL("wind", vx, -1, 1), .clamped = true})},
    [ASH_COMMAND_STOP] = {.name = "stop", .scope = SCOPE_WORLD, .apply = apply_stop,
        FIELDS({VERB, SWITCH("stop")}, SHAPE)},
    [ASH_COMMAND_SET_TEMPERATURE] = {.name = "temperature", .apply = ash_apply_heat, .heat_flags = ash_source_heat_flags,
        FIELDS({VERB, TEMPERATURE}, SHAPE)},
    [ASH_COMMAND_HEAT] = {.name = "heat", .apply = ash_apply_heat, .heat_flags = ash_source_heat_flags,
        FIELDS({VERB, REAL("heat", temperature, -MOST_TEMPERATURE_CHANGE, MOST_TEMPERATURE_CHANGE)}, SHAPE)},
    [ASH_COMMAND_BLAST] = {.name = "blast", .apply = ash_apply_blast, .heat_flags = ash_flame_heat_flags,
        FIELDS({VERB, MEMBER("blast", shape), .type = FIELD_CIRCLE, RANGE(0, ASH_MAX_BLAST_RADIUS)},
               {REAL("power", power, 0, ASH_MAX_BLAST_POWER)})},
    [ASH_COMMAND_TINT] = {.name = "tint", .apply = ash_apply_tint,
        FIELDS({VERB, VALUE("tint", tint, ash_read_color)}, SHAPE)},
    [ASH_COMMAND_PASTE] = {.name = "paste", .apply = ash_apply_paste, .check = ash_check_paste, .heat_flags = ash_paste_heat_flags,
        FIELDS({VERB, MEMBER("paste", shape), .type = FIELD_RECT}, {KEY("cells", stored, sizeof(void *)), .type = FIELD_STORED})},

    [ASH_COMMAND_MAKE_BODY] = {.name = "body", .scope = SCOPE_LIVE, .apply = apply_to_body, .check = ash_check_drawing, .heat_flags = ash_drawing_heat_flags,
        FIELDS({VERB, NAME("body", body.target.name)}, MATERIAL, SHAPE, NEW_MATTER, SPIN, ANGLE, BODY_TRAITS,
               {KEY("stored", stored, sizeof(void *)), .type = FIELD_STORED}, {REAL("damage", body.damage, 0, 1e12)},
               COLORS)},
    [ASH_COMMAND_DESTROY_BODY] = {.name = "destroy", .apply = apply_to_body, FIELDS(TARGET("destroy"))},
    [ASH_COMMAND_SHATTER_BODY] = {.name = "shatter", .reach = ash_reach_of_body, .apply = apply_to_body, FIELDS(TARGET("shatter"))},
    [ASH_COMMAND_PUSH_BODY] = {.name = "push", .apply = apply_to_body,
        FIELDS(TARGET("push"), {POINT("at", body.x), .given_flag = offsetof(ash_command, body.at_point)}, {VELOCITY("velocity")}, SPIN)},
    [ASH_COMMAND_DRIVE_BODY] = {.name = "drive", .apply = apply_to_body, FIELDS(TARGET("drive"), {VELOCITY("velocity")}, SPIN)},
    [ASH_COMMAND_PLACE_BODY] = {.name = "place", .apply = apply_to_body, FIELDS(TARGET("place"), AT, ANGLE)},
    [ASH_COMMAND_DRAG_BODY] = {.name = "drag", .apply = apply_to_body, FIELDS(TARGET("drag"), AT)},
    [ASH_COMMAND_RELEASE_BODY] = {.name = "release", .apply = apply_to_body, FIELDS(TARGET("release"))},
    [ASH_COMMAND_TUNE_BODY] = {.name = "tune", .apply = apply_to_body, FIELDS(TARGET("tune"), BODY_TRAITS)},
    [ASH_COMMAND_HINGE] = {.name = "hinge", .apply = apply_to_body, FIELDS(JOINT("hinge"), MOTOR_AND_LIMITS)},
    [ASH_COMMAND_ROPE] = {.name = "rope", .apply = apply_to_body, .check = ash_check_drawing, .heat_flags = material_heat_flags,
        FIELDS(JOINT("rope"), END, LENGTH, {MEMBER("material", material), .type = FIELD_SOLID})},
    [ASH_COMMAND_WELD] = {.name = "weld", .apply = apply_to_body, FIELDS(JOINT("weld"))},
    [ASH_COMMAND_SPRING] = {.name = "spring", .apply = apply_to_body, FIELDS(JOINT("spring"), END, LENGTH, SPRINGINESS)},
    [ASH_COMMAND_SLIDER] = {.name = "slider", .apply = apply_to_body, FIELDS(JOINT("slider"), END, MOTOR_AND_LIMITS)},
    [ASH_COMMAND_TUNE_JOINT] = {.name = "tune_joint", .apply = apply_to_body,
        FIELDS({VERB, VALUE("tune_joint", body.joint, ash_read_uint64)}, FORCE("strength", strength), MOTOR_AND_LIMITS, SPRINGINESS)},
    [ASH_COMMAND_UNJOIN] = {.name = "unjoin", .apply = apply_to_body,
        FIELDS({VERB, VALUE("remove_joint", body.joint, ash_read_uint64), .alone = true}, TARGET("unjoin"))},

    [ASH_COMMAND_MAKE_CHARACTER] = {.name = "character", .reach = ash_reach_of_character, .apply = apply_to_character, .heat_flags = ash_burning_heat_flags,
        FIELDS({VERB, NAME("character", character.target.name)},
               {REQUIRED, POINT("at", character.x), .advice = ", or an order such as \"move\""},
               {FLAG("burning", burning)}, CHARACTER_TRAITS)},
    [ASH_COMMAND_DESTROY_CHARACTER] = {.name = "character.remove", .apply = apply_to_character,
        FIELDS({VERB, SWITCH("remove")}, CHARACTER)},
    [ASH_COMMAND_STEER_CHARACTER] = {.name = "character.steer", .apply = apply_to_character,
        FIELDS({VERB, REAL("move", character.input.move, -1, 1), .clamped = true},
               {VERB, REAL("dive", character.input.dive, -1, 1), .clamped = true},
               {VERB, FLAG("jump", character.input.jump)}, CHARACTER)},
    [ASH_COMMAND_PLACE_CHARACTER] = {.name = "character.place", .reach = ash_reach_of_character, .apply = apply_to_character,
        FIELDS({VERB, POINT("place", character.x)}, CHARACTER)},
    [ASH_COMMAND_PUSH_CHARACTER] = {.name = "character.push", .apply = apply_to_character,
        FIELDS({VERB, VELOCITY("push")}, CHARACTER)},
    [ASH_COMMAND_HURT_CHARACTER] = {.name = "character.hurt", .apply = apply_to_character,
        FIELDS({VERB, REAL("hurt", character.amount, 0, FLT_MAX), .sign = 1},
               {VERB, REAL("heal", character.amount, 0, FLT_MAX), .sign = -1}, CHARACTER, {CAUSE(character.cause)})},
    [ASH_COMMAND_TUNE_CHARACTER] = {.name = "character.tune", .apply = apply_to_character,
        FIELDS({VERB, SWITCH("tune")}, CHARACTER, CHARACTER_TRAITS)},

    [ASH_COMMAND_FLIP] = {.name = "flip", .apply = ash_apply_switch, .check = ash_check_switching, .reach = ash_reach_of_switching,
        FIELDS({VERB, SWITCH("flip")}, WHOLE_SHAPE)},
    [ASH_COMMAND_SET_SWITCH] = {.name = "closed", .apply = ash_apply_switch, .check = ash_check_switching, .reach = ash_reach_of_switching,
        FIELDS({VERB, FLAG("closed", closed)}, WHOLE_SHAPE)},
    [ASH_COMMAND_LIGHTNING] = {.name = "lightning", .scope = SCOPE_LIVE, .apply = ash_apply_lightning, .heat_flags = ash_lightning_heat_flags,
        FIELDS({VERB, SWITCH("lightning")}, SHAPE)},
    [ASH_COMMAND_BURN_CHARACTER] = {.name = "character.burn", .apply = apply_to_character, .heat_flags = ash_burning_heat_flags,
        FIELDS({VERB, FLAG("alight", burning)}, CHARACTER)},
    [ASH_COMMAND_COAT_CHARACTER] = {.name = "character.coat", .apply = apply_to_character,
        FIELDS({VERB, ANY_MATERIAL("coat", material)}, CHARACTER)},

    [ASH_COMMAND_DAMAGE] = {.name = "damage", .apply = ash_apply_damage,
        FIELDS({VERB, HIT_POINTS("damage", attack.damage)}, SHAPE, ATTACK)},
    [ASH_COMMAND_SHOOT] = {.name = "shot", .apply = ash_apply_to_shot, .heat_flags = ash_shot_heat_flags,
        FIELDS({VERB, POINT("shot", shot.x)}, {VELOCITY("velocity")}, {HIT_POINTS("damage", attack.damage)}, ATTACK, SHOT_TRAITS)},
    [ASH_COMMAND_STEER_SHOT] = {.name = "shot.steer", .apply = ash_apply_to_shot,
        FIELDS({VERB, VALUE("steer_shot", shot.handle, ash_read_uint64)}, {VELOCITY("velocity")})},
    [ASH_COMMAND_REMOVE_SHOT] = {.name = "shot.remove", .apply = ash_apply_to_shot,
        FIELDS({VERB, VALUE("remove_shot", shot.handle, ash_read_uint64)}, {FLAG("burst", shot.bursts)})},

    [ASH_COMMAND_SET_LIGHTING] = {.name = "lighting", .apply = ash_apply_lighting, .check = ash_check_lighting, .scope = SCOPE_WORLD,
        FIELDS({LIGHTING(ambient, ash_read_float), RANGE(0, 1)}, {LIGHTING(sky, ash_read_float), RANGE(0, 1)},
               {LIGHTING(ambient_color, ash_read_color)}, {LIGHTING(sky_color, ash_read_color)},
               {LIGHTING(sky_top, ash_read_color)}, {LIGHTING(sky_bottom, ash_read_color)}, {LIGHTING(horizon, ash_read_int), ANYWHERE},
               {VALUE("fade", lighting.fade, ash_read_int), RANGE(0, MOST_FADE_TICKS)})},
    [ASH_COMMAND_MAKE_LIGHT] = {.name = "light", .apply = ash_apply_to_light, .scope = SCOPE_WORLD,
        FIELDS({VERB, NAME("light", light.target.name)},
               {REQUIRED, PAIR("at", light.x, XY), .advice = ", or an order such as \"place\""}, CARRIER, LIGHT_TRAITS)},
    [ASH_COMMAND_DESTROY_LIGHT] = {.name = "light.remove", .apply = ash_apply_to_light, .scope = SCOPE_WORLD,
        FIELDS({VERB, SWITCH("remove")}, LIGHT)},
    [ASH_COMMAND_PLACE_LIGHT] = {.name = "light.place", .apply = ash_apply_to_light, .scope = SCOPE_WORLD,
        FIELDS({VERB, PAIR("place", light.x, XY)}, LIGHT, CARRIER)},
    [ASH_COMMAND_TUNE_LIGHT] = {.name = "light.tune", .apply = ash_apply_to_light, .scope = SCOPE_WORLD,
        FIELDS({VERB, SWITCH("tune")}, LIGHT, LIGHT_TRAITS)},
    [ASH_COMMAND_BACKDROP] = {.name = "backdrop", .apply = ash_apply_backdrop, .check = ash_check_drawing, .scope = SCOPE_WORLD,
        FIELDS({VERB, SWITCH("backdrop")}, MATERIAL, {MEMBER("shape", shape), .type = FIELD_SHAPE},
               {KEY("colors", body.colors, sizeof(void *)), .type = FIELD_COLORS},
               {KEY("cover", backdrop.cover_width, 2 * sizeof(int)), .key.read = ash_read_ints, .key.words = SIDES, RANGE(0, 2 * ASH_MAX_COORDINATE)},
               {REAL("shade", backdrop.shade, 0, 1), .given_flag = offsetof(ash_command, backdrop.has_shade)})},

    [ASH_COMMAND_FOCUS] = {.name = "focus", .scope = SCOPE_WORLD, .apply = ash_apply_focus,
        FIELDS({VERB, PAIR("focus", focus_x, XY)})},
    [ASH_COMMAND_GROUND] = {.name = "ground", .scope = SCOPE_WORLD, .apply = ash_apply_ground, .check = ash_check_drawing,
        FIELDS({VERB, SWITCH("ground")}, MATERIAL, SHAPE)},
    [ASH_COMMAND_SIMULATE] = {.name = "simulate", .scope = SCOPE_WORLD, .apply = ash_apply_simulate,
        FIELDS({VERB, MEMBER("simulate", shape), .type = FIELD_RECT})},
};
// clang-format on

bool ash_field_is_set(const ash_command_field *field, const ash_command *command) {
    if (field->given_flag) return *field_given_flag(field, command);
    const ash_command usual = ash_default_command(command->kind, (ash_shape){0});
    return memcmp(field_place(field, command), field_place(field, &usual), field->key.size) != 0;
}
