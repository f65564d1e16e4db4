// What a sandbox is made of, and what the files of this folder share.
#pragma once

#include "sandbox/camera.h"
#include "sandbox/history.h"
#include "sandbox/sandbox.h"
#include "sandbox/words.h"

#include <ashfall/ashfall.h>

enum { MOST_RADIUS = 64, MOST_PATH = 2048, MOST_MARKS = 16384, MOST_FINGERS = 10 };

typedef enum tool_id {
    TOOL_BRUSH,
    TOOL_ERASE,
    TOOL_LINE,
    TOOL_RECTANGLE,
    TOOL_FILL,
    TOOL_PICKER,
    TOOL_IGNITE,
    TOOL_TAP,
    TOOL_GRAB,
    TOOL_HEAT,
    TOOL_COOL,
    TOOL_BLAST,
    TOOL_FAN,
    TOOL_COUNT
} tool_id;

// An item of a list that is compiled in. Any part may be NULL.
typedef struct entry {
    const char *name, *label, *keys, *about;
} entry;

// Any of its functions may be NULL.
typedef struct tool {
    entry entry;
    bool uses_material, uses_radius;
    void (*press)(sandbox *box);
    void (*drag)(sandbox *box); // From the stroke's `last` to its `at`.
    void (*hold)(sandbox *box); // Before each tick.
    void (*lift)(sandbox *box);
} tool;

// One use of a tool, from press to lift, and one step of undo.
typedef struct stroke {
    bool active, changed;
    tool_id tool;
    ash_material material;
    bool makes_body;
    cell start, last, at;
    cell at_last_tick;
    ash_body held;
    moment before;
    double began;         // The time of its first frame; NaN until then.
    cell path[MOST_PATH]; // Of a body that is being drawn.
    int path_length;
} stroke;

typedef struct contact {
    int finger;
    point at;
} contact;

typedef struct input {
    point at; // On the stage.
    bool over;
    int buttons, modifiers;
    bool panning;
    point pressed_at;
    double wheel; // Notches that have not yet changed the brush.
    contact fingers[MOST_FINGERS];
    int finger_count;
    bool has_touched;
    unsigned held_actions; // A bit for each that does not repeat, until a key lifts.
    unsigned movement;     // A bit for each movement key that is down.
    unsigned tapped;       // And for each that was pressed since the last tick, however briefly.
} input;

typedef struct hero {
    ash_character handle; // 0 if there is none.
    bool expected;        // There has been one, so its absence is a death.
    bool is_steered;      // By the player, and no longer by the scene.
    point home;
    int follow_ticks;
} hero;

// A classic fire, with its controls.
typedef struct burner {
    ash_fire *fire; // NULL while the world is on the stage.
    ash_fire_def def;
    bool lit;
    int palette_index; // Past the built-in ones for `loaded`.
    ash_palette loaded;
    char loaded_name[TITLE_SIZE];
    char text[ASH_MAX_FIRE_TEXT];
    uint8_t *fuel; // What the player has drawn, or NULL.
    bool fuel_changed;
    point stage;     // Its size in the last frame.
    double refit_at; // When to make the fire anew for that size; INFINITY for never.
} burner;

typedef struct attachment {
    struct attachment *next;
    char *name;
    size_t size;
    uint8_t bytes[];
} attachment;

typedef struct output {
    ash_buffer file;
    uint8_t *pixels;
    int width, height;
    size_t size;
    char name[TITLE_SIZE + 32];
    char id[SANDBOX_ID_SIZE], replaces[SANDBOX_ID_SIZE]; // These three are an autosave's.
    const uint8_t *summary;
} output;

// Its areas are in cells of the world.
typedef struct stage_picture {
    uint8_t *pixels;
    size_t capacity;
    area view;
    area stale;   // Shows a draft, a fire or another world, of which the world knows nothing.
    area changed; // In the last frame.
} stage_picture;

typedef struct autosaver {
    char session[41];
    int documents, revisions;         // How many have been numbered.
    struct pending_autosave *pending; // The oldest first.
    double last, edited;              // The times of the last autosave and the last change.
    double took_ms;
    double retry_at; // INFINITY unless one has failed.
    bool failing;    // The player has been told so.
} autosaver;

// The newest change of wind. Those that follow closely, as from a slider, share its step of undo.
typedef struct wind_edit {
    unsigned history_changes;
    double time; // Of the next frame; NaN until then.
} wind_edit;

typedef struct frame_clock {
    bool running, hidden;
    double now;
    double owed;    // Ticks.
    double tick_ms; // This and the next are smoothed, for the overlay.
    double paint_ms;
} frame_clock;

