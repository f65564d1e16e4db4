// Reading the PNG file that a key names.
//
// A pixel's color must come out as the number that the artist picked. libpng's simplified interface
// would correct it for the file's gamma, so this uses the full one, which skips those chunks and
// also needs memory for only one row.
#pragma once

#include "ashfall/materials.h"
#include "base/yaml.h"

// Each function returns false once it has set the error.
typedef struct ash_picture_sink {
    bool (*begin)(void *context, int64_t width, int64_t height);
    // Every `step`th pixel of row `y`, from `first` on.
    bool (*row)(void *context, const ash_color *pixels, int y, int first, int step);
    void *context;
} ash_picture_sink;

typedef bool ash_picture_reader(const ash_yaml *yaml, const char *key, const ash_node *path,
                                ash_picture_sink sink);
ash_picture_reader ash_read_picture;
