// The members of each struct that holds state; see state.h.
//
// A save that lacks a member gives it zero, so choose new ones for which zero means "as before".
// The ranges keep a senseless save out. src/save/check.c has what a range cannot say.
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
#define CHOICE(label, path, names) VALUE(label, path), .words = (names)
#define LIST(label, path, record, most) \
    PLACE(label, path), .size = sizeof(ash_list), .type = MEMBER_LIST, .items = &(record), \
    .high = (most)
#define RUN(label, path, record, counter, most) \
    PLACE(label, path), .size = sizeof(void *), .type = MEMBER_RUN, .items = &(record), \
    .count = (counter), .high = (most)

// Whole rows, for the structs that many others hold.
// NOLINTBEGIN(bugprone-macro-parentheses): the path of a member cannot have them.
#define POINT(label, path, most) \
    {VALUE(label ".x", path.x), WITHIN(most)}, {VALUE(label ".y", path.y), WITHIN(most)}
#define FRAME(label, path) POINT(label ".turn", path.turn, 2), POINT(label ".shift", path.shift, FAR)
#define BODY_TRAITS(path, kinds) \
    {FLAG("kinematic", path.kinematic), kinds}, {VALUE("category", path.category), kinds}, \
    {VALUE("mask", path.mask), kinds}, {VALUE("user", path.user), KEPT, kinds}
#define JOINT_END(label, path) \
    {VALUE(label ".body", path.body)}, POINT(label ".at", path.at, FAR), \
    {VALUE(label ".cell.x", path.x), CELL_OR_NONE}, {VALUE(label ".cell.y", path.y), CELL_OR_NONE}
#define CHARACTER_TRAITS(label, path, kinds) \
    {VALUE(label "width", path.width), kinds}, {VALUE(label "height", path.height), kinds}, \
    {VALUE(label "speed", path.speed), kinds}, {VALUE(label "jump_height", path.jump_height), kinds}, \
    {VALUE(label "strength", path.strength), kinds}, {VALUE(label "full_health", path.health), kinds}, \
    {VALUE(label "color.r", path.color.r), KEPT, kinds}, {VALUE(label "color.g", path.color.g), KEPT, kinds}, \
    {VALUE(label "color.b", path.color.b), KEPT, kinds}, {VALUE(label "color.a", path.color.a), KEPT, kinds}, \
    {VALUE(label "user", path.user), KEPT, kinds}
#define INPUT(path, kinds) \
    {VALUE("move", path.move), kinds}, {VALUE("dive", path.dive), kinds}, {FLAG("jump", path.jump), kinds}
#define REF(label, path, kinds) \
    {VALUE(label ".handle", path.handle), kinds}, {VALUE(label ".name", path.name), kinds}
// NOLINTEND(bugprone-macro-parentheses)

#define RECORD(...) {sizeof(OWNER), (const ash_member[]){__VA_ARGS__, {0}}, NULL, NULL}

#define KEPT .role = ROLE_KEPT
#define ALWAYS .read_by = 0
#define WITHIN(most) .low = -(most), .high = (most)
#define CELL .high = (ASH_MAX_WORLD_SIDE - 1)
#define CELL_OR_NONE .low = -1, .high = (ASH_MAX_WORLD_SIDE - 1)
#define TICK .high = (double)LAST_TICK
#define FAR 1e9    // In cells. Any further, and a place would not fit an int.
#define FAST 1e4   // In cells a tick.
#define STRONG 1e30 // For an impulse or a mass.

enum {
    MOST_IN_WORLD = ASH_MAX_WORLD_SIDE * ASH_MAX_WORLD_SIDE,
    MOST_IN_BODY = ASH_MAX_BODY_SIDE * ASH_MAX_BODY_SIDE,
};

#define OWNER ash_grid_cell
static const ash_record GRAIN = RECORD({.name = "cell", .type = MEMBER_GRID_CELL, .size = sizeof(OWNER)});
#undef OWNER

#define OWNER ash_stored_cell
static const ash_record STORED_CELL = RECORD(
    {VALUE("material", material)}, {VALUE("heat", heat)}, {VALUE("life", life)},
    {VALUE("motion", motion)}, {VALUE("marks", marks)});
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

#define OWNER ash_event
static const ash_record EVENT = RECORD(
    {VALUE("kind", kind)}, {VALUE("cause", cause)},
    {VALUE("subject", subject)}, {VALUE("other", other)}, {VALUE("user", user)},
    {VALUE("x", x)}, {VALUE("y", y)}, {VALUE("amount", amount)});
