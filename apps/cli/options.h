// Options are rows of one table, which both the parser and the help read. To add one, add a field
// here and a row in options.c.
#pragma once

#include <ashfall/paint.h>

#include <stdio.h>

/// Which commands take an option.
typedef enum command_set {
    FOR_RUN = 1 << 0,
    FOR_RENDER = 1 << 1,
    FOR_PLAY = 1 << 2,
    FOR_FIRE = 1 << 3,
    FOR_MATERIALS = 1 << 4,
    FOR_SCENES = 1 << 5,
} command_set;

typedef struct count_option {
    bool given;
    uint64_t value;
} count_option;

typedef struct real_option {
    bool given;
    double value;
} real_option;

typedef struct area_option {
    bool given;
    int x, y, width, height;
} area_option;

/// The parsed command line. An option that was not given is zero.
typedef struct options {
    const char *operand;
    bool help;

    count_option ticks, seed, threads;
    ash_simd simd;
    bool json, cells, temperatures, yaml, markdown;

    const char *output, *save, *follow;
    count_option scale, fps;
    bool transparent, no_glow, thermal, terminal, window;
    area_option view;
    ash_layer layer;
    int colors;

    area_option size;
    count_option frames, source_off;
    real_option height, wind;
    const char *palette, *text, *font, *mask;
    bool sort_palette, loop, classic, matrix;
} options;

/// Reads a command's arguments; the first is the command's name.
bool parse_options(int count, char **arguments, command_set command, options *given,
                   ash_error *error);

void print_options(command_set command);

static inline int64_t count_or(count_option option, int64_t otherwise) {
    return option.given ? (int64_t)option.value : otherwise;
}

/// Fails with "unknown KIND 'WORD'", and the nearest of `names` if one is near, or else `hint`.
bool fail_unknown(ash_error *error, ash_status status, const char *kind, const char *word,
                  const char *const *names, int count, const char *hint);
