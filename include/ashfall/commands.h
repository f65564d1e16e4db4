// Every change to a world from outside is a command: scene entries, brush strokes and API calls.
//
// Distances are in cells and time is in ticks, 60 to the second. x grows to the right and y
// downwards. Whatever part of a shape lies outside the world is ignored.
#pragma once

#include "events.h"
#include "materials.h"
#include "world.h"

enum {
    ASH_MAX_COORDINATE = 1000000, ///< Bounds every position, size and radius of a shape.
    ASH_MAX_SPEED = 64,           ///< Cells a tick; faster throws are slowed to this.
};

typedef enum ash_shape_kind {
    ASH_SHAPE_RECT,
    ASH_SHAPE_CIRCLE,
    ASH_SHAPE_LINE,
    ASH_SHAPE_STAMP,
} ash_shape_kind;

/// A set of cells. Make one with the functions below.
typedef struct ash_shape {
    ash_shape_kind kind;
    int x, y;          ///< The top left of a rect or stamp, a circle's center, or a line's start.
    int width, height; ///< Of a rect or stamp.
    int end_x, end_y;  ///< Of a line.
    int radius;        ///< Of a circle, or of the round pen that draws a line.
    const ash_material *cells; ///< A stamp's rows, top first.
} ash_shape;

/// The cells from (x, y), at the top left, up to but not including (x + width, y + height).
ASH_API ash_shape ash_rect(int x, int y, int width, int height);

/// A disc around the cell (x, y), 2 * radius + 1 cells across. Radius 0 is one cell, and 1 a cross.
ASH_API ash_shape ash_circle(int x, int y, int radius);

/// A line with both its ends. At radius 0 it is one cell thick, and still leaks nothing.
ASH_API ash_shape ash_line(int x, int y, int end_x, int end_y, int radius);

/// A picture with a material for each cell. ASH_NO_MATERIAL leaves a cell as it is.
ASH_API ash_shape ash_stamp(int x, int y, int width, int height, const ash_material *cells);

