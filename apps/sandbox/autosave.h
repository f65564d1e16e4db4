// Autosaves: when they are due, and the queue in which they wait for the shell to store them.
//
// During play a snapshot is saved a little on each frame, since a browser has no thread to spare. A
// world that is paused or left is saved at once. Either stays in the queue until the shell reports
// success.
#pragma once

#include "sandbox/sandbox.h"

#include <ashfall/saves.h>

typedef struct autosaver {
    char session[41];
    int documents, revisions;         // How many have been numbered.
    struct pending_autosave *pending; // The oldest first.
    struct pending_autosave *draft;   // The one that is being written, or NULL.
    ash_save_writer *writer;          // For the present world, or NULL.
    double last, edited;              // The times of the last autosave and the last change.
    double took_ms;                   // How long the last autosave took.
    double retry_at;                  // INFINITY unless one has failed.
    bool failing;                     // The last one failed, and the player has been told.
} autosaver;

// The player has changed the world, so it belongs in "My worlds".
void mark_edited(sandbox *box);

// For what is worth saving in a world of the player's, but does not make a built-in scene theirs:
// pausing, stepping, steering and moving the camera.
void mark_played(sandbox *box);

// These copy the camera, the pause and the speed into the present document, and back out of it.
void capture_view(sandbox *box);
void restore_view(sandbox *box);

// Queues an autosave if the world has unsaved changes. Call it before leaving a document.
void autosave_now(sandbox *box);

// Call it when the stage gets another world.
void reset_autosave_writer(sandbox *box);

void autosave_if_due(sandbox *box);       // Call it on each frame.
double autosave_time(const sandbox *box); // When the next is due; INFINITY for never.
int autosaves_waiting(const sandbox *box);

// Makes the oldest autosave that waits the output, and returns its bytes; or NULL.
const uint8_t *export_autosave(sandbox *box);
void free_autosaves(sandbox *box);
