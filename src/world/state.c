// The members of each struct that holds state; see state.h.
//
// A save that lacks a member gives it its `initial`, or zero, and that must mean "as before". The
// members of a command get their defaults instead.
// The ranges keep a corrupt save out. src/save/check.c has what a range cannot say.
#include "world/state.h"

#include "ashfall/heat.h"
#include "bodies/packing.h"
#include "world/command_table.h"
#include "world/limit.h"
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
#define FRAME(label, path) POINT(label ".turn", path.turn, 2), POINT(label ".shift", path.shift, FAR)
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
#define JOINT_END(label, path) \
    {VALUE(label ".body", path.body)}, POINT(label ".at", path.at, FAR), \
    {VALUE(label ".cell.x", path.x), CELL_OR_NONE}, {VALUE(label ".cell.y", path.y), CELL_OR_NONE}, \
    {FLAG(label ".outside", path.outside)}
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

enum {
    MOST_IN_WORLD = ASH_MAX_WORLD_SIDE * ASH_MAX_WORLD_SIDE,
    FURTHEST_ORIGIN = ASH_MAX_COORDINATE + ASH_MAX_WORLD_SIDE,
    MOST_TILES = ASH_MAX_WORLD_SIDE / TILE,
    MOST_FLOW_NODES = (MOST_TILES * TILE_BLOCKS + 2) * (MOST_TILES * TILE_BLOCKS + 2),
    MOST_IN_BODY = ASH_MAX_BODY_SIDE * ASH_MAX_BODY_SIDE,
};

#define OWNER ash_grid_cell
static const ash_record GRID_CELL = RECORD({.name = "cell", .type = MEMBER_GRID_CELL, .size = sizeof(OWNER)});
#undef OWNER

#define OWNER ash_stored_cell
static const ash_record STORED_CELL = RECORD(
    {VALUE("material", material)}, {VALUE("heat", heat)}, {VALUE("life", life)},
    {VALUE("motion", motion)}, {VALUE("marks", marks)}, {VALUE("look", look)});
#undef OWNER

#define OWNER ash_material
static const ash_record MATERIAL = RECORD({.name = "material", .size = sizeof(OWNER)});
#undef OWNER

#define OWNER ash_color
static const ash_record COLOR =
    RECORD({VALUE("r", r)}, {VALUE("g", g)}, {VALUE("b", b)}, {VALUE("a", a)});
#undef OWNER

#define OWNER ash_terrain_edit
static const ash_record TERRAIN_EDIT = RECORD(
    {VALUE("x", x), CELL}, {VALUE("y", y), CELL},
    {VALUE("cells", cells)}, {VALUE("kind", kind), .high = EDIT_KIND_COUNT - 1});
#undef OWNER

#define OWNER ash_flyer
static const ash_record FLYER = RECORD(
    {VALUE("x", x)}, {VALUE("y", y)},
    {VALUE("vx", vx)}, {VALUE("vy", vy)},
    {VALUE("cell", cell)});
#undef OWNER

#define OWNER ash_flow_node
static const ash_record FLOW_NODE = RECORD({VALUE("u", u)}, {VALUE("v", v)}, {VALUE("stream", stream)});
#undef OWNER

static size_t count_flow_nodes(const void *region) {
    const ash_bounds tiles = ((const ash_flow_region *)region)->tiles;
    return tiles.right < tiles.left || tiles.bottom < tiles.top ? 0 : (size_t)region_node_count(tiles);
}

static void discard_flow_region(ash_world *world, void *region) {
    ash_release(&world->def.allocator, ((ash_flow_region *)region)->nodes);
}

#define OWNER ash_flow_region
static const ash_member FLOW_REGION_MEMBERS[] = {
    {ARRAY("nodes", nodes, FLOW_NODE, count_flow_nodes, MOST_FLOW_NODES)},
    {VALUE("left", tiles.left), .high = MOST_TILES - 1}, {VALUE("top", tiles.top), .high = MOST_TILES - 1},
    {VALUE("right", tiles.right), .high = MOST_TILES - 1}, {VALUE("bottom", tiles.bottom), .high = MOST_TILES - 1},
    {VALUE("calm_ticks", calm_ticks), .high = FAR},
    {0},
};
static const ash_record FLOW_REGION = {sizeof(OWNER), FLOW_REGION_MEMBERS, NULL, discard_flow_region, NULL};
#undef OWNER

