#include "sandbox/tools.h"

#include "sandbox/draw.h"
#include "sandbox/emitters.h"
#include "sandbox/fill.h"
#include "sandbox/grab.h"
#include "sandbox/joints.h"
#include "sandbox/lighting.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/spells.h"
#include "sandbox/state.h"
#include "sandbox/wires.h"

enum { DEGREES_PER_TICK = 24 };

// The flow is known on blocks of 8×8 cells, so even the smallest brush stirs one.
enum { STIR_MARGIN = 4 };
enum { SLOWEST_STIR = 2, FASTEST_STIR = 7 }; // In cells a tick.

static const float STREAM_DENSITY = 0.3F, SPARK_DENSITY = 0.3F;

static ash_shape swept(const sandbox *box) {
    return brush_shape(box->stroke.last, box->stroke.at, box->radius);
}

static ash_shape under_brush(const sandbox *box) {
    return brush_shape(box->stroke.at, box->stroke.at, box->radius);
}

static void brush_drag(sandbox *box) {
    stroke *s = &box->stroke;
    if (!s->makes_body) {
        draw_shape(box, swept(box), 1);
        return;
    }
    if (s->path_length == MAX_STROKE_POINTS) {
        s->path_length /= 2;
        for (int i = 0; i < s->path_length; i++) s->path[i] = s->path[2 * i];
    }
    s->path[s->path_length++] = s->at;
}

static void brush_hold(sandbox *box) {
    if (box->phases[box->stroke.material] != ASH_SOLID)
        draw_shape(box, under_brush(box), STREAM_DENSITY);
}

static void brush_release(sandbox *box) {
    if (box->stroke.makes_body) draw_path_as_body(box);
}

static void erase_drag(sandbox *box) {
    draw_shape(box, swept(box), 1);
    remove_emitters(box, swept(box));
    remove_lamps(box, swept(box));
}

static void erase_hold(sandbox *box) {
    draw_shape(box, under_brush(box), 1);
}

static void shape_release(sandbox *box) {
    ash_shape shape;
    if (pending_shape(box, &shape)) draw_shape(box, shape, 1);
}

void switch_tool(sandbox *box, tool_id id) {
    if (id != box->tool) {
        if (box->stroke.tool == TOOL_SELECT) stroke_finish(box);
        select_nothing(box);
    }
    box->tool = id;
    box->has_tried_tool = false;
    if (TOOLS[id].uses_material) box->drawing_tool = id;
}

void choose_material(sandbox *box, ash_material material) {
    box->material = material;
    if (!TOOLS[box->tool].uses_material) switch_tool(box, box->drawing_tool);
    box->news |= SANDBOX_NEW_STATUS;
}

void pick_material(sandbox *box) {
    const cell at = cell_under_pointer(box);
    const ash_material found = ash_world_cell(box->world, at.x, at.y).material;
    if (found != ASH_AIR && found != ASH_NO_MATERIAL && !box->classic.fire)
        choose_material(box, found);
}

static void ignite(sandbox *box, ash_shape shape, float density) {
    ash_command command = ash_default_command(ASH_COMMAND_IGNITE, shape);
    command.density = density;
    apply_command(box, &command);
}

static void ignite_drag(sandbox *box) {
    ignite(box, swept(box), 1);
}

static void ignite_hold(sandbox *box) {
    ignite(box, under_brush(box), SPARK_DENSITY);
}

static void heat(sandbox *box, ash_shape shape) {
    ash_command command = ash_default_command(ASH_COMMAND_HEAT, shape);
    command.temperature = box->stroke.tool == TOOL_HEAT ? DEGREES_PER_TICK : -DEGREES_PER_TICK;
    apply_command(box, &command);
}

static void heat_drag(sandbox *box) {
    heat(box, swept(box));
}

static void heat_hold(sandbox *box) {
    heat(box, under_brush(box));
}

int tool_radius(const sandbox *box, tool_id id) {
    switch (id) {
    case TOOL_BLAST: return 10 + 3 * box->radius;
    case TOOL_TAP: return box->radius / 2;
    case TOOL_STIR: return box->radius + STIR_MARGIN;
    default: return box->radius;
    }
}

static void blast_press(sandbox *box) {
    const cell at = box->stroke.at;
    ash_command command = ash_default_command(ASH_COMMAND_BLAST,
                                              ash_circle(at.x, at.y, tool_radius(box, TOOL_BLAST)));
    command.power = 3;
    apply_command(box, &command);
}

// The flow takes the pointer's velocity. While paused, each move of the pointer counts as a tick's.
static void stir_drag(sandbox *box) {
    const stroke *s = &box->stroke;
    const cell from = box->paused ? s->last : s->at_last_tick;
    const double length = distance(middle_of(from), middle_of(s->at));
    if (length == 0 || !ash_world_get_def(box->world).currents) return;
    const double gain = clamp(length, SLOWEST_STIR, FASTEST_STIR) / length;
    ash_command command = ash_default_command(
        ASH_COMMAND_STIR, brush_shape(s->last, s->at, tool_radius(box, TOOL_STIR)));
    command.vx = (float)((s->at.x - from.x) * gain);
    command.vy = (float)((s->at.y - from.y) * gain);
    apply_command(box, &command);
}

