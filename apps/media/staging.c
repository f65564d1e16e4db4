#include "media/staging.h"

#include "media/fail.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char TEMPORARY_NAME[] = ".ashfall-XXXXXX";

// A file that is replaced keeps its permissions, and a new one gets the usual ones.
static bool choose_mode(const char *path, mode_t *mode, ash_error *error) {
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT) return fail_to_write(error, path);
        const mode_t mask = umask(0);
        umask(mask);
        *mode = 0666 & ~mask;
        return true;
    }
    if (!S_ISREG(old.st_mode))
        return fail(error, ASH_ERROR_FILE, "cannot write %s: it is %s", path,
                    S_ISDIR(old.st_mode) ? "a folder" : "not an ordinary file");
    *mode = old.st_mode & 0777;
    return access(path, W_OK) == 0 || fail_to_write(error, path);
}

static staged_file *name_file(const char *path) {
    char *target = realpath(path, NULL);
    if (!target) target = strdup(path);
    if (!target) return NULL;
    const char *slash = strrchr(target, '/');
    const size_t folder_length = slash ? (size_t)(slash + 1 - target) : 0;
    staged_file *file = malloc(sizeof *file + folder_length + sizeof TEMPORARY_NAME);
    if (!file) {
        free(target);
        return NULL;
    }
    file->target = target;
    memcpy(file->temporary, target, folder_length);
    memcpy(file->temporary + folder_length, TEMPORARY_NAME, sizeof TEMPORARY_NAME);
    return file;
}

static void forget(staged_file *file) {
    if (file) free(file->target);
    free(file);
}

FILE *staging_open(staging *files, const char *path, ash_error *error) {
    mode_t mode = 0;
    if (!choose_mode(path, &mode, error)) return NULL;
    staged_file *file = name_file(path);
    const int descriptor = file ? mkstemp(file->temporary) : -1;
    if (descriptor < 0) {
        fail_to_write(error, path);
        forget(file);
        return NULL;
    }
    file->next = files->newest;
    files->newest = file;
    fchmod(descriptor, mode); // Some file systems have no modes.
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        fail_to_write(error, path);
        close(descriptor);
    }
    return stream;
}

bool staging_close(FILE *file, const char *path, bool written, ash_error *error) {
    if (written) {
        // Waiting for the disk is worth it where a power cut could cost an older file.
        const bool replaces = access(path, F_OK) == 0;
        if (fflush(file) != 0 || ferror(file) || (replaces && fsync(fileno(file)) != 0))
            written = fail_to_write(error, path);
    }
    if (fclose(file) != 0 && written) return fail_to_write(error, path);
    return written;
}

bool staging_end(staging *files, bool keep, ash_error *error) {
    while (files->newest) {
        staged_file *file = files->newest;
        files->newest = file->next;
        if (keep && rename(file->temporary, file->target) != 0)
            keep = fail_to_write(error, file->target);
        if (!keep) unlink(file->temporary);
        forget(file);
    }
    return keep;
}
