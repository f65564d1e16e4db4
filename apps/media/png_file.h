// Writing a PNG a row at a time, so that an enlarged picture is never whole in memory.
#pragma once

#include "media/staging.h"

typedef struct png_rows {
    int width, height; ///< Before scaling.
    int scale;
    bool has_alpha;
    /// Returns row `y`, or NULL on failure. Rows are asked for in order, each once.
    const uint32_t *(*row)(void *context, int y, ash_error *error);
    void *context;
} png_rows;

bool write_png(staging *files, const char *path, const png_rows *rows, ash_error *error);

/// The same for a file from staging_open. Any thread may call it.
bool write_png_and_close(FILE *file, const char *path, const png_rows *rows, ash_error *error);