static void stir_press(sandbox *box) {
    if (!ash_world_get_def(box->world).currents)
        show_message(box, "This world has its currents turned off, so it cannot be stirred.");
}

const tool TOOLS[TOOL_COUNT] = {
    [TOOL_BRUSH] = {{"brush", "Brush", "B", "Draws the material. Hold still to pour."},
                    .uses_material = true,
                    .uses_radius = true,
                    .press = brush_drag,
                    .drag = brush_drag,
                    .hold = brush_hold,
                    .release = brush_release},
    [TOOL_ERASE] = {{"erase", "Erase", "E",
                     "Removes matter, taps, fans and lamps, as the right button does."},
                    .uses_radius = true,
                    .press = erase_drag,
                    .drag = erase_drag,
                    .hold = erase_hold},
    [TOOL_LINE] = {{"line", "Line", "L",
                    "Drag a straight line. Shift keeps it level, upright or diagonal."},
                   .uses_material = true,
                   .uses_radius = true,
                   .release = shape_release},
    [TOOL_RECTANGLE] = {{"rectangle", "Rectangle", "R",
                         "Drag a filled rectangle. Shift makes it square."},
                        .uses_material = true,
                        .release = shape_release},
    [TOOL_FILL] = {{"fill", "Fill", "F",
                    "Fills a hollow, up to the pointer if it pours, or replaces a patch."},
                   .uses_material = true,
                   .release = fill_region},
    [TOOL_PICKER] = {{"picker", "Picker", "Q", "Takes the material that you click on."},
                     .release = pick_material},
    [TOOL_IGNITE] = {{"ignite", "Ignite", "I", "Sets light to whatever burns."},
                     .uses_radius = true,
                     .press = ignite_drag,
                     .drag = ignite_drag,
                     .hold = ignite_hold},
    [TOOL_TAP] = {{"tap", "Tap", "T",
                   "Places a tap that pours for ever. Drag to aim it; click it to remove it."},
                  .uses_material = true,
                  .uses_radius = true,
                  .release = tap_release},
    [TOOL_GRAB] = {{"grab", "Grab", "M",
                    "Throws bodies, tears out terrain, sweeps matter and flips switches."},
                   .uses_radius = true,
                   .press = grab_press,
                   .hold = grab_hold,
                   .release = grab_release},
    [TOOL_HEAT] = {{"heat", "Heat", "H", "Heats matter until it melts, boils or burns."},
                   .uses_radius = true,
                   .press = heat_drag,
                   .drag = heat_drag,
                   .hold = heat_hold},
    [TOOL_COOL] = {{"cool", "Cool", "C", "Cools matter until it condenses or freezes."},
                   .uses_radius = true,
                   .press = heat_drag,
                   .drag = heat_drag,
                   .hold = heat_hold},
    [TOOL_BLAST] = {{"blast", "Blast", "X",
                     "Sets off an explosion. A larger brush makes a larger one."},
                    .uses_radius = true,
                    .press = blast_press},
    [TOOL_FAN] = {{"fan", "Fan", "N",
                   "Drag to place a fan that blows gas and dust. Click it to remove it."},
                  .uses_radius = true,
                  .release = fan_release},
    [TOOL_STIR] = {{"stir", "Stir", "Z", "Drag to set liquid and air flowing along the stroke."},
                   .uses_radius = true,
                   .press = stir_press,
                   .drag = stir_drag},
    [TOOL_LAMP] =
        {{"lamp", "Lamp", "J",
          "Places a light in the material's color. Drag to aim it; click it to remove it."},
         .uses_material = true,
         .uses_radius = true,
         .release = lamp_release},
    [TOOL_SELECT] = {{"select", "Select", "1",
                      "Drag a box round something. Then drag that, or copy, turn or paste it."},
                     .press = select_press,
                     .drag = select_drag,
                     .release = select_release},
    [TOOL_JOINT] = {{"joint", "Joint", "2",
                     "Joins bodies, or hangs them up. Click a joint to remove it."},
                    .options = JOINT_OPTIONS,
                    .option_count = JOINT_OPTION_COUNT,
                    .release = joint_release},
    [TOOL_WIRE] = {{"wire", "Wire", "3", "Drag to lay a wire, and click to place a part."},
                   .options = WIRE_OPTIONS,
                   .option_count = WIRE_OPTION_COUNT,
                   .release = wire_release},
    [TOOL_SPELL] = {{"spell", "Spell", "4",
                     "The character casts towards the pointer. With none, a click brings one."},
                    .options = SPELL_OPTIONS,
                    .option_count = SPELL_COUNT,
                    .press = spell_press,
                    .hold = spell_hold},
};
