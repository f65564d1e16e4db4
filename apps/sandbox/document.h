// A document is what the player thinks of as one world: one item of "My worlds". It outlasts a
// change of materials, and a clear or a restart begins a new one, so the old one stays as it was.
#pragma once

#include "sandbox/camera.h"
#include "sandbox/sandbox.h"

// How a world is being shown, which comes back with it.
typedef struct view_settings {
    camera_pose pose;
    double speed;
    bool paused, thermal, overlay, flow_view;
} view_settings;

typedef struct document {
    int references;
    int number;               // Within this session; 0 until it is first autosaved.
    char id[SANDBOX_ID_SIZE]; // Of its newest autosave, or "".
    bool is_copy;             // That autosave is another running session's, and must stay.
    bool changed;             // By the player, so it is to be autosaved.
    bool unsaved;             // It differs from its newest autosave.
    view_settings view;
} document;

document *document_retain(document *d);
void document_release(document *d); // Accepts NULL.