/// The numbers never change: they are part of a world's hash. A new kind takes the next.
typedef enum ash_command_kind {
    ASH_COMMAND_DRAW = 0,   ///< Fills the shape with a material.
    ASH_COMMAND_IGNITE = 1, ///< Lights the fuel in the shape, and puts flames in its air.
    ASH_COMMAND_THROW = 2,  ///< Sends the powder and liquid in the shape flying.
    ASH_COMMAND_BLOW = 3,   ///< Sets the air in the shape flowing, and throws its light powder.
    ASH_COMMAND_WIND = 4, ///< Sets the whole world's wind to `vx`, from -1 to 1. It needs no shape.
    /// Ends the earlier repeating commands whose shape's `x`, `y` lies inside this shape.
    ASH_COMMAND_STOP = 5,

    // heat.h has a short form of each of these.
    ASH_COMMAND_SET_TEMPERATURE = 6, ///< Brings the matter in the shape to `temperature`.
    ASH_COMMAND_HEAT = 7,            ///< Adds `temperature` degrees to it.
    /// Explodes with `power` at a circle's center, and reaches as far as its radius.
    ASH_COMMAND_BLAST = 8,

    ASH_COMMAND_PASTE = 9, ///< Puts `stored` in a rect. queries.h has its short form.

    // These take their details from the command's `body`. bodies.h has a short form of each.
    ASH_COMMAND_MAKE_BODY = 10,    ///< From the shape, `material`, `burning`, `vx` and `vy`.
    ASH_COMMAND_DESTROY_BODY = 11, ///< Removes it, with its matter and joints.
    ASH_COMMAND_SHATTER_BODY = 12, ///< Breaks it into pieces, brittle or not.
    ASH_COMMAND_PUSH_BODY = 13,    ///< Adds `vx`, `vy` and `spin` to its motion.
    ASH_COMMAND_DRIVE_BODY = 14,   ///< Sets its motion to `vx`, `vy` and `spin`.
    ASH_COMMAND_PLACE_BODY = 15,   ///< Puts its center at `x`, `y`, turned to `angle`.
    ASH_COMMAND_DRAG_BODY = 16, ///< Grabs it at `x`, `y`; if held, pulls the grabbed point there.
    ASH_COMMAND_RELEASE_BODY = 17, ///< Lets go of it.
    ASH_COMMAND_TUNE_BODY = 18,    ///< Sets its `traits`.
    ASH_COMMAND_HINGE = 19,        ///< Pins it to `other` at `x`, `y`.
    ASH_COMMAND_ROPE = 20,         ///< Joins it at `x`, `y` to `other` at `other_x`, `other_y`.
    ASH_COMMAND_UNJOIN = 21,       ///< Removes `joint`; if that is 0, all of the body's joints.

    // These take their details from the command's `character`. characters.h has short forms.
    ASH_COMMAND_MAKE_CHARACTER = 22,    ///< With its feet at `x`, `y`, from `traits` and `burning`.
    ASH_COMMAND_DESTROY_CHARACTER = 23, ///< Removes it.
    ASH_COMMAND_STEER_CHARACTER = 24,   ///< Sets its `input`.
    ASH_COMMAND_PLACE_CHARACTER = 25,   ///< Puts its feet at `x`, `y`.
    ASH_COMMAND_PUSH_CHARACTER = 26,    ///< Adds `vx` and `vy` to its velocity.
    ASH_COMMAND_HURT_CHARACTER = 27,    ///< Takes `amount` hit points; below 0, it heals.
    ASH_COMMAND_TUNE_CHARACTER = 28,    ///< Sets its `traits`.

    /// Sets the liquid and air in the shape flowing at `vx` and `vy`. currents.h has its short
    /// form.
    ASH_COMMAND_STIR = 29,

    // More joints, which take their details from the command's `body` as a hinge does.
    ASH_COMMAND_WELD = 30,   ///< Fixes it to `other` at `x`, `y`.
    ASH_COMMAND_SPRING = 31, ///< Joins it at `x`, `y` to `other` at `other_x`, `other_y`.
    ASH_COMMAND_SLIDER =
        32, ///< Lets it slide on `other`, from `x`, `y` towards `other_x`, `other_y`.
    ASH_COMMAND_TUNE_JOINT = 33, ///< Sets the `joint_traits` of `joint`.

    // electricity.h has a short form of each of these.
    ASH_COMMAND_FLIP = 34,       ///< Flips each switch that has a cell in the shape.
    ASH_COMMAND_SET_SWITCH = 35, ///< Makes each of them `closed`, or else open.
    ASH_COMMAND_LIGHTNING = 36,  ///< Strikes from the shape, with a chance of `density`.
    /// Colors the powder, solids and bodies in the shape with `tint`. marks.h has its short form.
    ASH_COMMAND_TINT = 37,

    // combat.h has a short form of each of these.
    ASH_COMMAND_DAMAGE = 38,      ///< Deals `attack` to each cell and character in the shape.
    ASH_COMMAND_SHOOT = 39,       ///< Fires `shot` at `vx` and `vy`, to deal `attack`.
    ASH_COMMAND_STEER_SHOT = 40,  ///< Sets a shot's velocity to `vx` and `vy`.
    ASH_COMMAND_REMOVE_SHOT = 41, ///< Ends a shot, which bursts if `shot.bursts`.

    // More for characters.
    ASH_COMMAND_BURN_CHARACTER = 42, ///< Lights it if `burning`, and otherwise puts it out.
    ASH_COMMAND_COAT_CHARACTER = 43, ///< Covers it in `material`; air cleans it.

    // light.h has a short form of each of these. A light that is made or placed rides on
    // `body.target` if that is given, or else on `character.target`.
    ASH_COMMAND_SET_LIGHTING = 44,  ///< Changes the ambient light and the sky, by `lighting`.
    ASH_COMMAND_MAKE_LIGHT = 45,    ///< At the `x`, `y` of `light`, from its `traits`.
    ASH_COMMAND_DESTROY_LIGHT = 46, ///< Removes it.
    ASH_COMMAND_PLACE_LIGHT = 47,   ///< Puts it at `x`, `y`.
    ASH_COMMAND_TUNE_LIGHT = 48,    ///< Sets its `traits`.
    /// Puts a wall behind the shape, which looks like `material` or shows `body.colors`.
    ASH_COMMAND_BACKDROP = 49,

    // endless.h has a short form of each of these.
    ASH_COMMAND_FOCUS = 50,  ///< Moves the live area to be about centered on `focus_x`, `focus_y`.
    ASH_COMMAND_GROUND = 51, ///< Draws into air, as the ground of the pages that the shape meets.
    ASH_COMMAND_SIMULATE = 52, ///< Runs only the pages that meet a rect; all, if it has no cells.
    ASH_COMMAND_KIND_COUNT
} ash_command_kind;

