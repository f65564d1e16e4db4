// The sandbox with no platform in it: tools, camera, undo, files and the clock.
//
// A shell passes raw input in, calls sandbox_frame, and shows a picture, some marks, some lists and
// some values. This header is also what WebAssembly exports, so it has only numbers, UTF-8 strings
// and bytes. Every enum that a shell needs many values of is also a list with names in it.
//
// Places are in points (CSS pixels) from the top left of the stage, the part of the window that
// shows the world. Strings and bytes that come out belong to the sandbox: copy them before the next
// call that takes it as non-const. No string is ever NULL. What goes wrong becomes SANDBOX_MESSAGE.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define SANDBOX_API __attribute__((visibility("default")))
#else
#define SANDBOX_API
#endif

typedef struct sandbox sandbox;

/// Starts on the showcase, or returns NULL if out of memory. `threads` is 0 for all processors.
SANDBOX_API sandbox *sandbox_create(int threads);

/// Accepts NULL.
SANDBOX_API void sandbox_destroy(sandbox *box);

// ---- Frames ----

/// The stage's size in points, and the screen's pixels per point.
SANDBOX_API void sandbox_resize(sandbox *box, double width, double height, double pixel_ratio);

/// A hidden sandbox stands still. Hiding also lets go of all input, and makes an autosave due.
SANDBOX_API void sandbox_set_visible(sandbox *box, bool visible);

typedef enum sandbox_news {
    SANDBOX_NEW_PICTURE = 1,  ///< Upload the picture again, or its SANDBOX_CHANGED part.
    SANDBOX_NEW_STATUS = 2,   ///< Marks, values, texts or the picture's place may have changed.
    SANDBOX_NEW_LISTS = 4,    ///< The materials, the matches or the palettes have changed.
    SANDBOX_NEW_MESSAGE = 8,  ///< SANDBOX_MESSAGE is new. It goes back to "" by itself.
    SANDBOX_AUTOSAVE_DUE = 16 ///< Store the autosaves that wait. See "My worlds".
} sandbox_news;

/// Runs the ticks that are due at `now`, in milliseconds on any steady clock, and paints. Call it
/// at the display's rate, and after input. Returns sandbox_news bits; 0 if nothing needs drawing.
SANDBOX_API int sandbox_frame(sandbox *box, double now);

/// The milliseconds after the last frame until another is needed, or -1 for none until input.
SANDBOX_API double sandbox_wait(const sandbox *box);

/// The cells in view: SANDBOX_PICTURE_WIDTH by _HEIGHT opaque RGBA pixels, one for each cell.
/// Stretch them over SANDBOX_PLACE_X, _Y, _WIDTH and _HEIGHT, which may overhang the stage. For
/// even, sharp cells, enlarge by a whole number with nearest filtering and the rest with linear.
SANDBOX_API const uint8_t *sandbox_picture(const sandbox *box);

typedef enum sandbox_mark_kind {
    SANDBOX_MARK_LINE, ///< From x0, y0 to x1, y1, a little over a point thick.
    SANDBOX_MARK_BOX,  ///< A filled rectangle with those corners.
    SANDBOX_MARK_RING, ///< A line round the circle that fits that square.
} sandbox_mark_kind;

enum { SANDBOX_MARK_SIZE = 6 };

/// What to draw over the picture, in order: the brush's outline, a shape being dragged, taps, fans,
/// the flow and the overlay. There are SANDBOX_MARK_COUNT, each as kind, x0, y0, x1, y1 and
/// 0xRRGGBBAA.
SANDBOX_API const double *sandbox_marks(const sandbox *box);

// ---- Input ----

/// These two sets of bits, and the names of keys, are the browser's.
typedef enum sandbox_button {
    SANDBOX_LEFT = 1,
    SANDBOX_RIGHT = 2,
    SANDBOX_MIDDLE = 4
} sandbox_button;

typedef enum sandbox_modifier {
    SANDBOX_SHIFT = 1,
    SANDBOX_CONTROL = 2, ///< Or Command.
    SANDBOX_ALT = 4
} sandbox_modifier;

/// The mouse or pen moved, or its buttons changed; `buttons` are those now down. Pass every
/// movement, outside the stage too while a button is down. A press that began elsewhere is no
/// press.
SANDBOX_API void sandbox_pointer(sandbox *box, double x, double y, int buttons, int modifiers);

/// The mouse is no longer over the stage.
SANDBOX_API void sandbox_pointer_leave(sandbox *box);

/// A finger is down at a place, or has lifted. One finger uses the tool, and two pan and zoom.
SANDBOX_API void sandbox_touch(sandbox *box, int finger, double x, double y, bool down);

