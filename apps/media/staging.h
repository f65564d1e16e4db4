// Output files are written under temporary names beside their targets, and take their real names
// only when all are complete. So a failed run leaves what was there, and nothing else.
//
// A program that is killed cannot clean up. So a writer holds a lock file in each folder that it
// uses, and the next one to come there removes the temporary files whose lock is free.
#pragma once

#include "media/inputs.h"

#include <stdio.h>

typedef struct staged_file {
    struct staged_file *next;
    const char *target; ///< Where the name leads, through any link.
    char temporary[];
} staged_file;

typedef struct staging_lock {
    struct staging_lock *next;
    int descriptor;
    size_t folder_length; ///< Of the start of `path`.
    char path[];
} staging_lock;

/// Start with a zeroed one.
typedef struct staging {
    const input_files *inputs; ///< Files that must not be replaced, or NULL.
    staged_file *newest;
    unsigned count;
    staging_lock *locks;
} staging;

/// The last part of a path.
const char *file_name_of(const char *path);

/// Opens an empty file that will become `path`, or returns NULL.
FILE *staging_open(staging *files, const char *path, ash_error *error);

/// Closes a file from staging_open, and returns whether all is well: `written`, and no write
/// failed. If not `written`, the error stays as it is.
bool staging_close(FILE *file, const char *path, bool written, ash_error *error);

/// Gives every file its real name if `keep`, and removes them otherwise. Returns whether it kept.
bool staging_end(staging *files, bool keep, ash_error *error);
