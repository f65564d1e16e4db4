// Plays a source in the terminal. It handles the keys q, p and r, and passes the others to the
// source.
#pragma once

#include "media/source.h"

/// A step count that is never reached.
#define ENDLESS_STEPS (INT64_C(1) << 50)

typedef struct terminal_def {
    timeline time;
    int colors; ///< 256, anything more for true color, or 0 to ask the environment.
} terminal_def;

/// Fails unless standard output is a terminal. `instead` ends the message, with what to do.
bool require_terminal(const char *instead, ash_error *error);

/// Plays until the timeline's end, q or a stop signal, and restores the terminal.
bool show_in_terminal(frame_source *source, const terminal_def *def, ash_error *error);
