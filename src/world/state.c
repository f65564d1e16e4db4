// The members of a world, and of each struct in it that holds state; see state.h.
//
// A save that lacks a member gives it its `initial`, or zero, and that must mean "as before".
// The ranges keep a corrupt save out. src/save/check.c has what a range cannot say.
#include "ashfall/heat.h"
#include "bodies/packing.h"
#include "world/limit.h"
#include "world/state_rows.h"
#include "world/world.h"

// clang-format off
enum {
    FURTHEST_ORIGIN = ASH_MAX_COORDINATE + ASH_MAX_WORLD_SIDE,
    MOST_TILES = ASH_MAX_WORLD_SIDE / TILE,
    MOST_FLOW_NODES = (MOST_TILES * TILE_BLOCKS + 2) * (MOST_TILES * TILE_BLOCKS + 2),
    MOST_IN_BODY = ASH_MAX_BODY_SIDE * ASH_MAX_BODY_SIDE,
};

#define OWNER ash_grid_cell
static const ash_record GRID_CELL = RECORD({.name = "cell", .type = MEMBER_GRID_CELL, .size = sizeof(OWNER)});
#undef OWNER

#define OWNER ash_material
const ash_record ash_material_record = RECORD({.name = "material", .size = sizeof(OWNER)});
#undef OWNER

#define OWNER ash_color
const ash_record ash_color_record =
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
    const ash_bounds all = {0, 0, MOST_TILES - 1, MOST_TILES - 1};
    return bounds_are_empty(tiles) || !bounds_cover(all, tiles) ? 0 : (size_t)region_node_count(tiles);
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
    {ARRAY("colors", colors, ash_color_record, count_body_cells, MOST_IN_BODY), UNHASHED},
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
    {CHOICE("activity", activity, ash_activity_words)},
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

const char *const ash_shape_words[] = {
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
    {CHOICE("shape", shape.kind, ash_shape_words)}, {VALUE("x", shape.x)}, {VALUE("y", shape.y)},
    {VALUE("width", shape.width)}, {VALUE("height", shape.height)},
    {VALUE("end_x", shape.end_x)}, {VALUE("end_y", shape.end_y)}, {VALUE("radius", shape.radius)},
    {ARRAY("cells", shape.cells, ash_material_record, count_backdrop_cells, MOST_IN_WORLD)},
    {ARRAY("colors", colors, ash_color_record, count_backdrop_cells, MOST_IN_WORLD)},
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
// clang-format on
