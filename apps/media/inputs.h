// The files that a run has read, so that no output replaces one. A file is known by its device and
// inode, which are the same by any path, symbolic link or hard link.
#pragma once

#include <ashfall/base.h>

#include <sys/types.h>

typedef struct input_file {
    struct input_file *next;
    dev_t device;
    ino_t inode;
    char path[]; ///< As it was read.
} input_file;

/// Start with a zeroed one.
typedef struct input_files {
    input_file *newest;
    bool out_of_memory; ///< A file is missing from the list, so no existing file may be replaced.
} input_files;

void inputs_add(input_files *inputs, const char *path);

/// Fails if writing `path` would replace one of the inputs.
bool inputs_check_output(const input_files *inputs, const char *path, ash_error *error);

void inputs_free(input_files *inputs);