#undef OWNER

#define OWNER ash_shown
static const ash_record SHOWN = RECORD(
    {VALUE("x", x), CELL}, {VALUE("y", y), CELL}, {VALUE("cell", cell)});
#undef OWNER

#define OWNER ash_touch
static const ash_record TOUCH = RECORD(
    {VALUE("key", key)},
    {VALUE("push", push), WITHIN(STRONG)}, {VALUE("rub", rub), WITHIN(STRONG)},
    {VALUE("x", x), WITHIN(FAR)}, {VALUE("y", y), WITHIN(FAR)});
#undef OWNER

static size_t count_body_cells(const void *body) {
    return body_area(body);
}

// Its cells and their width are the first two members.
static bool refresh_body(ash_world *world, void *body, uint64_t changed) {
    return ash_body_refresh(&world->bodies, body, changed & 3);
}

static void discard_body(ash_world *world, void *body) {
    ash_body_free(&world->bodies, body);
}

#define OWNER ash_rigid
static const ash_member BODY_MEMBERS[] = {
    {RUN("cells", cells, GRAIN, count_body_cells, MOST_IN_BODY)},
    {VALUE("width", is.width), .high = ASH_MAX_BODY_SIDE},
    {RUN("colors", colors, COLOR, count_body_cells, MOST_IN_BODY), KEPT},
    {LIST("shown", shown, SHOWN, 2 * MOST_IN_BODY)},
    {LIST("hidden", hidden, SHOWN, 2 * MOST_IN_BODY)},
    {LIST("touches", touches, TOUCH, MOST_IN_BODY)},
    {VALUE("generation", is.generation)},
    {FLAG("alive", is.alive)},
    {FLAG("asleep", is.asleep)},
    {FLAG("held", is.held)},
    {VALUE("name", is.name)},
    BODY_TRAITS(is.traits, ALWAYS),
    {VALUE("height", is.height), .high = ASH_MAX_BODY_SIDE},
    POINT("at", is.pose.at, FAR),
    {VALUE("angle", is.pose.angle), WITHIN(ASH_MAX_COORDINATE)},
    POINT("velocity", is.motion.at, FAST),
    {VALUE("spin", is.motion.angle), WITHIN(FAST)},
    FRAME("drawn", is.drawn),
    FRAME("drawn_for", is.drawn_for),
    FRAME("rest", is.rest),
    {VALUE("still_ticks", is.still_ticks), .high = FAR},
    POINT("grip", is.grip, 2 * ASH_MAX_BODY_SIDE),
    POINT("goal", is.goal, ASH_MAX_COORDINATE),
    {VALUE("damage", is.damage), .high = STRONG},
    {VALUE("displaced", is.displaced), WITHIN(STRONG)},
    {VALUE("load", is.load), WITHIN(STRONG)},
    {VALUE("plowed", is.plowed), WITHIN(STRONG)},
    {FLAG("was_terrain", is.was_terrain), KEPT},
    {VALUE("origin.x", is.origin.x), KEPT},
    {VALUE("origin.y", is.origin.y), KEPT},
    {0},
};
static const ash_record BODY = {sizeof(OWNER), BODY_MEMBERS, refresh_body, discard_body};
#undef OWNER

#define OWNER ash_link
static const ash_record JOINT = RECORD(
    {VALUE("handle", handle)},
    {FLAG("rope", rope)},
    JOINT_END("first", ends[0]),
    JOINT_END("second", ends[1]),
    {VALUE("length", length), .high = FAR},
    POINT("impulse", impulse, STRONG));
#undef OWNER

static const char *const ACTIVITIES[] = {
    [ASH_STANDING] = "standing", [ASH_WALKING] = "walking", [ASH_PUSHING] = "pushing",
    [ASH_JUMPING] = "jumping", [ASH_FALLING] = "falling", [ASH_SWIMMING] = "swimming",
    [ASH_BURIED] = "buried", [ASH_DEAD] = "dead", NULL};

// ash_actor_is_sound has its ranges.
#define OWNER ash_actor
static const ash_record CHARACTER = RECORD(
    {VALUE("generation", generation)},
    {FLAG("alive", alive)},
    {VALUE("name", name)},
    CHARACTER_TRAITS("", traits, ALWAYS),
    INPUT(input, ALWAYS),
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
    {VALUE("timer.dead", timers[TIMER_DEAD])});
#undef OWNER

static bool refresh_world(ash_world *world, void *item, uint64_t changed) {
    (void)item, (void)changed;
    ash_bodies_refresh(&world->bodies);
    return true;
}

