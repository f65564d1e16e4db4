// The members of a scheduled or recorded command; see state.h. One that a save lacks gets its
// default.
#include "world/command_table.h"
#include "world/state_rows.h"
#include "world/timed_command.h"

// clang-format off
#define OWNER ash_stored_cell
static const ash_record STORED_CELL = RECORD(
    {VALUE("material", material)}, {VALUE("heat", heat)}, {VALUE("life", life)},
    {VALUE("motion", motion)}, {VALUE("marks", marks)}, {VALUE("look", look)});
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
    {CHOICE("shape", command.shape.kind, ash_shape_words)},
    {VALUE("x", command.shape.x)},
    {VALUE("y", command.shape.y)},
    {VALUE("width", command.shape.width)},
    {VALUE("height", command.shape.height)},
    {VALUE("end_x", command.shape.end_x)},
    {VALUE("end_y", command.shape.end_y)},
    {VALUE("radius", command.shape.radius)},
    {ARRAY("cells", command.shape.cells, ash_material_record, count_shape_cells, MOST_IN_WORLD)},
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
    {ARRAY("colors", command.body.colors, ash_color_record, count_shape_cells, MOST_IN_WORLD), UNHASHED},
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
