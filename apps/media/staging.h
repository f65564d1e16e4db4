// Output files are written under temporary names beside their targets, and take their real names
// only when all are complete. So a failed run leaves what was there, and nothing else.
#pragma once

#include <ashfall/base.h>

#include <stdio.h>

typedef struct staged_file {
    struct staged_file *next;
    char *target; ///< Where the name leads, through any link.
    char temporary[];
} staged_file;

/// Start with a zeroed one.
typedef struct staging {
    staged_file *newest;
} staging;

/// Opens an empty file that will become `path`, or returns NULL.
FILE *staging_open(staging *files, const char *path, ash_error *error);

/// Closes a file from staging_open, and returns whether all is well: `written`, and no write
/// failed. If not `written`, the error stays as it is.
bool staging_close(FILE *file, const char *path, bool written, ash_error *error);

/// Gives every file its real name if `keep`, and removes them otherwise. Returns whether it kept.
bool staging_end(staging *files, bool keep, ash_error *error);