#define OWNER ash_world
static const ash_member WORLD_MEMBERS[] = {
    {VALUE("tick", tick), TICK},
    {VALUE("commands_this_tick", commands_this_tick)},
    {VALUE("wind", rules.wind), WITHIN(STRONGEST_WIND)},
    {VALUE("heat_cues", grid.heat_flags), .high = HEAT_FLAGS_ALL},
    {LIST("flight", flight, FLYER, MOST_IN_WORLD)},
    {LIST("bodies", bodies.slots, BODY, ASH_MAX_BODIES)},
    {LIST("joints", bodies.joints, JOINT, ASH_MAX_JOINTS)},
    {VALUE("last_joint", bodies.last_joint), .high = 0x1p52},
    {LIST("wounds", bodies.edits, TERRAIN_EDIT, MOST_IN_WORLD)},
    {LIST("characters", characters.slots, CHARACTER, ASH_MAX_CHARACTERS)},
    {LIST("events", next_events, EVENT, 0), .role = ROLE_PASSING},
    {0},
};
const ash_record ash_world_record = {sizeof(OWNER), WORLD_MEMBERS, refresh_world, NULL};
#undef OWNER

const char *const ash_edges_names[] = {[ASH_EDGES_WALL] = "wall", [ASH_EDGES_OPEN] = "open", NULL};

#define OWNER ash_world_def
const ash_record ash_def_record = RECORD(
    {VALUE("width", width), .low = 1, .high = ASH_MAX_WORLD_SIDE},
    {VALUE("height", height), .low = 1, .high = ASH_MAX_WORLD_SIDE},
    {VALUE("seed", seed)},
    {CHOICE("edges", edges, ash_edges_names)},
    {FLAG("collapse", collapse)});
#undef OWNER

const char *const ash_command_names[ASH_COMMAND_KIND_COUNT + 1] = {
    [ASH_COMMAND_DRAW] = "draw",
    [ASH_COMMAND_IGNITE] = "ignite",
    [ASH_COMMAND_THROW] = "throw",
    [ASH_COMMAND_BLOW] = "blow",
    [ASH_COMMAND_WIND] = "wind",
    [ASH_COMMAND_STOP] = "stop",
    [ASH_COMMAND_SET_TEMPERATURE] = "temperature",
    [ASH_COMMAND_HEAT] = "heat",
    [ASH_COMMAND_BLAST] = "blast",
    [ASH_COMMAND_PASTE] = "paste",
    [ASH_COMMAND_MAKE_BODY] = "body",
    [ASH_COMMAND_DESTROY_BODY] = "destroy",
    [ASH_COMMAND_SHATTER_BODY] = "shatter",
    [ASH_COMMAND_PUSH_BODY] = "push",
    [ASH_COMMAND_DRIVE_BODY] = "drive",
    [ASH_COMMAND_PLACE_BODY] = "place",
    [ASH_COMMAND_DRAG_BODY] = "drag",
    [ASH_COMMAND_RELEASE_BODY] = "release",
    [ASH_COMMAND_TUNE_BODY] = "tune",
    [ASH_COMMAND_HINGE] = "hinge",
    [ASH_COMMAND_ROPE] = "rope",
    [ASH_COMMAND_UNJOIN] = "unjoin",
    [ASH_COMMAND_MAKE_CHARACTER] = "character",
    [ASH_COMMAND_DESTROY_CHARACTER] = "character.remove",
    [ASH_COMMAND_STEER_CHARACTER] = "character.steer",
    [ASH_COMMAND_PLACE_CHARACTER] = "character.place",
    [ASH_COMMAND_PUSH_CHARACTER] = "character.push",
    [ASH_COMMAND_HURT_CHARACTER] = "character.hurt",
    [ASH_COMMAND_TUNE_CHARACTER] = "character.tune",
};

static const char *const SHAPES[] = {
    [ASH_SHAPE_RECT] = "rect", [ASH_SHAPE_CIRCLE] = "circle", [ASH_SHAPE_LINE] = "line",
    [ASH_SHAPE_STAMP] = "stamp", NULL};

static size_t count_shape_cells(const void *errand) {
    return shape_stamp_size(&((const ash_errand *)errand)->command.shape);
}

