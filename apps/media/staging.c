#include "media/staging.h"

#include "media/fail.h"

#include <string.h>
#include <unistd.h>

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

FILE *staging_open(staging *files, const char *path, ash_error *error) {
    if (files->inputs && !inputs_check_output(files->inputs, path, error)) return NULL;
    const char *cause = NULL;
    FILE *file = ash_staging_open(&files->staged, path, &cause);
    if (!file) fail(error, ASH_ERROR_FILE, "cannot write %.800s: %s", path, cause);
    return file;
}

bool staging_close(FILE *file, const char *path, bool written, ash_error *error) {
    // Waiting for the disk is worth it only where a power cut could cost an older file.
    const bool closed = ash_staging_close(file, written && access(path, F_OK) == 0);
    return written && (closed || fail_to_write(error, path));
}

bool staging_end(staging *files, bool keep, ash_error *error) {
    if (keep && !ash_staging_commit(&files->staged))
        keep = fail_to_write(error, files->staged.newest->target);
    ash_staging_free(&files->staged);
    return keep;
}
