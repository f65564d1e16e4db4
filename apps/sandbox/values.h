// The numbers and texts that a shell reads and sets.
#pragma once

#include "sandbox/sandbox.h"

enum { SLIDER_EDIT_MS = 1000 };

// The newest change of wind or daylight. Those that follow closely, as from a slider, share its
// step of undo.
typedef struct slider_edit {
    unsigned history_changes; // The history's count at that time.
    double time;              // Of the next frame; NaN until then.
} slider_edit;

extern const char *const VALUE_NAMES[SANDBOX_VALUE_COUNT];
extern const char *const TEXT_NAMES[SANDBOX_TEXT_COUNT];

// Whether another such change would share the last one's step of undo.
bool slider_edit_is_open(const sandbox *box);

// Updates SANDBOX_READOUT and SANDBOX_STATS.
void write_status(sandbox *box);