// Sets of commands.
#define BY(kinds) .read_by = (kinds)
#define K(kind) ((uint64_t)1 << ASH_COMMAND_##kind)
#define FROM_TO(first, last) (2 * K(last) - K(first))
#define SHAPED (FROM_TO(DRAW, MAKE_BODY) & ~K(WIND))
#define DRAWING (K(DRAW) | K(MAKE_BODY))
#define MOVING_BODY (K(MAKE_BODY) | K(PUSH_BODY) | K(DRIVE_BODY))
#define MOVING (K(DRAW) | K(THROW) | K(BLOW) | MOVING_BODY | K(PUSH_CHARACTER))
#define JOINING (K(HINGE) | K(ROPE))
#define AT_POINT (K(PUSH_BODY) | K(PLACE_BODY) | K(DRAG_BODY) | JOINING)
#define PLACING_CHARACTER (K(MAKE_CHARACTER) | K(PLACE_CHARACTER))

// Giving a command checks its numbers, so they need no ranges here.
#define OWNER ash_errand
const ash_record ash_errand_record = RECORD(
    {VALUE("tick", timing.tick), TICK},
    {VALUE("every", timing.every), TICK},
    {VALUE("until", timing.until), TICK},
    {FLAG("early", early)},
    {CHOICE("kind", command.kind, ash_command_names)},
    {CHOICE("shape", command.shape.kind, SHAPES), BY(SHAPED)},
    {VALUE("x", command.shape.x), BY(SHAPED)},
    {VALUE("y", command.shape.y), BY(SHAPED)},
    {VALUE("width", command.shape.width), BY(SHAPED)},
    {VALUE("height", command.shape.height), BY(SHAPED)},
    {VALUE("end_x", command.shape.end_x), BY(SHAPED)},
    {VALUE("end_y", command.shape.end_y), BY(SHAPED)},
    {VALUE("radius", command.shape.radius), BY(SHAPED)},
    {RUN("cells", command.shape.cells, MATERIAL, count_shape_cells, MOST_IN_WORLD), BY(SHAPED)},
    {VALUE("density", command.density), BY(SHAPED & ~K(BLAST) & ~K(PASTE))},
    {RUN("stored", command.stored, STORED_CELL, count_shape_cells, MOST_IN_WORLD), BY(K(PASTE))},
    {VALUE("material", command.material), BY(DRAWING)},
    {FLAG("burning", command.burning), BY(DRAWING | K(MAKE_CHARACTER))},
    {FLAG("only_air", command.only_air), BY(K(DRAW))},
    {VALUE("vx", command.vx), BY(MOVING | K(WIND))},
    {VALUE("vy", command.vy), BY(MOVING)},
    {FLAG("has_temperature", command.has_temperature), BY(DRAWING)},
    {VALUE("temperature", command.temperature), BY(DRAWING | K(SET_TEMPERATURE) | K(HEAT))},
    {VALUE("power", command.power), BY(K(BLAST))},

    REF("target", command.body.target, BY(FROM_TO(MAKE_BODY, UNJOIN))),
    REF("other", command.body.other, BY(JOINING)),
    {VALUE("joint", command.body.joint), BY(K(UNJOIN))},
    BODY_TRAITS(command.body.traits, BY(K(MAKE_BODY) | K(TUNE_BODY))),
    {RUN("colors", command.body.colors, COLOR, count_shape_cells, MOST_IN_WORLD), KEPT,
     BY(K(MAKE_BODY))},
    {VALUE("at.x", command.body.x), BY(AT_POINT)},
    {VALUE("at.y", command.body.y), BY(AT_POINT)},
    {FLAG("at_point", command.body.at_point), BY(K(PUSH_BODY))},
    {VALUE("other.x", command.body.other_x), BY(K(ROPE))},
    {VALUE("other.y", command.body.other_y), BY(K(ROPE))},
    {VALUE("angle", command.body.angle), BY(K(MAKE_BODY) | K(PLACE_BODY))},
    {VALUE("spin", command.body.spin), BY(MOVING_BODY)},
    {VALUE("length", command.body.length), BY(K(ROPE))},

    REF("character", command.character.target, BY(FROM_TO(MAKE_CHARACTER, TUNE_CHARACTER))),
    CHARACTER_TRAITS("character.", command.character.traits, BY(K(MAKE_CHARACTER) | K(TUNE_CHARACTER))),
    INPUT(command.character.input, BY(K(STEER_CHARACTER))),
    {VALUE("character.x", command.character.x), BY(PLACING_CHARACTER)},
    {VALUE("character.y", command.character.y), BY(PLACING_CHARACTER)},
    {VALUE("amount", command.character.amount), BY(K(HURT_CHARACTER))});
#undef OWNER
// clang-format on
