#include "sandbox/actions.h"

#include "sandbox/autosave.h"
#include "sandbox/character.h"
#include "sandbox/classic_fire.h"
#include "sandbox/clock.h"
#include "sandbox/levels.h"
#include "sandbox/message.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"

static const double ZOOM_STEP = 1.5;

const list_item ACTIONS[SANDBOX_ACTION_COUNT] = {
    [SANDBOX_DO_PAUSE] = {"pause", "Pause", "Space", "Stops time, or lets it run."},
    [SANDBOX_DO_STEP] = {"step", "Step", ".", "Runs one tick."},
    [SANDBOX_DO_SLOWER] = {"slower", "Slower", "<", "Halves the speed."},
    [SANDBOX_DO_FASTER] = {"faster", "Faster", ">", "Doubles the speed."},
    [SANDBOX_DO_UNDO] = {"undo", "Undo", "Ctrl+Z", "Goes back to just before your last change."},
    [SANDBOX_DO_REDO] = {"redo", "Redo", "Ctrl+Shift+Z", "Takes an undo back."},
    [SANDBOX_DO_CLEAR] = {"clear", "Clear", "Delete", "Empties the selection, or the world."},
    [SANDBOX_DO_RESTART] = {"restart", "Restart", "Home", "Goes back to how this world began."},
    [SANDBOX_DO_RESPAWN] = {"respawn", "Respawn", "P",
                            "Brings the character back, at the pointer if that is on the world."},
    [SANDBOX_DO_SMALLER] = {"smaller", "Smaller brush", "[", "Shrinks the brush."},
    [SANDBOX_DO_LARGER] = {"larger", "Larger brush", "]", "Enlarges the brush."},
    [SANDBOX_DO_AS_BODY] = {"as_body", "Draw as a body", "K",
                            "Solids that you draw fall, float and break."},
    [SANDBOX_DO_COPY] = {"copy", "Copy", "Ctrl+C", "Copies the selection, with its bodies."},
    [SANDBOX_DO_CUT] = {"cut", "Cut", "Ctrl+X", "Copies the selection, and removes it."},
    [SANDBOX_DO_PASTE] = {"paste", "Paste", "Ctrl+V",
                          "Picks up the copy, for a click to put down."},
    [SANDBOX_DO_TURN] = {"turn", "Turn", "5", "Gives the selection or the copy a quarter turn."},
    [SANDBOX_DO_MIRROR] = {"mirror", "Mirror", "6", "Swaps its left and right."},
    [SANDBOX_DO_ZOOM_IN] = {"zoom_in", "Zoom in", "+", "Looks closer."},
    [SANDBOX_DO_ZOOM_OUT] = {"zoom_out", "Zoom out", "-", "Shows more."},
    [SANDBOX_DO_FIT] = {"fit", "Fit", "0", "Shows the whole world."},
    [SANDBOX_DO_TIME_OF_DAY] = {"time_of_day", "Time of day", ";",
                                "Goes from day to dusk, to night, and back."},
    [SANDBOX_DO_THERMAL] = {"thermal", "Thermal view", "V", "Colors matter by its temperature."},
    [SANDBOX_DO_FLOW_VIEW] = {"flow_view", "Flow view", "U",
                              "Shows the currents of liquid and air as arrows."},
    [SANDBOX_DO_OVERLAY] = {"overlay", "Overlay", "O",
                            "Shows tick time, awake chunks and colliders."},
    [SANDBOX_DO_OPEN] = {"open", "Open", "Ctrl+O",
                         "Opens a save, scene, material file or picture."},
    [SANDBOX_DO_SAVE] = {"save", "Save", "Ctrl+S", "Saves the world as an .ash file."},
    [SANDBOX_DO_EXPORT_PICTURE] = {"export_picture", "Export picture", "Ctrl+E",
                                   "Saves a PNG of the whole world."},
    [SANDBOX_DO_EXPORT_REPLAY] = {"export_replay", "Export replay", "Ctrl+Shift+E",
                                  "Saves all that you did as a scene file."},
    [SANDBOX_DO_EXPORT_CLIP] = {"export_clip", "Export clip", "Ctrl+G",
                                "Saves the last five seconds, as you saw them."},
    [SANDBOX_DO_NEW_WORLD] = {"new_world", "New world", "Ctrl+B",
                              "Starts a blank world, with the size and edges that you choose."},
    [SANDBOX_DO_SEARCH] = {"search", "Search", "/",
                           "Finds a material by its name or what it does."},
    [SANDBOX_DO_GALLERY] = {"gallery", "Gallery", "G", "Shows the built-in scenes and fires."},
    [SANDBOX_DO_MY_WORLDS] = {"my_worlds", "My worlds", "Y",
                              "Shows every world that you have changed."},
    [SANDBOX_DO_HELP] = {"help", "Help", "?", "Lists the controls."},
    [SANDBOX_DO_FULL_SCREEN] = {"full_screen", "Full screen", "F11",
                                "Fills the screen, or leaves it."},
    [SANDBOX_DO_SHARE] = {"share", "Share", "Ctrl+K", "Makes a link that holds the world."},
    [SANDBOX_DO_EDIT_MATERIALS] = {"edit_materials", "Edit materials", "Ctrl+I",
                                   "Invents or changes materials as you type."},
};

