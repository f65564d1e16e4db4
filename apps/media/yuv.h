// Frames as video encoders take them: BT.709, limited range, with color for each 2×2 block.
//
// ffmpeg could convert them itself, but that takes it longer, and RGBA is nearly three times as
// many bytes to push through a pipe. Cells are converted first and enlarged afterwards.
#pragma once

#include "media/source.h"

typedef struct yuv_frame {
    int width, height; ///< Even.
    bool has_alpha;
    uint8_t *bytes; ///< The planes Y, U, V and perhaps A.
    size_t size;
    uint8_t *samples; ///< Scratch for two rows of samples, before they are enlarged.
    picture rows;     ///< Scratch for two rows of enlarged pixels.
} yuv_frame;

/// Rounds the size up to even numbers. Free it afterwards, even if this fails.
bool yuv_init(yuv_frame *frame, int width, int height, bool has_alpha, ash_error *error);

void yuv_free(yuv_frame *frame);

/// Enlarges and converts a picture. At an odd size, its last row or column is repeated.
void yuv_convert(yuv_frame *frame, const picture *image, int scale);