/// Handles. 0 is none. One that outlives its body or joint is refused, and is never reused.
/// The same commands give the same handles, and they are below 2^53, so a double holds one.
typedef uint64_t ash_body;
typedef uint64_t ash_joint;
typedef uint64_t ash_character;
typedef uint64_t ash_shot;
typedef uint64_t ash_light;

/// A name is UTF-8 with no control characters, no "#" at its start and no space at its end.
enum { ASH_BODY_NAME_SIZE = 64 }; ///< With the zero at its end.

/// Which body a command is for: the handle, or if that is 0, the largest body with the name.
typedef struct ash_body_ref {
    ash_body handle;
    char name[ASH_BODY_NAME_SIZE];
} ash_body_ref;

/// What the host chooses about a body. Its pieces inherit all of it.
typedef struct ash_body_traits {
    /// Only the host moves it. It goes through terrain, and pushes bodies and loose matter aside.
    bool kinematic;
    /// Two bodies collide if each one's `category` shares a bit with the other's `mask`.
    uint32_t category, mask;
    uint64_t user;          ///< For the host. It is not part of the hash.
    float damping;          ///< It loses about this share of its velocity and spin on each tick.
    bool has_gravity_scale; ///< Its weight is multiplied by `gravity_scale`.
    float gravity_scale;    ///< At 0 it hangs in the air, and below 0 it rises.
} ash_body_traits;

/// What the host chooses about a joint. A force is a mass times cells a tick squared, so a body
/// weighs a quarter of its mass. A hinge's motion is in radians, and a slider's in cells.
typedef struct ash_joint_traits {
    float strength;     ///< It breaks under more force than this; 0 for never.
    bool has_motor;     ///< A hinge or slider drives its body at `motor`. At 0 that is a brake.
    float motor;        ///< For each tick, relative to the other body.
    float motor_force;  ///< The motor's greatest torque or force; 0 for one that suits the bodies.
    bool has_limits;    ///< A hinge or slider stays from `lower` to `upper`.
    float lower, upper; ///< Measured from how it was made.
    float stiffness;    ///< A spring's force for each cell; 0 for one that suits the bodies.
    float damping;      ///< A spring's: at 0 it bounces on, and at 1 it does not overshoot.
    bool has_terminal;  ///< The motor is a brake unless the cell at its terminal is live.
    float terminal_x, terminal_y; ///< From the joint. It turns with the other body.
} ash_joint_traits;

/// The part of a command that concerns bodies. Places are in the world, and a cell's middle is at
/// x + 0.5, y + 0.5. Angles are in radians, clockwise as seen with y downwards.
typedef struct ash_body_order {
    ash_body_ref target; ///< For a new body, its name.
    ash_body_ref other;  ///< A joint's other end; left zeroed, the world.
    ash_joint joint;
    ash_body_traits traits;
    /// NULL, or a color for each cell of the stamp or rect of a new body, or of what is drawn.
    const ash_color *colors;
    float damage; ///< The hit points that a new body has already lost.
    float x, y;
    bool at_point; ///< A push lands at `x`, `y`, and so also turns the body.
    float other_x, other_y;
    float angle, spin;
    float length; ///< Of a rope or spring; 0 for the distance between its ends.
    ash_joint_traits joint_traits;
} ash_body_order;

/// What the host chooses about a character.
typedef struct ash_character_traits {
    int width, height; ///< Of its box, from 1 to ASH_MAX_CHARACTER_SIDE.
    float speed;       ///< Cells a tick when it runs, up to ASH_MAX_CHARACTER_SPEED.
    float jump_height; ///< Cells, with jump held all the way up.
    float strength;    ///< The mass of the heaviest body that it pushes, or bears unhurt.
    float health;      ///< Hit points at full health; 1 or more.
    ash_color color;   ///< Of its coat. With alpha 0 it is not painted. Not part of the hash.
    uint64_t user;     ///< For the host. It is not part of the hash.
    /// Multiplies the hurt from each ash_cause. At 0 it is immune.
    float harm[ASH_CAUSE_COUNT];
    float gravity_scale; ///< Multiplies its weight. At 0 it flies, and `dive` steers it.
    float air_control;   ///< Multiplies how sharply it steers in the air. At 0 it coasts.
    float footing;       ///< Multiplies the ground's friction. At 20 it does not slide on ice.
    int breath;          ///< Ticks that it lasts with its head covered; 0 if it needs no air.
    /// It meets a body or a shot if each one's `category` shares a bit with the other's `mask`.
    uint32_t category, mask;
    ash_material ragdoll; ///< A solid that it becomes a ragdoll of when it dies, or ASH_AIR.
} ash_character_traits;

