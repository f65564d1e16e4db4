// The program's output files. They are written under temporary names, and renamed when all are
// complete, by the library's base/replace.h. This adds error messages, and protects the inputs.
#pragma once

#include "../../src/base/replace.h"
#include "media/inputs.h"

/// Start with a zeroed one.
typedef struct staging {
    const input_files *inputs; ///< Files that must not be replaced, or NULL.
    ash_staging staged;
} staging;

/// The last part of a path.
const char *file_name_of(const char *path);

/// Opens an empty file that will become `path`, or returns NULL.
FILE *staging_open(staging *files, const char *path, ash_error *error);

/// Closes a file from staging_open. Returns true if `written` is, and no write failed. If `written`
/// is false, the error stays as it is.
bool staging_close(FILE *file, const char *path, bool written, ash_error *error);

/// Gives every file its real name if `keep`, and removes them otherwise. Returns whether it kept.
bool staging_end(staging *files, bool keep, ash_error *error);
