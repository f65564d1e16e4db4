#include "media/staging.h"

#include "media/fail.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// A temporary file is named after its lock file, with a dot and a number added.
#define LOCK_PREFIX ".ashfall-unfinished-"
static const char LOCK_NAME[] = LOCK_PREFIX "XXXXXX";

// A lock file that nobody holds, or none at all, means that the writer is dead.
static void remove_if_abandoned(int folder, const char *name) {
    char lock_name[sizeof LOCK_NAME] = "";
    memcpy(lock_name, name, strnlen(name, sizeof lock_name - 1));
    const int lock = openat(folder, lock_name, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (lock < 0 ? errno == ENOENT : flock(lock, LOCK_EX | LOCK_NB) == 0) unlinkat(folder, name, 0);
    if (lock >= 0) close(lock);
}

static void remove_abandoned_files(const char *path) {
    DIR *folder = opendir(*path ? path : ".");
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!strncmp(entry->d_name, LOCK_PREFIX, strlen(LOCK_PREFIX)))
            remove_if_abandoned(dirfd(folder), entry->d_name);
    closedir(folder);
}

// Another program may remove the new file before it is locked, and then it takes another.
static bool create_lock(staging_lock *lock) {
    for (;;) {
        memcpy(lock->path + lock->folder_length, LOCK_NAME, sizeof LOCK_NAME);
        lock->descriptor = mkstemp(lock->path);
        if (lock->descriptor < 0) return false;
        fcntl(lock->descriptor, F_SETFD, FD_CLOEXEC);
        flock(lock->descriptor, LOCK_EX); // Where there are no locks, nothing gets removed either.
        if (access(lock->path, F_OK) == 0 || errno != ENOENT) return true;
        close(lock->descriptor);
    }
}

// The lock on the folder that `target` is in. NULL, with errno set, on failure.
static const staging_lock *lock_for(staging *files, const char *target) {
    const size_t length = (size_t)(file_name_of(target) - target);
    for (const staging_lock *held = files->locks; held; held = held->next)
        if (held->folder_length == length && !memcmp(held->path, target, length)) return held;
    staging_lock *lock = calloc(1, sizeof *lock + length + sizeof LOCK_NAME);
    if (!lock) return NULL;
    lock->next = files->locks;
    lock->folder_length = length;
    memcpy(lock->path, target, length);
    remove_abandoned_files(lock->path);
    if (create_lock(lock)) return files->locks = lock;
    free(lock);
    return NULL;
}

// Names a temporary file for `path`, and adds it to the list.
static bool add_file(staging *files, const char *path) {
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    const staging_lock *lock = lock_for(files, target);
    if (!lock) return false;
    const size_t target_size = strlen(target) + 1;
    const size_t temporary_size = strlen(lock->path) + sizeof ".4294967295";
    staged_file *file = malloc(sizeof *file + temporary_size + target_size);
    if (!file) return false;
    snprintf(file->temporary, temporary_size, "%s.%u", lock->path, files->count++);
    file->target = memcpy(file->temporary + temporary_size, target, target_size);
    file->next = files->newest;
    files->newest = file;
    return true;
}

// A file that is replaced keeps its permissions. `old` is NULL for a new one.
static FILE *create_file(const char *path, const struct stat *old) {
    const mode_t mode = old ? old->st_mode & 0777 : 0666;
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) return NULL;
    if (old) fchmod(descriptor, mode); // Some file systems have no modes.
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) close(descriptor);
    return stream;
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

FILE *staging_open(staging *files, const char *path, ash_error *error) {
    if (files->inputs && !inputs_check_output(files->inputs, path, error)) return NULL;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        fail(error, ASH_ERROR_FILE, "cannot write %s: it is %s", path,
             S_ISDIR(old.st_mode) ? "a folder" : "not an ordinary file");
        return NULL;
    }
    const bool allowed = exists ? access(path, W_OK) == 0 : errno == ENOENT;
    FILE *stream = allowed && add_file(files, path)
                       ? create_file(files->newest->temporary, exists ? &old : NULL)
                       : NULL;
    if (!stream) fail_to_write(error, path);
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
        free(file);
    }
    while (files->locks) {
        staging_lock *lock = files->locks;
        files->locks = lock->next;
        unlink(lock->path);
        close(lock->descriptor);
        free(lock);
    }
    return keep;
}
