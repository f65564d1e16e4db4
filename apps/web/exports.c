#include "exports.h"

#include <string.h>

static const void *read_held(const char *path, size_t *size, void *context) {
    while (strncmp(path, "./", 2) == 0) path += 2;
    for (const ash_held_file *file = context; file->path; file++) {
        if (strcmp(file->path, path) != 0) continue;
        *size = file->size;
        return file->bytes;
    }
    return NULL;
}

ash_file_reader ash_held_file_reader(ash_held_file *files) {
    return (ash_file_reader){read_held, files};
}
