// The one line of news or of error that the shell shows to the player.
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/text.h"

typedef struct message {
    char text[1280];
    bool is_error;
    bool is_fresh; // No frame has shown it yet.
    double until;  // When it disappears.
} message;

PRINTF(2) void show_message(sandbox *box, const char *format, ...);

// Returns false, so that a failure is one return statement.
PRINTF(2) bool show_error(sandbox *box, const char *format, ...);

void clear_message(sandbox *box);

// Call it on each frame. It clears a message that has been shown for long enough.
void expire_message(sandbox *box);

// Zeroed memory, or NULL after showing an error.
void *allocate(sandbox *box, size_t count, size_t size);