struct sandbox {
    int threads;
    level *level;
    ash_world *world; // The level's.
    history history;
    camera camera;
    frame_clock clock;
    input input;
    stroke stroke;
    hero hero;
    burner burner;
    autosaver autosave;
    wind_edit wind_edit;
    attachment *attachments;
    output output;

    tool_id tool, drawing_tool; // The second is the last that used a material.
    ash_material material;
    int radius;
    bool as_body, replace, paused, thermal, overlay;
    double speed;
    bool has_drawn;
    int request, news;

    uint8_t phases[ASH_MAX_MATERIALS];
    ash_material matches[ASH_MAX_MATERIALS];
    int match_count, basic_count;

    stage_picture picture;
    double marks[MOST_MARKS][SANDBOX_MARK_SIZE];
    int mark_count;

    char search[128], message[1280], readout[256], stats[384];
    char item[4096];
    bool message_is_error, message_is_fresh;
    double message_until;
};

enum { NEW_VIEW = SANDBOX_NEW_PICTURE | SANDBOX_NEW_STATUS };

static inline const ash_materials *materials_of(const sandbox *box) {
    return ash_world_get_def(box->world).materials;
}

static inline area world_area(const sandbox *box) {
    const ash_world_def def = ash_world_get_def(box->world);
    return (area){0, 0, def.width, def.height};
}

static inline cell cell_under_pointer(const sandbox *box) {
    return cell_of(camera_to_world(&box->camera, box->input.at));
}

// sandbox.c

PRINTF(2) void say(sandbox *box, const char *format, ...);

// Returns false, so that a failure is one return statement.
PRINTF(2) bool complain(sandbox *box, const char *format, ...);

void clear_message(sandbox *box);

// Zeroed memory, or NULL with a message.
void *allocate(sandbox *box, size_t count, size_t size);

// picture.c

// Paints a part of the world, or all of the fire if that is on the stage.
bool paint_stage(sandbox *box, area part, int scale, uint8_t *pixels, size_t stride);

// Paints a part of the world, scaled and cropped to fill a picture.
bool paint_thumbnail(ash_world *world, area part, uint8_t *pixels, area size);

// Leaves SANDBOX_NEW_PICTURE in the news only if some of it has changed.
void update_picture(sandbox *box);

// clock.c

double stopwatch_ms(void);
void note_time(double *smoothed, double ms);
void run_tick(sandbox *box);
void run_due_ticks(sandbox *box, double now);

// autosave.c

void note_edit(sandbox *box);

// For what is worth saving in a world of the player's, but does not make a built-in scene theirs:
// pausing, stepping, steering and moving the camera.
void note_play(sandbox *box);
void note_view(sandbox *box);    // Copies the world's view into its document.
void restore_view(sandbox *box); // And back.
void autosave_now(sandbox *box); // If the world needs it. Call it before leaving a document.
void autosave_if_due(sandbox *box);
double autosave_time(const sandbox *box); // When the next is due; INFINITY for never.
int autosaves_waiting(const sandbox *box);
const uint8_t *export_autosave(sandbox *box);
void drop_autosaves(sandbox *box);

// summary.c

void write_summary(sandbox *box, uint8_t summary[SANDBOX_SUMMARY_SIZE]);
bool read_summary(const uint8_t *summary, size_t size, char title[TITLE_SIZE], view_settings *view);

// For a stored world that has no summary. It is paused, since it may have been left so.
view_settings default_view(const ash_world *world, char title[TITLE_SIZE]);

// recast.c

// Goes on with the present world and other materials, as a step of undo. `name` is their file's.
bool change_materials(sandbox *box, const ash_materials *materials, const char *name);

// The newest of those that lead up to the present recording, or NULL.
earlier_replay *last_earlier_replay(const sandbox *box);
int count_earlier_replays(const sandbox *box);

// levels.c

// Fills in how the sandbox's worlds run.
ash_world_def playable(const sandbox *box, ash_world_def def);
ash_world *create_world(sandbox *box, int width, int height, const ash_materials *materials);
ash_world *start_scene(sandbox *box, ash_scene *scene); // It destroys the scene.

// Puts a new world on the stage, as a step of undo, and takes it over. Accepts NULL, and fails.
bool enter_world(sandbox *box, ash_world *world, const char *title, int scene);

// The same for a level.
bool enter_level(sandbox *box, level *entered);

// Makes the present a step of undo, before a change that is no stroke.
bool checkpoint(sandbox *box);
void travel(sandbox *box, int way);
void clear_world(sandbox *box);
void restart_world(sandbox *box);

