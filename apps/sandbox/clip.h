// The last seconds of the stage's picture, for a shell to encode.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

enum { CLIP_FRAMES = 5 * SANDBOX_CLIP_FPS };

typedef struct clip_frame {
    uint32_t *pixels;
    size_t capacity; // Pixels.
    area size;
} clip_frame;

typedef struct clip {
    clip_frame frames[CLIP_FRAMES]; // A ring.
    int next, count;
    double due;          // The time of the next frame.
    const void *subject; // The document or fire that the frames show. It is only compared.
} clip;

// Call it on each frame, after painting.
void record_clip(sandbox *box);
void free_clip(sandbox *box);