static void zoom(sandbox *box, double factor) {
    const point middle = {box->camera.stage.x / 2, box->camera.stage.y / 2};
    camera_zoom(&box->camera, box->input.over ? box->input.at : middle, factor);
}

// The radius changes by one cell while it is small, and by a fifth once it is large.
static void resize_brush(sandbox *box, int direction) {
    sandbox_set(box, SANDBOX_BRUSH_RADIUS, box->radius + direction * max_int(box->radius / 5, 1));
}

static void pass_time(sandbox *box) {
    const double daylight = sandbox_get(box, SANDBOX_DAYLIGHT);
    sandbox_set(box, SANDBOX_DAYLIGHT, daylight > 0.75 ? 0.5 : daylight > 0.25 ? 0 : 1);
}

static void act_on_fire(sandbox *box, sandbox_action action) {
    if (action == SANDBOX_DO_CLEAR) classic_fire_set_text(box, "");
    if (action == SANDBOX_DO_RESTART) classic_fire_start(box);
}

static void act_on_world(sandbox *box, sandbox_action action) {
    switch (action) {
    case SANDBOX_DO_UNDO: undo_or_redo(box, -1); break;
    case SANDBOX_DO_REDO: undo_or_redo(box, 1); break;
    case SANDBOX_DO_CLEAR:
        if (has_selection(box)) {
            act_on_selection(box, action);
        } else {
            clear_world(box);
        }
        break;
    case SANDBOX_DO_COPY:
    case SANDBOX_DO_CUT:
    case SANDBOX_DO_PASTE:
    case SANDBOX_DO_TURN:
    case SANDBOX_DO_MIRROR: act_on_selection(box, action); break;
    case SANDBOX_DO_RESTART: restart_world(box); break;
    case SANDBOX_DO_TIME_OF_DAY: pass_time(box); break;
    case SANDBOX_DO_RESPAWN: character_respawn(box); break;
    default: break;
    }
}

static void explain_refusal(sandbox *box, sandbox_action action) {
    if (action == SANDBOX_DO_EXPORT_CLIP) {
        show_message(box, "A clip shows the last seconds, so let time run first.");
    } else if (box->classic.fire) {
        show_message(box, "%s is for worlds, and this is a fire.", ACTIONS[action].label);
    } else if (action >= SANDBOX_DO_COPY && action <= SANDBOX_DO_MIRROR) {
        show_message(box, "First drag a box with the Select tool%s.",
                     action == SANDBOX_DO_PASTE ? ", and copy it" : "");
    }
}

void sandbox_do(sandbox *box, sandbox_action action) {
    box->news |= SANDBOX_NEW_STATUS;
    if (action < SANDBOX_ACTION_COUNT && !sandbox_enabled(box, SANDBOX_ACTIONS, (int)action)) {
        explain_refusal(box, action);
        return;
    }
    if (action >= SANDBOX_DO_OPEN && action < SANDBOX_ACTION_COUNT) box->request = (int)action;
    switch (action) {
    case SANDBOX_DO_PAUSE: sandbox_set(box, SANDBOX_PAUSED, !box->paused); break;
    case SANDBOX_DO_STEP:
        sandbox_set(box, SANDBOX_PAUSED, true);
        run_tick(box);
        if (!box->classic.fire) mark_played(box);
        break;
    case SANDBOX_DO_MY_WORLDS: // The list is to show the present world as it is now.
        stroke_end(box);
        autosave_now(box);
        break;
    case SANDBOX_DO_SLOWER: sandbox_set(box, SANDBOX_SPEED, box->speed / 2); break;
    case SANDBOX_DO_FASTER: sandbox_set(box, SANDBOX_SPEED, box->speed * 2); break;
    case SANDBOX_DO_SMALLER: resize_brush(box, -1); break;
    case SANDBOX_DO_LARGER: resize_brush(box, 1); break;
    case SANDBOX_DO_AS_BODY: sandbox_set(box, SANDBOX_AS_BODY, !box->as_body); break;
    case SANDBOX_DO_ZOOM_IN: zoom(box, ZOOM_STEP); break;
    case SANDBOX_DO_ZOOM_OUT: zoom(box, 1 / ZOOM_STEP); break;
    case SANDBOX_DO_FIT: zoom(box, 0); break;
    case SANDBOX_DO_THERMAL: sandbox_set(box, SANDBOX_THERMAL, !box->thermal); break;
    case SANDBOX_DO_FLOW_VIEW: sandbox_set(box, SANDBOX_FLOW_VIEW, !box->flow_view); break;
    case SANDBOX_DO_OVERLAY: sandbox_set(box, SANDBOX_OVERLAY, !box->overlay); break;
    default: (box->classic.fire ? act_on_fire : act_on_world)(box, action); break;
    }
}

int sandbox_take_request(sandbox *box) {
    const int request = box->request;
    box->request = -1;
    return request;
}
