// Opening the files that a scene or material file refers to, by paths relative to its folder.
#pragma once

#include "ashfall/scene.h"
#include "base/file.h"
#include "base/picture.h"
#include "base/yaml.h"

typedef struct ash_folder {
    const char *path; // Not ended by a zero.
    size_t length;
    ash_file_reader files;
    // The bytes of all files named so far, through every level: one file may be named many times.
    size_t *named_bytes;
    ash_file_listener listener;
    // Always ash_read_picture. Textures call it through here, so that libpng is linked only into
    // programs that make a folder.
    ash_picture_reader *read_picture;
} ash_folder;

enum { ASH_MAX_NAMED_MIB = 512 };

typedef struct ash_named_file {
    char *path;
    ash_bytes bytes;
} ash_named_file;

// The folder that a file is in. It points into `path`, and is otherwise as `from`.
ash_folder ash_folder_of(const char *path, ash_folder from);

// ash_read_file, through the host's reader if it has one.
ash_status ash_fetch_file(const ash_allocator *allocator, const ash_folder *from, const char *path,
                          ash_bytes *bytes, ash_error *error);

static inline bool yaml_fail_no_folder(const ash_yaml *yaml, const char *key,
                                       const ash_node *node) {
    return ash_yaml_fail(yaml, node->line,
                         "\"%s\" cannot name a file here, since this text is in no folder", key);
}

// Reads the file whose path is the value of `key`. `file` starts zeroed.
bool ash_open_named(const ash_yaml *yaml, const char *key, const ash_node *node,
                    ash_named_file *file);

// Call it after a failure too.
void ash_close_named(const ash_yaml *yaml, ash_named_file *file);