/// A character's controls. Values out of range are clamped.
typedef struct ash_character_input {
    float move; ///< From -1, full speed to the left, to 1.
    float dive; ///< While it swims or flies: from -1, up, to 1, down.
    bool jump;  ///< Whether the button is down. Letting go early makes a lower jump.
} ash_character_input;

/// The part of a command that concerns characters.
typedef struct ash_character_order {
    ash_body_ref target; ///< A handle, or a name. For a new character, its name.
    ash_character_traits traits;
    ash_character_input input;
    float x, y;
    float amount;
    ash_cause cause; ///< Of a hurt. ASH_CAUSE_NONE stands for ASH_CAUSE_COMMAND.
} ash_character_order;

/// What damage or a shot does to what it hits.
typedef struct ash_attack {
    float damage; ///< Hit points, to each cell and character.
    /// What a hurt counts as. ASH_CAUSE_NONE stands for ASH_CAUSE_COMMAND, or for ASH_CAUSE_SHOT.
    ash_cause cause;
    float knockback; ///< The speed that it gives a character of the default size, away from it.
    bool debris;     ///< A cell that it destroys leaves its material's debris, and is not mined.
    /// It meets a body or character if each one's `category` shares a bit with the other's `mask`.
    uint32_t category, mask;
} ash_attack;

/// How a shot flies and ends. It ends at the first thing that it cannot pierce, dig or bounce off.
typedef struct ash_shot_traits {
    int radius;            ///< 0 for a point, and up to ASH_MAX_SHOT_RADIUS.
    int lifetime;          ///< It ends after this many ticks; 1 or more.
    float gravity_scale;   ///< At 0 it flies straight, and at 1 it falls as a body does.
    float drag;            ///< The share of its speed that it loses in a tick. Liquid takes more.
    int pierces;           ///< How many characters it goes on through.
    float digs;            ///< The hit points of the cells that it can tunnel through, in all.
    int bounces;           ///< How many times it bounces.
    float restitution;     ///< The share of its speed into a surface that a bounce gives back.
    int blast_radius;      ///< It ends in a blast that reaches this far; 0 for none.
    float blast_power;     ///< 1 is as strong as gunpowder.
    ash_material material; ///< The matter that it spills where it ends, or ASH_AIR.
    int cells;             ///< How much of that, up to ASH_MAX_SHOT_CELLS.
    ash_material trail;    ///< It leaves a cell of this behind on each tick, unless it is ASH_AIR.
    bool burning;          ///< The fuel that it spills or leaves behind is alight.
    ash_color color;       ///< With alpha 0 it is not painted. Not part of the hash.
    uint64_t user;         ///< For the host. It is not part of the hash.
} ash_shot_traits;

/// The part of a command that concerns shots. The command's `character.target` is the attacker,
/// which damage and shots spare.
typedef struct ash_shot_order {
    ash_shot handle; ///< Of a shot that is in flight.
    float x, y;      ///< Where a new one starts.
    ash_shot_traits traits;
    bool bursts;
} ash_shot_order;

enum {
    ASH_MAX_LIGHTS = 1 << 20,
    ASH_MAX_LIGHT_REACH = 512,
    ASH_MAX_BACKDROPS = 1 << 16, ///< Shapes in the wall behind the cells.
};

/// The light that comes from no one place. The colors' alpha is not used.
typedef struct ash_lighting {
    float ambient; ///< Falls on every cell. At 0, only what is lit can be seen, and at 1 all.
    float sky;     ///< Daylight, from 0 to 1. It falls from above, and spreads into the shade.
    ash_color ambient_color, sky_color; ///< Of those two.
    ash_color sky_top, sky_bottom;      ///< What a view's background turns into by day.
    int horizon; ///< The row that shows `sky_bottom`. Daylight ends 128 cells below it.
} ash_lighting;

/// A change of lighting. Only the members of `to` whose flags are set change.
typedef struct ash_lighting_order {
    ash_lighting to;
    bool has_ambient, has_sky, has_ambient_color, has_sky_color;
    bool has_sky_top, has_sky_bottom, has_horizon;
    int fade; ///< The ticks that it takes.
} ash_lighting_order;

/// What the host chooses about a light.
typedef struct ash_light_traits {
    ash_color color;  ///< Its alpha is not used.
    float brightness; ///< From 0 to 4.
    float reach;      ///< Where it has faded to nothing, up to ASH_MAX_LIGHT_REACH.
    float cone;       ///< The width of its beam in radians; 0 to shine all round.
    float angle;      ///< Of the beam: 0 is to the right. It turns with the light's carrier.
    float flicker;    ///< From 0, steady, to 1.
} ash_light_traits;