/// The wheel turned, with the pointer where it last was. In notches, which may be fractions,
/// positive to the right and downwards. A browser's notch is 100 pixels.
SANDBOX_API void sandbox_wheel(sandbox *box, double dx, double dy, int modifiers);

/// A trackpad's pinch: zooms by `factor` about a place.
SANDBOX_API void sandbox_pinch(sandbox *box, double x, double y, double factor);

/// A key such as "a", " ", "[" or "ArrowLeft", in any letter case; pass repeats too. On-screen
/// movement buttons send the arrows, and "Enter" holds the tool down. Returns whether it has a use.
SANDBOX_API bool sandbox_key(sandbox *box, const char *key, bool down, int modifiers);

/// Lets go of every key, button and finger, as when the window loses the focus.
SANDBOX_API void sandbox_release_input(sandbox *box);

// ---- Actions, values and lists ----

typedef enum sandbox_action {
    SANDBOX_DO_PAUSE,
    SANDBOX_DO_STEP,
    SANDBOX_DO_SLOWER,
    SANDBOX_DO_FASTER,
    SANDBOX_DO_UNDO,
    SANDBOX_DO_REDO,
    SANDBOX_DO_CLEAR,
    SANDBOX_DO_RESTART,
    SANDBOX_DO_RESPAWN,
    SANDBOX_DO_SMALLER,
    SANDBOX_DO_LARGER,
    SANDBOX_DO_AS_BODY,
    SANDBOX_DO_COPY,
    SANDBOX_DO_CUT,
    SANDBOX_DO_PASTE,
    SANDBOX_DO_TURN,
    SANDBOX_DO_MIRROR,
    SANDBOX_DO_ZOOM_IN,
    SANDBOX_DO_ZOOM_OUT,
    SANDBOX_DO_FIT,
    SANDBOX_DO_TIME_OF_DAY,
    SANDBOX_DO_THERMAL,
    SANDBOX_DO_FLOW_VIEW,
    SANDBOX_DO_OVERLAY,
    // The shell carries these out. Their keys, and sandbox_do, hand them to sandbox_take_request.
    SANDBOX_DO_OPEN,
    SANDBOX_DO_SAVE,
    SANDBOX_DO_EXPORT_PICTURE,
    SANDBOX_DO_EXPORT_REPLAY,
    SANDBOX_DO_EXPORT_CLIP,
    SANDBOX_DO_NEW_WORLD,
    SANDBOX_DO_SEARCH,
    SANDBOX_DO_GALLERY,
    SANDBOX_DO_MY_WORLDS,
    SANDBOX_DO_HELP,
    SANDBOX_DO_FULL_SCREEN,
    // These need a page, with an address and a text editor.
    SANDBOX_DO_SHARE,
    SANDBOX_DO_EDIT_MATERIALS,
    SANDBOX_ACTION_COUNT
} sandbox_action;

SANDBOX_API void sandbox_do(sandbox *box, sandbox_action action);

/// The action that waits for the shell, once; -1 for none. Ask after each key.
SANDBOX_API int sandbox_take_request(sandbox *box);

