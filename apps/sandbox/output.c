#include "sandbox/output.h"

#include "sandbox/message.h"
#include "sandbox/state.h"

#include <stdlib.h>

void free_output(sandbox *box) {
    ash_buffer_free(&box->output.file);
    free(box->output.pixels);
    free(box->output.text);
    box->output = (output){0};
}

uint8_t *make_output_picture(sandbox *box, int width, int height) {
    free_output(box);
    uint8_t *pixels = allocate(box, (size_t)width * (size_t)height, 4);
    if (pixels)
        box->output = (output){.pixels = pixels,
                               .width = width,
                               .height = height,
                               .size = (size_t)4 * (size_t)width * (size_t)height};
    return pixels;
}
