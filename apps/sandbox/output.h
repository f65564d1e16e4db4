// The last file or picture that was handed to the shell. It lives until the next one is made.
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/text.h"

#include <ashfall/ashfall.h>

typedef struct output {
    ash_buffer file;
    uint8_t *pixels;
    char *text; // A link.
    int width, height;
    size_t size;
    char name[TITLE_SIZE + 32];
    char id[SANDBOX_ID_SIZE], replaces[SANDBOX_ID_SIZE]; // These and `summary` are for an autosave.
    const uint8_t *summary;
} output;

void free_output(sandbox *box);

// Makes the output a black picture, and returns its RGBA pixels; or NULL after showing an error.
uint8_t *make_output_picture(sandbox *box, int width, int height);