#define OWNER ash_event
static const ash_record EVENT = RECORD(
    {VALUE("kind", kind)}, {VALUE("cause", cause)},
    {VALUE("subject", subject)}, {VALUE("other", other)}, {VALUE("user", user)},
    {VALUE("x", x)}, {VALUE("y", y)}, {VALUE("amount", amount)}, {VALUE("material", material)});
#undef OWNER

#define OWNER ash_shown
static const ash_record SHOWN = RECORD(
    {VALUE("x", x), CELL}, {VALUE("y", y), CELL}, {VALUE("cell", cell)});
#undef OWNER

#define OWNER ash_cached_contact
static const ash_record CACHED_CONTACT = RECORD(
    {VALUE("key", key)},
    {VALUE("push", normal_impulse), WITHIN(MOST_FORCE)}, {VALUE("rub", tangent_impulse), WITHIN(MOST_FORCE)},
    {VALUE("x", x), WITHIN(FAR)}, {VALUE("y", y), WITHIN(FAR)});
#undef OWNER

static size_t count_body_cells(const void *body) {
    return body_area(body);
}

// A body's cells and their width are its first two members, and so the low bits of `changed`.
static bool refresh_body(ash_world *world, void *body, uint64_t changed) {
    return ash_body_refresh(&world->bodies, body, changed & 3);
}

static void discard_body(ash_world *world, void *body) {
    ash_body_free(&world->bodies, body);
}

// So a load never holds the cells of all the bodies at once.
static void body_was_opened(ash_world *world, void *item) {
    ash_rigid *const body = item;
    const ash_bounds all = {-1, -1, body->state.width, body->state.height};
    if (world->def.endless && body->cells &&
        !bounds_meet(frame_bounds(body->state.drawn, all), world_bounds(world)))
        ash_body_pack(&world->bodies, body);
}

#define OWNER ash_rigid
static const ash_member BODY_MEMBERS[] = {
    {ARRAY("cells", cells, GRID_CELL, count_body_cells, MOST_IN_BODY), .packed_offset = offsetof(OWNER, packed)},
    {VALUE("width", state.width), .high = ASH_MAX_BODY_SIDE},
    {ARRAY("colors", colors, COLOR, count_body_cells, MOST_IN_BODY), UNHASHED},
    {LIST("shown", shown, SHOWN, 2 * MOST_IN_BODY)},
    {LIST("hidden", hidden, SHOWN, 2 * MOST_IN_BODY)},
    {LIST("touches", contact_cache, CACHED_CONTACT, MOST_IN_BODY)},
    {VALUE("generation", state.generation)},
    {FLAG("alive", state.alive)},
    {FLAG("asleep", state.asleep)},
    {FLAG("held", state.held)},
    {VALUE("name", state.name)},
    BODY_TRAITS(state.traits),
    {VALUE("height", state.height), .high = ASH_MAX_BODY_SIDE},
    POINT("at", state.pose.at, FAR),
    {VALUE("angle", state.pose.angle), WITHIN(ASH_MAX_COORDINATE)},
    POINT("velocity", state.motion.at, FAST),
    {VALUE("spin", state.motion.angle), WITHIN(FAST)},
    FRAME("drawn", state.drawn),
    FRAME("drawn_for", state.drawn_for),
    FRAME("rest", state.rest),
    {VALUE("still_ticks", state.still_ticks), .high = FAR},
    POINT("grip", state.grip, 2 * ASH_MAX_BODY_SIDE),
    POINT("goal", state.goal, FAR),
    {VALUE("damage", state.damage), .high = STRONG},
    {VALUE("displaced", state.displaced), WITHIN(STRONG)},
    {VALUE("load", state.load), WITHIN(STRONG)},
    {VALUE("plowed", state.plowed), .high = STRONG},
    {FLAG("was_terrain", state.was_terrain), UNHASHED},
    {VALUE("origin.x", state.origin.x), UNHASHED},
    {VALUE("origin.y", state.origin.y), UNHASHED},
    {0},
};
static const ash_record BODY = {sizeof(OWNER), BODY_MEMBERS, refresh_body, discard_body, body_was_opened};
#undef OWNER

