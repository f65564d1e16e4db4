// The Select tool, and the actions on what it selects.
#pragma once

#include "sandbox/piece.h"

typedef struct selection {
    area part;        // Empty unless the tool is Select.
    piece *clipboard; // Or NULL.
    piece *dragged;   // The look of what the present stroke moves, or NULL.
    bool is_pasting;  // The clipboard follows the pointer, until a click puts it down.
} selection;

bool has_selection(const sandbox *box);
void select_nothing(sandbox *box);

void select_press(sandbox *box);
void select_drag(sandbox *box);
void select_release(sandbox *box);

// Carries out Copy, Cut, Paste, Turn or Mirror; or Clear, for the selection alone.
void act_on_selection(sandbox *box, sandbox_action action);

// The area to outline, which may be empty.
area selection_outline(const sandbox *box);

// Paints into the picture what is being moved or pasted, and returns where.
area paint_selection_preview(sandbox *box);
