// The keyboard. Shortcuts are read from the tables of tools and actions, which the help shows too.
#include "sandbox/actions.h"
#include "sandbox/grab.h"
#include "sandbox/levels.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"
#include "sandbox/tools.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { PAN_POINTS = 48, POINTER_POINTS = 12 };

// In the order of the bits of `input.movement`.
static const char *const MOVEMENT[] = {"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown",
                                       "a",         "d",          "w",       "s"};
static const cell DIRECTIONS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static const struct {
    const char *keys;
    sandbox_action action;
} EXTRA_SHORTCUTS[] = {
    {"Ctrl+Y", SANDBOX_DO_REDO}, {"=", SANDBOX_DO_ZOOM_IN}, {"F1", SANDBOX_DO_HELP}};

static void steer_fire(sandbox *box, cell direction) {
    const ash_fire_def def = box->classic.def;
    if (direction.x) sandbox_set(box, SANDBOX_WIND, def.wind + direction.x * 0.25);
    if (direction.y) sandbox_set(box, SANDBOX_FLAME_HEIGHT, def.flame_height - direction.y * 0.1);
}

// With no mouse on the stage, the keys work from where the pointer last was, or from the middle.
static void move_pointer(sandbox *box, cell direction) {
    input *in = &box->input;
    const point stage = box->camera.stage, at = in->at;
    if (at.x <= 0 || at.y <= 0 || at.x >= stage.x || at.y >= stage.y)
        in->at = (point){stage.x / 2, stage.y / 2};
    in->at = (point){clamp(in->at.x + direction.x * POINTER_POINTS, 1, stage.x - 1),
                     clamp(in->at.y + direction.y * POINTER_POINTS, 1, stage.y - 1)};
    in->over = true;
    stroke_move(box);
    box->news |= NEW_VIEW;
}

static void hold_tool(sandbox *box, bool down) {
    if (box->input.is_key_stroke == down) return;
    box->input.is_key_stroke = down;
    if (down) {
        move_pointer(box, (cell){0, 0});
        stroke_begin(box, box->tool);
    } else {
        stroke_end(box);
    }
}

static void move(sandbox *box, int index, int modifiers) {
    const cell direction = DIRECTIONS[index % 4];
    if (index < 4 && (modifiers & SANDBOX_CONTROL || box->input.is_key_stroke)) {
        move_pointer(box, direction);
    } else if (index < 4 && modifiers & SANDBOX_SHIFT) {
        camera_pan(&box->camera, (point){-direction.x * PAN_POINTS, -direction.y * PAN_POINTS});
    } else if (box->classic.fire) {
        steer_fire(box, direction);
    } else {
        box->input.movement |= 1U << index;
        box->input.tapped |= 1U << index;
    }
    box->news |= SANDBOX_NEW_STATUS;
}

// Writes a key press as the tables do: "Ctrl+Z". Shift is needed to type a sign such as "?", so it
// counts only with Ctrl.
static void format_chord(char *chord, size_t size, const char *key, int modifiers) {
    const bool control = modifiers & SANDBOX_CONTROL;
    format_text(chord, size, "%s%s%s", control ? "Ctrl+" : "",
                control && modifiers & SANDBOX_SHIFT ? "Shift+" : "",
                strcmp(key, " ") ? key : "Space");
}

static int action_for(const char *chord) {
    for (int i = 0; i < SANDBOX_ACTION_COUNT; i++)
        if (!strcasecmp(chord, ACTIONS[i].keys)) return i;
    for (int i = 0; i < COUNT_OF(EXTRA_SHORTCUTS); i++)
        if (!strcasecmp(chord, EXTRA_SHORTCUTS[i].keys)) return (int)EXTRA_SHORTCUTS[i].action;
    return -1;
}

// Whether this is a new press of a shortcut, which is numbered from 1, and not the key repeating.
static bool is_first_press(sandbox *box, int shortcut) {
    const bool is_first = box->input.held_shortcut != shortcut;
    box->input.held_shortcut = shortcut;
    return is_first;
}

// Other actions ignore key repeat: a toggle would flicker, and a held Delete would fill the undo
// history with empty worlds.
static bool repeats(sandbox_action action) {
    return (action >= SANDBOX_DO_STEP && action <= SANDBOX_DO_REDO) ||
           action == SANDBOX_DO_SMALLER || action == SANDBOX_DO_LARGER ||
           action == SANDBOX_DO_ZOOM_IN || action == SANDBOX_DO_ZOOM_OUT;
}

// The key of the present tool goes on to its next option.
static void press_tool_key(sandbox *box, tool_id id) {
    if (!is_first_press(box, 1 + SANDBOX_ACTION_COUNT + (int)id)) return;
    if (id == box->tool && TOOLS[id].option_count)
        box->options[id] = (box->options[id] + 1) % TOOLS[id].option_count;
    sandbox_set(box, SANDBOX_TOOL, id);
}

// Cancelling a long stroke rewinds the world a long way, so that is an undo, which can be redone.
static void escape_stroke(sandbox *box) {
    if (stroke_is_brief(box) || !box->stroke.changed) {
        stroke_cancel(box);
        return;
    }
    if (box->stroke.held) grab_release(box);
    stroke_finish(box);
    undo_or_redo(box, -1);
}

static bool press(sandbox *box, const char *chord) {
    for (int i = 0; i < TOOL_COUNT; i++) {
        if (strcasecmp(chord, TOOLS[i].item.keys) != 0) continue;
        press_tool_key(box, (tool_id)i);
        return true;
    }
    const int action = action_for(chord);
    if (action >= 0) {
        if (repeats((sandbox_action)action) || is_first_press(box, 1 + action))
            sandbox_do(box, (sandbox_action)action);
    } else if (!strcasecmp(chord, "Escape") && box->stroke.active) {
        escape_stroke(box);
    } else if (!strcasecmp(chord, "Escape") && area_size(selection_outline(box))) {
        select_nothing(box);
    } else {
        return false;
    }
    return true;
}

bool sandbox_key(sandbox *box, const char *key, bool down, int modifiers) {
    if (box->stroke.active && modifiers != box->input.modifiers) box->news |= NEW_VIEW;
    box->input.modifiers = modifiers;
    if (!down) box->input.held_shortcut = 0;
    if (!strcasecmp(key, "Enter")) {
        hold_tool(box, down);
        return true;
    }
    for (int i = 0; i < COUNT_OF(MOVEMENT); i++) {
        const int reserved = i < 4 ? SANDBOX_ALT : SANDBOX_ALT | SANDBOX_CONTROL;
        if (strcasecmp(key, MOVEMENT[i]) != 0 || (down && modifiers & reserved)) continue;
        if (down) move(box, i, modifiers);
        if (!down) box->input.movement &= ~(1U << i);
        return true;
    }
    // On many layouts a sign such as "[" is typed with AltGr, which may come as Ctrl and Alt.
    if (modifiers & SANDBOX_ALT && !ispunct((unsigned char)key[0])) return false;
    char chord[40];
    format_chord(chord, sizeof chord, key, modifiers & SANDBOX_ALT ? 0 : modifiers);
    return down && press(box, chord);
}