#define OWNER ash_joint_state
static const ash_record JOINT = RECORD(
    {VALUE("handle", handle)},
    {VALUE("rope", kind), .high = ASH_JOINT_KIND_COUNT - 1},
    JOINT_END("first", ends[0]),
    JOINT_END("second", ends[1]),
    {VALUE("length", length), .high = FAR},
    {VALUE("angle", angle), WITHIN(FAR)},
    POINT("axis", axis, 2),
    {VALUE("mass", mass), .high = STRONG},
    JOINT_TRAITS("", traits),
    {FLAG("powered", powered)},
    {VALUE("impulse.x", impulses[0]), WITHIN(MOST_FORCE)}, {VALUE("impulse.y", impulses[1]), WITHIN(MOST_FORCE)},
    {VALUE("impulse.2", impulses[2]), WITHIN(MOST_FORCE)}, {VALUE("impulse.3", impulses[3]), WITHIN(MOST_FORCE)},
    {VALUE("impulse.4", impulses[4]), WITHIN(MOST_FORCE)},
    {VALUE("force", force), .high = STRONG});
#undef OWNER

static const char *const ACTIVITIES[] = {
    [ASH_STANDING] = "standing", [ASH_WALKING] = "walking", [ASH_PUSHING] = "pushing",
    [ASH_JUMPING] = "jumping", [ASH_FALLING] = "falling", [ASH_SWIMMING] = "swimming",
    [ASH_BURIED] = "buried", [ASH_DEAD] = "dead", NULL};

// ash_actor_is_valid has its ranges.
#define OWNER ash_actor
static const ash_record CHARACTER = RECORD(
    {VALUE("generation", generation)},
    {FLAG("alive", alive)},
    {VALUE("name", name)},
    CHARACTER_TRAITS("", traits),
    INPUT(input),
    POINT("at", at, FAR),
    POINT("velocity", velocity, FAST),
    {VALUE("health", health)},
    {VALUE("stride", stride)},
    {VALUE("ground", ground)},
    {CHOICE("activity", activity, ACTIVITIES)},
    {FLAG("faces_left", faces_left)},
    {FLAG("grounded", grounded)},
    {FLAG("rising", rising)},
    {VALUE("timer.coyote", timers[TIMER_COYOTE])},
    {VALUE("timer.jump", timers[TIMER_JUMP])},
    {VALUE("timer.burning", timers[TIMER_BURNING])},
    {VALUE("timer.scorch", timers[TIMER_SCORCH])},
    {VALUE("timer.hurt", timers[TIMER_HURT])},
    {VALUE("timer.landed", timers[TIMER_LANDED])},
    {VALUE("timer.digging", timers[TIMER_DIGGING])},
    {VALUE("timer.dead", timers[TIMER_DEAD])},
    {VALUE("coating", coating)},
    {VALUE("coated", coated), .high = 1},
    {VALUE("breath_used", breath_used), .high = ASH_MAX_COORDINATE},
    {VALUE("trunk", trunk)});
#undef OWNER

#define OWNER ash_projectile
static const ash_record SHOT = RECORD(
    {VALUE("handle", handle)},
    POINT("at", at, 4 * FAR),
    POINT("velocity", velocity, 2 * ASH_MAX_SPEED),
    ATTACK(attack),
    SHOT_TRAITS("", traits),
    {VALUE("attacker", attacker)},
    {VALUE("pierced.0", pierced[0])}, {VALUE("pierced.1", pierced[1])},
    {VALUE("pierced.2", pierced[2])}, {VALUE("pierced.3", pierced[3])});
#undef OWNER

#define OWNER ash_spark
static const ash_record SPARK = RECORD(
    {VALUE("x", x), WITHIN(FAR)}, {VALUE("y", y), WITHIN(FAR)},
    {VALUE("brightness", brightness), .high = 255}, {VALUE("ticks", ticks), .low = 1, .high = BOLT_TICKS});