/// The part of a command that concerns lights.
typedef struct ash_light_order {
    ash_body_ref target; ///< A handle, or a name. For a new light, its name.
    ash_light_traits traits;
    float x, y;
} ash_light_order;

/// The part of a command that concerns the wall behind the cells.
typedef struct ash_backdrop_order {
    int cover_width, cover_height; ///< A rect or stamp repeats over this much; 0 for its own size.
    bool has_shade;                ///< Otherwise a picture has a shade of 1, and a material of 0.5.
    float shade;                   ///< Its colors are multiplied by this, from 0 to 1.
} ash_backdrop_order;

/// All of a cell, as ash_world_copy gives it. Air is all zero. The fields after the material are
/// the engine's own, and any values are safe to paste.
typedef struct ash_stored_cell {
    ash_material material;
    int16_t heat;
    uint8_t life, motion;
    uint16_t marks;
    uint32_t look; ///< Its stain, scorch and tint; 0 for none.
} ash_stored_cell;

/// Start from ash_default_command, so that new fields get their defaults.
typedef struct ash_command {
    ash_command_kind kind;
    ash_shape shape;
    float density;         ///< The share of the shape's cells to act on, from 0 to 1.
    ash_material material; ///< What to draw; a stamp brings its own.
    bool burning;          ///< Draws fuel already alight.
    bool only_air;         ///< Draws into air and leaves the rest, as a tap does.
    bool closed;           ///< Sets a switch to carry current.
    float vx, vy;          ///< Cells a tick, for a throw, a body, a shot, or matter that is drawn.
    bool has_temperature;  ///< What is drawn, or made a body, starts at `temperature`.
    float temperature;     ///< In °C.
    float power;           ///< Of a blast. The default, 1, is as strong as gunpowder.
    ash_color tint;        ///< Its alpha is how strong the tint is; 0 takes a tint off.
    /// The rows of a paste, top first, or NULL for air. A new body's rect may have them too.
    const ash_stored_cell *stored;
    ash_body_order body;
    ash_character_order character;
    ash_attack attack;
    ash_shot_order shot;
    ash_lighting_order lighting;
    ash_light_order light;
    ash_backdrop_order backdrop;
    float focus_x, focus_y;
} ash_command;

/// A command that acts on the whole shape, with a power of 1, default traits and all else zero.
ASH_API ash_command ash_default_command(ash_command_kind kind, ash_shape shape);

/// Carries a command out now. One that is refused changes nothing. If memory runs out once it has
/// begun, it is carried out in part, and the next step fails with ASH_ERROR_MEMORY.
ASH_API ash_status ash_world_apply(ash_world *world, const ash_command *command, ash_error *error);

/// When a scheduled command runs. Tick N is the step that takes ash_world_tick from N to N + 1.
typedef struct ash_timing {
    int64_t tick;  ///< It first runs just before this tick.
    int64_t every; ///< It runs again this many ticks later, and so on; 0 for once.
    int64_t until; ///< It no longer runs from this tick on; 0 for never stopping.
} ash_timing;

/// Keeps a copy of a command for later. Those due at one tick run in the order they were given.
/// One that cannot be carried out when its time comes, as when its body is gone, is skipped.
ASH_API ash_status ash_world_schedule(ash_world *world, const ash_command *command,
                                      ash_timing timing, ash_error *error);

/// Short for applying an ASH_COMMAND_DRAW. Draw ASH_AIR to erase.
ASH_API ash_status ash_draw(ash_world *world, ash_shape shape, ash_material material);

/// Short for applying an ASH_COMMAND_IGNITE.
ASH_API ash_status ash_ignite(ash_world *world, ash_shape shape);

/// Short for applying an ASH_COMMAND_THROW.
ASH_API ash_status ash_throw(ash_world *world, ash_shape shape, float vx, float vy);

/// Short for applying an ASH_COMMAND_BLOW: a gust. Give it on every tick for a fan.
ASH_API ash_status ash_blow(ash_world *world, ash_shape shape, float vx, float vy);

/// Short for applying an ASH_COMMAND_WIND. In cells a tick, to the right; more than 1 counts as 1.
ASH_API ash_status ash_set_wind(ash_world *world, float wind);

/// The world's wind, to the nearest 255th.
ASH_API float ash_world_wind(const ash_world *world);
