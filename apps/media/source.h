// A source of frames: a sand scene or a fire. Every output reads from this interface alone.
//
// A source paints one pixel a cell, and outputs enlarge that as late as they can, so that color
// matching and pipes work on the small picture.
#pragma once

#include "media/inputs.h"

/// Keys that are not characters. The others are their ASCII codes.
enum { KEY_UP = 0x100, KEY_DOWN, KEY_RIGHT, KEY_LEFT };

/// A pixel is four bytes in the order R, G, B, A, with straight alpha. Rows have no gaps.
typedef struct picture {
    uint32_t *pixels;
    int width, height;
} picture;

/// Each kind of source has this as the first member of its own struct.
typedef struct frame_source frame_source;
struct frame_source {
    const input_files *inputs; ///< The files that it was made from, or NULL.
    int width, height;         ///< The size of its frames.
    bool transparent;          ///< Its frames have no background.
    char caption[160];         ///< For a live view: the keys, and what they have set.

    bool (*step)(frame_source *source, ash_error *error);
    bool (*paint)(frame_source *source, uint32_t *pixels, ash_error *error);

    /// Paints `count` rows of the frame, from `top` on. NULL if it paints only whole frames.
    bool (*paint_rows)(frame_source *source, int top, int count, uint32_t *pixels,
                       ash_error *error);

    /// Goes back to the start. The same frames follow again.
    bool (*rewind)(frame_source *source, ash_error *error);

    /// Tells it how many pixels a live view has. It may change its size, as it may on a key.
    bool (*fit)(frame_source *source, int width, int height, ash_error *error);
    bool (*press)(frame_source *source, int key, ash_error *error);
};

/// How a source's steps are spread over frames.
typedef struct timeline {
    int64_t steps; ///< The total.
    int steps_per_second;
    int fps;
} timeline;

/// There is always one frame, and the last one follows the last step.
static inline int64_t timeline_frames(timeline time) {
    const int64_t frames =
        (time.steps * time.fps + time.steps_per_second - 1) / time.steps_per_second;
    return frames ? frames : 1;
}

/// How many steps have run when this many frames are done.
static inline int64_t timeline_steps_after(timeline time, int64_t frames) {
    const int64_t steps = frames * time.steps_per_second / time.fps;
    return steps < time.steps ? steps : time.steps;
}