#undef OWNER

#define OWNER ash_arc
static const ash_record ARC = RECORD(
    {VALUE("x", x), WITHIN(FAR)}, {VALUE("y", y), WITHIN(FAR)},
    {VALUE("from.x", from_x), WITHIN(FAR)}, {VALUE("from.y", from_y), WITHIN(FAR)},
    {VALUE("ticks", ticks), .low = 1, .high = BOLT_TICKS});
#undef OWNER

#define OWNER ash_lamp
static const ash_record LAMP = RECORD(
    POINT("at", at, 4 * ASH_MAX_COORDINATE), {VALUE("body", body)}, {VALUE("character", character)},
    LIGHT_TRAITS("", traits), {VALUE("handle", handle)}, {VALUE("name", name)});
#undef OWNER

#define OWNER ash_flash
static const ash_record FLASH = RECORD(
    POINT("at", at, 4 * ASH_MAX_COORDINATE), {VALUE("start", start), TICK}, {VALUE("ticks", ticks), .high = MOST_FADE_TICKS},
    {VALUE("reach", reach), .high = ASH_MAX_LIGHT_REACH}, RGBA("color", color));
#undef OWNER

static const char *const SHAPES[] = {
    [ASH_SHAPE_RECT] = "rect", [ASH_SHAPE_CIRCLE] = "circle", [ASH_SHAPE_LINE] = "line",
    [ASH_SHAPE_STAMP] = "stamp", NULL};

static size_t count_backdrop_cells(const void *backdrop) {
    return shape_stamp_size(&((const ash_backdrop *)backdrop)->shape);
}

static void discard_backdrop(ash_world *world, void *backdrop) {
    ash_backdrop_free(backdrop, &world->def.allocator);
}

// ash_backdrop_is_sound has its ranges.
#define OWNER ash_backdrop
static const ash_member BACKDROP_MEMBERS[] = {
    {CHOICE("shape", shape.kind, SHAPES)}, {VALUE("x", shape.x)}, {VALUE("y", shape.y)},
    {VALUE("width", shape.width)}, {VALUE("height", shape.height)},
    {VALUE("end_x", shape.end_x)}, {VALUE("end_y", shape.end_y)}, {VALUE("radius", shape.radius)},
    {ARRAY("cells", shape.cells, MATERIAL, count_backdrop_cells, MOST_IN_WORLD)},
    {ARRAY("colors", colors, COLOR, count_backdrop_cells, MOST_IN_WORLD)},
    {VALUE("digest", digest)}, {VALUE("material", material)}, {VALUE("shade", shade), .high = 1},
    {VALUE("cover.width", cover_width), .high = 2 * ASH_MAX_COORDINATE},
    {VALUE("cover.height", cover_height), .high = 2 * ASH_MAX_COORDINATE},
    {0},
};
static const ash_record BACKDROP = {sizeof(OWNER), BACKDROP_MEMBERS, NULL, discard_backdrop, NULL};
#undef OWNER

static bool refresh_world(ash_world *world, void *item, uint64_t changed) {
    (void)item, (void)changed;
    ash_bodies_refresh(&world->bodies);
    ash_refresh_running(world);
    return true;
}