/// Switches are 0 or 1. In SANDBOX_VALUES, each has its name without the prefix, as "brush_radius".
typedef enum sandbox_value {
    // A shell may set these. What is out of range is brought into it.
    SANDBOX_TOOL,         ///< An index into SANDBOX_TOOLS.
    SANDBOX_MATERIAL,     ///< An index into SANDBOX_MATERIALS. It also picks a tool that uses it.
    SANDBOX_BRUSH_RADIUS, ///< Cells, from 0 to 64.
    SANDBOX_AS_BODY,      ///< The brush, line and rectangle make bodies of solids.
    SANDBOX_REPLACE,      ///< Powders, liquids and gases are drawn over solids too.
    SANDBOX_PAUSED,
    SANDBOX_SPEED,    ///< From 1/8 to 8.
    SANDBOX_WIND,     ///< From -1 to 1, of the world or the fire.
    SANDBOX_DAYLIGHT, ///< From 0, night, through dusk, to 1.
    SANDBOX_THERMAL,
    SANDBOX_FLOW_VIEW, ///< Arrows among the marks show the currents.
    SANDBOX_OVERLAY,
    SANDBOX_TOUCH_SCREEN, ///< Hints speak of fingers. The first touch sets it too.
    SANDBOX_FLAME_HEIGHT, ///< From 0.05 to 1.
    SANDBOX_FIRE_SOURCE,
    SANDBOX_FIRE_CLASSIC,
    SANDBOX_FIRE_PALETTE, ///< An index into SANDBOX_PALETTES.
    SANDBOX_NEW_WIDTH,    ///< Cells, for sandbox_open_new_world.
    SANDBOX_NEW_HEIGHT,
    // These can only be read.
    SANDBOX_SHOWS_FIRE, ///< A classic fire is on the stage, and the world is kept as it was.
    SANDBOX_SCENE,      ///< The index in SANDBOX_SCENES that this came from, or -1.
    SANDBOX_UNDO_STEPS,
    SANDBOX_REDO_STEPS,
    SANDBOX_HEALTH, ///< The character's, from 0 to 1; -1 if the world has had none.
    SANDBOX_ZOOM,   ///< 1 when the whole world just fits.
    SANDBOX_TICK,
    SANDBOX_WORLD_WIDTH,
    SANDBOX_WORLD_HEIGHT,
    SANDBOX_PICTURE_WIDTH,
    SANDBOX_PICTURE_HEIGHT,
    SANDBOX_CHANGED_X, ///< The picture's pixels that the last frame may have changed.
    SANDBOX_CHANGED_Y,
    SANDBOX_CHANGED_WIDTH,
    SANDBOX_CHANGED_HEIGHT,
    SANDBOX_PLACE_X,
    SANDBOX_PLACE_Y,
    SANDBOX_PLACE_WIDTH,
    SANDBOX_PLACE_HEIGHT,
    SANDBOX_MARK_COUNT,
    SANDBOX_MESSAGE_IS_ERROR,
    SANDBOX_EXPORT_SIZE,  ///< Bytes of the last export or thumbnail.
    SANDBOX_EXPORT_WIDTH, ///< Its pixels, if it is a picture.
    SANDBOX_EXPORT_HEIGHT,
    SANDBOX_EARLIER_REPLAYS,   ///< See sandbox_export_earlier_replay.
    SANDBOX_AUTOSAVES_WAITING, ///< How many are yet to be exported.
    SANDBOX_CLIP_FRAMES,       ///< See sandbox_clip_frame.
    SANDBOX_ERROR_LINE,        ///< Where sandbox_edit_materials last failed; 0 for no line.
    SANDBOX_VALUE_COUNT
} sandbox_value;

SANDBOX_API double sandbox_get(const sandbox *box, sandbox_value value);
SANDBOX_API void sandbox_set(sandbox *box, sandbox_value value, double number);

typedef enum sandbox_text {
    // A shell may set these.
    SANDBOX_SEARCH,    ///< Words that narrow SANDBOX_MATCHES.
    SANDBOX_FIRE_TEXT, ///< What the fire burns; "" for its bottom edge.
    SANDBOX_MESSAGE,   ///< News for the player. See also sandbox_report_error.
    // These can only be read.
    SANDBOX_TITLE,   ///< The scene's or file's name.
    SANDBOX_HINT,    ///< One line on what to do next, or "".
    SANDBOX_READOUT, ///< What is under the pointer, as "wood, burning, 412 °C"; or "".
    SANDBOX_STATS,   ///< The overlay's lines, each a name, a tab and a value; "" when it is off.
    SANDBOX_EXPORT_NAME,     ///< A file name to offer for the last export.
    SANDBOX_EXPORT_ID,       ///< The id to store the last exported autosave under.
    SANDBOX_EXPORT_REPLACES, ///< The id to delete once that is stored, or "".
    SANDBOX_WORLD_ID, ///< The id that the present world was last autosaved or resumed as, or "".
    SANDBOX_TEXT_COUNT
} sandbox_text;

SANDBOX_API const char *sandbox_get_text(const sandbox *box, sandbox_text text);
SANDBOX_API void sandbox_set_text(sandbox *box, sandbox_text text, const char *words);

/// Shows a failure of the shell's own as SANDBOX_MESSAGE.
SANDBOX_API void sandbox_report_error(sandbox *box, const char *words);

