// A stroke is one use of a tool, from press to release, and one step of undo.
//
// It takes a snapshot when it begins, and gives that to the history only if it has changed the
// world. So a click that does nothing, or that is cancelled, costs no undo or redo.
#pragma once

#include "sandbox/history.h"
#include "sandbox/tools.h"

enum { MAX_STROKE_POINTS = 2048, BRIEF_STROKE_MS = 350 };

typedef struct stroke {
    bool active, changed;
    tool_id tool;
    ash_material material;
    bool makes_body;
    cell start, last, at; // The pointer at the press, before its last move, and now.
    cell at_last_tick;
    ash_body held;    // By the grab tool, or 0.
    point torn_at;    // Where the held body's center was, if it is a lump of terrain.
    bool is_emerging; // That lump has not yet come clear of the terrain.
    bool has_ticked;
    int64_t next_shot; // The tick at which a held spell is cast again.
    undo_step before;
    double began;                 // The time of its first frame; NaN until then.
    cell path[MAX_STROKE_POINTS]; // Of a body that is being drawn.
    int path_length;
} stroke;

void stroke_begin(sandbox *box, tool_id id);
void stroke_move(sandbox *box);
void stroke_tick(sandbox *box);
void stroke_end(sandbox *box);

// Ends the stroke without calling the tool's `release`, so a line that is being dragged is not
// drawn.
void stroke_finish(sandbox *box);

// Rewinds the world to the start of the stroke, with no redo.
void stroke_cancel(sandbox *box);

// Whether the stroke began so recently that cancelling it loses nothing that the player meant.
bool stroke_is_brief(const sandbox *box);

// Whether the pointer is so near where it was pressed that this is a click, and not a drag.
bool stroke_is_click(const sandbox *box);

// The cells that a click is taken to mean, for hitting something small such as a tap.
ash_shape stroke_click_shape(const sandbox *box);

// Makes the present a step of undo, before a change that is not a stroke.
bool push_undo_step(sandbox *box);