#define OWNER ash_world
static const ash_member WORLD_MEMBERS[] = {
    {VALUE("tick", tick), TICK},
    {VALUE("commands_this_tick", commands_this_tick)},
    {VALUE("wind", currents.wind), WITHIN(STRONGEST_WIND)},
    {VALUE("heat_cues", grid.heat_flags), .high = HEAT_FLAGS_ALL},
    {VALUE("origin.x", grid.origin.x), WITHIN(FURTHEST_ORIGIN)}, {VALUE("origin.y", grid.origin.y), WITHIN(FURTHEST_ORIGIN)},
    {VALUE("focus.x", focus.x), WITHIN(ASH_MAX_COORDINATE), UNHASHED},
    {VALUE("focus.y", focus.y), WITHIN(ASH_MAX_COORDINATE), UNHASHED}, {FLAG("has_focus", has_focus), UNHASHED},
    {VALUE("limit.x", limit.x), WITHIN(ASH_MAX_COORDINATE)}, {VALUE("limit.y", limit.y), WITHIN(ASH_MAX_COORDINATE)},
    {VALUE("limit.width", limit.width), .high = ASH_MAX_COORDINATE}, {VALUE("limit.height", limit.height), .high = ASH_MAX_COORDINATE},
    {LIST("flight", flight, FLYER, MOST_IN_WORLD)},
    {LIST("waiting_flight", waiting_flight, FLYER, MOST_IN_WORLD)},
    {LIST("currents", currents.regions, FLOW_REGION, MOST_TILES * MOST_TILES)},
    {LIST("bodies", bodies.slots, BODY, ASH_MAX_BODIES)},
    {LIST("joints", bodies.joints, JOINT, ASH_MAX_JOINTS)},
    {VALUE("last_joint", bodies.last_joint), .high = 0x1p52},
    {LIST("wounds", bodies.edits, TERRAIN_EDIT, MOST_IN_WORLD)},
    {LIST("characters", characters.slots, CHARACTER, ASH_MAX_CHARACTERS)},
    {LIST("sparks", discharges.sparks, SPARK, MOST_SPARKS)},
    {LIST("arcs", discharges.arcs, ARC, MOST_SPARKS)},
    {LIST("shots", combat.shots, SHOT, ASH_MAX_SHOTS)},
    {VALUE("shots_fired", combat.shots_fired), .high = 0x1p51},
    {FLAG("lighting.set", lights.lighting_set)},
    LIGHTING("lighting.from.", lights.from), LIGHTING("lighting.to.", lights.to),
    {VALUE("lighting.start", lights.fade_start), TICK}, {VALUE("lighting.ticks", lights.fade_ticks), .high = MOST_FADE_TICKS},
    {LIST("lights", lights.lamps, LAMP, ASH_MAX_LIGHTS)},
    {VALUE("last_light", lights.last_handle), .high = 0x1p52},
    {LIST("flashes", lights.flashes, FLASH, MAX_FLASHES), UNHASHED},
    {LIST("backdrops", lights.backdrops, BACKDROP, ASH_MAX_BACKDROPS), UNHASHED},
    {LIST("events", next_events, EVENT, 0), .role = ROLE_TRANSIENT},
    {0},
};
const ash_record ash_world_record = {sizeof(OWNER), WORLD_MEMBERS, refresh_world, NULL, NULL};
#undef OWNER

static const char *const EDGES[] = {[ASH_EDGES_WALL] = "wall", [ASH_EDGES_OPEN] = "open", NULL};

// A setting is a bool, an enum, an int, a uint64_t or a float. Its name is its key in a scene.
#define OWNER ash_world_def
const ash_record ash_def_record = RECORD(
    {VALUE("width", width), .low = 1, .high = ASH_MAX_WORLD_SIDE, .initial = 320, .fixed = true},
    {VALUE("height", height), .low = 1, .high = ASH_MAX_WORLD_SIDE, .initial = 180, .fixed = true},
    {VALUE("seed", seed)},
    {CHOICE("edges", edges, EDGES), .fixed = true},
    {VALUE("ambient", ambient), .high = 1, .initial = 1},
    {VALUE("sky", sky), .high = 1},
    {FLAG("collapse", collapse), .initial = true},
    {FLAG("currents", currents), .initial = true},
    {FLAG("endless", endless), .fixed = true});
#undef OWNER

static size_t count_shape_cells(const void *timed) {
    return shape_stamp_size(&((const ash_timed_command *)timed)->command.shape);
}