typedef enum sandbox_list {
    /// brush, erase, line, rectangle, fill, picker, ignite, tap, grab, heat, cool, blast, fan,
    /// stir, lamp, select, joint, wire and spell.
    SANDBOX_TOOLS,
    SANDBOX_MATERIALS,      ///< All of the world's, by their number in it.
    SANDBOX_MATCHES,        ///< The palette: the materials that match the search, group by group.
    SANDBOX_SCENES,         ///< The gallery: groups "scenes" and "fires".
    SANDBOX_PALETTES,       ///< For the fires. The first is the fire's own.
    SANDBOX_ACTIONS,        ///< In the order of sandbox_action, with names such as "zoom_in".
    SANDBOX_GESTURES,       ///< For a help page: what the mouse and the movement keys do.
    SANDBOX_VALUES,         ///< The names of sandbox_value.
    SANDBOX_TEXTS,          ///< The names of sandbox_text.
    SANDBOX_TOUCH_GESTURES, ///< As SANDBOX_GESTURES, for fingers.
    SANDBOX_LEGEND,         ///< What the picture's colors mean, while they are temperatures.
    SANDBOX_OPTIONS,        ///< Buttons for the present tool, in place of the brush's settings.
    SANDBOX_NEW_WORLD,      ///< Buttons for sandbox_open_new_world, in groups.
    SANDBOX_LIST_COUNT
} sandbox_list;

/// A field that an item lacks is "".
typedef enum sandbox_field {
    SANDBOX_NAME,    ///< For programs.
    SANDBOX_LABEL,   ///< For people.
    SANDBOX_ABOUT,   ///< One line.
    SANDBOX_GROUP,   ///< Items of one group are together, except in SANDBOX_MATERIALS.
    SANDBOX_KEYS,    ///< The shortcut, as "Ctrl+Z".
    SANDBOX_DETAILS, ///< How a material behaves, a line for each fact.
    SANDBOX_COLORS,  ///< A material's or palette's, as "#rrggbb" with spaces between.
} sandbox_field;

SANDBOX_API int sandbox_count(const sandbox *box, sandbox_list list);
SANDBOX_API const char *sandbox_item(sandbox *box, sandbox_list list, int index,
                                     sandbox_field field);

/// Whether a control for an item of a list would do anything now. Many need a world, and so do
/// nothing in a classic fire.
SANDBOX_API bool sandbox_enabled(const sandbox *box, sandbox_list list, int index);

/// Whether a button of SANDBOX_OPTIONS or SANDBOX_NEW_WORLD is lit, and a click on it.
SANDBOX_API bool sandbox_chosen(const sandbox *box, sandbox_list list, int index);
SANDBOX_API void sandbox_choose(sandbox *box, sandbox_list list, int index);

/// The index in SANDBOX_MATERIALS of an item of SANDBOX_MATCHES, or -1.
SANDBOX_API int sandbox_match(const sandbox *box, int index);

/// The index of the item with this name in any letter case, or -1.
SANDBOX_API int sandbox_find(sandbox *box, sandbox_list list, const char *name);

// ---- Scenes and files ----
//
// What fails to open returns false, sets a message and leaves the world as it was. Undo takes back
// what succeeds.

/// Opens an item of SANDBOX_SCENES. -1 closes a classic fire and shows the world again.
SANDBOX_API bool sandbox_open_scene(sandbox *box, int index);

enum { SANDBOX_MIN_NEW_SIDE = 16, SANDBOX_MAX_NEW_SIDE = 4096 };

/// Opens a world as SANDBOX_NEW_WORLD, SANDBOX_NEW_WIDTH and SANDBOX_NEW_HEIGHT describe it.
SANDBOX_API bool sandbox_open_new_world(sandbox *box);

/// An opaque RGBA picture of an item of SANDBOX_SCENES, cropped to fill the size; or NULL. It runs
/// the scene for a moment, so ask for one a frame.
SANDBOX_API const uint8_t *sandbox_thumbnail(sandbox *box, int index, int width, int height);

enum {
    SANDBOX_MAX_FILE = 256 << 20,  ///< Bytes.
    SANDBOX_MAX_SAVE = 2000 << 20, ///< Bytes of an .ash file: the most that can be written.
};

/// Which of those two holds for a file of this name.
SANDBOX_API int sandbox_size_limit(const char *name);

/// Opens a save, a scene, a material file or a fire's palette, whichever it is. Pictures go to
/// sandbox_open_pixels, because every platform has a decoder of its own.
SANDBOX_API bool sandbox_open(sandbox *box, const char *name, const uint8_t *bytes, size_t size);

/// Keeps a copy of a file that the next one opened may name, such as a scene's image. With none,
/// such files are read from the disk, starting from the folder in the opened file's name.
SANDBOX_API bool sandbox_attach(sandbox *box, const char *name, const uint8_t *bytes, size_t size);

/// Whether a file names another, as a scene does its image. Of files that are dropped together,
/// one that another names is not to be opened itself.
SANDBOX_API bool sandbox_mentions(const char *name, const uint8_t *bytes, size_t size,
                                  const char *other);