// stroke.c

void stroke_begin(sandbox *box, tool_id id);
void stroke_move(sandbox *box);
void stroke_tick(sandbox *box);
void stroke_end(sandbox *box);
void stroke_cancel(sandbox *box); // Leaves no trace of it.
void stroke_finish(sandbox *box); // Ends it without what the tool does when the button lifts.

// Whether it began so lately that the player will not miss it.
enum { BRIEF_STROKE_MS = 350 };
bool stroke_is_brief(const sandbox *box);

// Carries out a command of the player's.
bool apply(sandbox *box, const ash_command *command);

// tools.c, fill.c, grab.c and fixtures.c

extern const tool TOOLS[TOOL_COUNT];

// The stroke's shape, if it is a line or rectangle that is drawn when the button lifts.
bool pending_shape(const sandbox *box, ash_shape *shape);
int blast_radius(const sandbox *box);
void choose_material(sandbox *box, ash_material material);
void pick_material(sandbox *box);
void fill_region(sandbox *box);
void grab_press(sandbox *box);
void grab_hold(sandbox *box);
void grab_lift(sandbox *box);
void tap_lift(sandbox *box);
void fan_lift(sandbox *box);
void remove_fixtures(sandbox *box, ash_shape shape);

// Finds the next tap or fan. `cursor` starts at 0.
bool next_fixture(const sandbox *box, size_t *cursor, ash_command *fixture, point *place);

// pen.c

// The shape of the brush as it goes from one cell to another.
ash_shape pen_shape(cell from, cell to, int radius);
area shape_area(const ash_shape *shape);
bool shape_has(const ash_shape *shape, cell c);

// Sets the items of a picture of `whole` that lie in a shape, and returns their bounds.
area trace_shape(const ash_shape *shape, area whole, void *items, const void *item, size_t size);

// The world's materials in an area, for the caller to free; or NULL with a message.
ash_material *read_cells(sandbox *box, area part);
ash_material *read_body(sandbox *box, const ash_body_info *body); // The same for its rectangle.
ash_command stamp_command(ash_command_kind kind, area part, const ash_material *cells);
void draw_shape(sandbox *box, ash_shape shape, float density);
void draw_path_as_body(sandbox *box);

// Puts terrain, or a body, in the place of whatever is at the stamp's cells.
void stamp_in_place(sandbox *box, area part, const ash_material *cells, bool as_body);

// Shows in the picture what will be drawn when the button lifts, and returns where.
area paint_draft(sandbox *box);

// hero.c

// Finds the character again after the world has been changed for another, or restored.
void hero_find(sandbox *box, bool new_level);
void hero_tick(sandbox *box);
void hero_respawn(sandbox *box);
double hero_health(const sandbox *box);

// actions.c and keys.c

extern const entry ACTIONS[SANDBOX_ACTION_COUNT];
ash_character_input steering(const sandbox *box);

// palette.c

// Call it when the world's materials or the search have changed.
void list_materials(sandbox *box);
const char *material_field(sandbox *box, int material, sandbox_field field);
const char *match_group(sandbox *box, int index);
void add_color(sandbox *box, const uint8_t rgb[3]);

// gallery.c

int gallery_count(void);
entry gallery_entry(int index);
bool gallery_is_fire(int index);
int gallery_index_of_fire(ash_fire_kind kind);

// burner.c

// Makes the fire anew, for the stage's size and the present settings.
bool burner_light(sandbox *box);
void burner_follow_stage(sandbox *box); // On each frame.
void burner_put_away(sandbox *box);
void burner_set(sandbox *box, sandbox_value value, double number);
void burner_set_text(sandbox *box, const char *text);
void burner_draw(sandbox *box, ash_shape shape, bool fuel);
void burner_tick(sandbox *box);
bool burner_open_palette(sandbox *box, const char *name, const char *text, size_t size);
int burner_palette_count(const burner *b);
const char *burner_palette(const burner *b, int index, ash_palette *palette); // Returns its name.

// files.c

void drop_attachments(sandbox *box);
void drop_output(sandbox *box);
uint8_t *make_output_picture(sandbox *box, int width, int height);
void title_from_path(char title[TITLE_SIZE], const char *path);

// marks.c and values.c

enum { WIND_EDIT_MS = 1000 };
bool wind_edit_is_open(const sandbox *box);
void make_marks(sandbox *box);
void write_status(sandbox *box);
extern const char *const VALUE_NAMES[SANDBOX_VALUE_COUNT];
extern const char *const TEXT_NAMES[SANDBOX_TEXT_COUNT];