// Every member of ash_command. command_table.c says which of them each kind reads, and their ranges.
#define OWNER ash_timed_command
const ash_record ash_timed_command_record = RECORD(
    {VALUE("tick", timing.tick), TICK},
    {VALUE("every", timing.every), TICK},
    {VALUE("until", timing.until), TICK},
    {FLAG("early", early)},
    {VALUE("kind", command.kind), .words = &ash_command_types[0].name, .word_stride = sizeof(ash_command_type)},
    {CHOICE("shape", command.shape.kind, SHAPES)},
    {VALUE("x", command.shape.x)},
    {VALUE("y", command.shape.y)},
    {VALUE("width", command.shape.width)},
    {VALUE("height", command.shape.height)},
    {VALUE("end_x", command.shape.end_x)},
    {VALUE("end_y", command.shape.end_y)},
    {VALUE("radius", command.shape.radius)},
    {ARRAY("cells", command.shape.cells, MATERIAL, count_shape_cells, MOST_IN_WORLD)},
    {VALUE("density", command.density)},
    {ARRAY("stored", command.stored, STORED_CELL, count_shape_cells, MOST_IN_WORLD)},
    {VALUE("material", command.material)},
    {FLAG("burning", command.burning)},
    {FLAG("only_air", command.only_air)},
    {FLAG("closed", command.closed)},
    {VALUE("vx", command.vx)},
    {VALUE("vy", command.vy)},
    {FLAG("has_temperature", command.has_temperature)},
    {VALUE("temperature", command.temperature)},
    {VALUE("power", command.power)},
    {VALUE("tint.r", command.tint.r)}, {VALUE("tint.g", command.tint.g)},
    {VALUE("tint.b", command.tint.b)}, {VALUE("tint.a", command.tint.a)},
    {VALUE("focus.x", command.focus_x)},
    {VALUE("focus.y", command.focus_y)},

    REF("target", command.body.target),
    REF("other", command.body.other),
    {VALUE("joint", command.body.joint)},
    BODY_TRAITS(command.body.traits),
    {ARRAY("colors", command.body.colors, COLOR, count_shape_cells, MOST_IN_WORLD), UNHASHED},
    {VALUE("damage", command.body.damage)},
    {VALUE("at.x", command.body.x)},
    {VALUE("at.y", command.body.y)},
    {FLAG("at_point", command.body.at_point)},
    {VALUE("other.x", command.body.other_x)},
    {VALUE("other.y", command.body.other_y)},
    {VALUE("angle", command.body.angle)},
    {VALUE("spin", command.body.spin)},
    {VALUE("length", command.body.length)},
    JOINT_TRAITS("joint.", command.body.joint_traits),

    LIGHTING("lighting.", command.lighting.to),
    {FLAG("lighting.has_ambient", command.lighting.has_ambient)}, {FLAG("lighting.has_sky", command.lighting.has_sky)},
    {FLAG("lighting.has_ambient_color", command.lighting.has_ambient_color)},
    {FLAG("lighting.has_sky_color", command.lighting.has_sky_color)}, {FLAG("lighting.has_sky_top", command.lighting.has_sky_top)},
    {FLAG("lighting.has_sky_bottom", command.lighting.has_sky_bottom)}, {FLAG("lighting.has_horizon", command.lighting.has_horizon)},
    {VALUE("lighting.fade", command.lighting.fade)},
    REF("light", command.light.target),
    LIGHT_TRAITS("light.", command.light.traits),
    {VALUE("light.x", command.light.x)}, {VALUE("light.y", command.light.y)},
    {VALUE("cover.width", command.backdrop.cover_width)}, {VALUE("cover.height", command.backdrop.cover_height)},
    {FLAG("has_shade", command.backdrop.has_shade)}, {VALUE("shade", command.backdrop.shade)},

    REF("character", command.character.target),
    CHARACTER_TRAITS("character.", command.character.traits),
    INPUT(command.character.input),
    {VALUE("character.x", command.character.x)},
    {VALUE("character.y", command.character.y)},
    {VALUE("amount", command.character.amount)},
    {CHOICE("character.cause", command.character.cause, ash_cause_words)},

    ATTACK(command.attack),
    {VALUE("shot", command.shot.handle)},
    {VALUE("shot.x", command.shot.x)},
    {VALUE("shot.y", command.shot.y)},
    SHOT_TRAITS("shot.", command.shot.traits),
    {FLAG("shot.bursts", command.shot.bursts)});
#undef OWNER
// clang-format on