/// Burns a shape, of a byte for each pixel, until SANDBOX_FIRE_TEXT is next set. A shell draws
/// words in this way that the fire's own font lacks.
SANDBOX_API void sandbox_set_fire_mask(sandbox *box, const uint8_t *mask, int width, int height);

/// Makes a paused world of a picture's RGBA pixels, each as the material of the nearest color.
SANDBOX_API bool sandbox_open_pixels(sandbox *box, const char *name, const uint8_t *pixels,
                                     int width, int height);

typedef enum sandbox_file {
    SANDBOX_FILE_SAVE,     ///< An .ash file.
    SANDBOX_FILE_REPLAY,   ///< A scene file.
    SANDBOX_FILE_PICTURE,  ///< RGBA pixels of the whole world or fire, for the shell to encode.
    SANDBOX_FILE_AUTOSAVE, ///< The oldest autosave that waits: an .ash file too.
} sandbox_file;

/// SANDBOX_EXPORT_SIZE bytes, or NULL with a message.
SANDBOX_API const uint8_t *sandbox_export(sandbox *box, sandbox_file file);

/// One replay has one set of materials, so a material file that changes how old materials behave
/// starts a new one. This exports one of the SANDBOX_EARLIER_REPLAYS that lead up to
/// SANDBOX_FILE_REPLAY, the oldest first.
SANDBOX_API const uint8_t *sandbox_export_earlier_replay(sandbox *box, int index);

enum { SANDBOX_CLIP_FPS = 20, SANDBOX_MAX_LINK = 500000 };

/// One of the SANDBOX_CLIP_FRAMES that show the last five seconds of running, the oldest first; or
/// NULL. All have SANDBOX_EXPORT_WIDTH by _HEIGHT RGBA pixels. Pause while you read them.
SANDBOX_API const uint8_t *sandbox_clip_frame(sandbox *box, int index);

/// The end of a link to what is on the stage, from its "#" on. It is "", with a message, if it
/// would have more than SANDBOX_MAX_LINK characters.
SANDBOX_API const char *sandbox_link(sandbox *box);

/// Opens what a link holds. It may be the whole address.
SANDBOX_API bool sandbox_open_link(sandbox *box, const char *link);

/// Applies the text of a material file, in place of the text that it was last given. Call it as
/// the player types. A failure sets the message and SANDBOX_ERROR_LINE.
SANDBOX_API bool sandbox_edit_materials(sandbox *box, const char *text);

/// An entry of a material file, from which to start changing the chosen material.
SANDBOX_API const char *sandbox_material_source(sandbox *box);

// ---- My worlds ----
//
// Each world that the player changes is autosaved. The shell stores a save and a summary under an
// id, which is SESSION-WORLD.REVISION. No id is used twice, so no write replaces another's data:
// the shell stores the new revision, and then deletes the one that it replaces. If two sessions
// change the same stored world, each ends up with its own.

enum {
    SANDBOX_PREVIEW_WIDTH = 240,
    SANDBOX_PREVIEW_HEIGHT = 135,
    SANDBOX_SUMMARY_SIZE = 129792, ///< Bytes: the title, the view and a picture.
    SANDBOX_ID_SIZE = 256,         ///< Bytes, with the zero.
};

/// Sets the start of this session's ids: up to 40 letters, digits and underscores that no other
/// session has used.
SANDBOX_API void sandbox_set_session(sandbox *box, const char *session);

/// The summary of the autosave that was just exported, or NULL.
SANDBOX_API const uint8_t *sandbox_export_summary(const sandbox *box);

/// Reports that an autosave is stored, with a `problem` of "", or why it is not. One that failed
/// comes due again later.
SANDBOX_API void sandbox_autosave_done(sandbox *box, const char *id, const char *problem);

/// Opens a stored world as it was left. With no valid summary it opens paused, and is autosaved
/// with one. Set `as_copy` if the session that stored it is still running: then it is not replaced.
SANDBOX_API bool sandbox_resume(sandbox *box, const char *id, const uint8_t *save, size_t save_size,
                                const uint8_t *summary, size_t summary_size, bool as_copy);

/// The RGBA picture of a stored world, with its title as SANDBOX_EXPORT_NAME; or NULL if it is
/// damaged. Pass its summary, and if that fails its save, which takes longer.
SANDBOX_API const uint8_t *sandbox_preview(sandbox *box, const uint8_t *bytes, size_t size);

/// Whether two ids are revisions of one stored world.
SANDBOX_API bool sandbox_same_world(const char *id, const char *other);

/// Call it when the player deletes a stored world. It is autosaved again only if it changes again.
SANDBOX_API void sandbox_forget(sandbox *box, const char *id);
