// Replacing a file in one step, so that a crash leaves either the old one or the new.
//
// A writer locks its temporary file until that has its real name. So one that is not locked was
// left by a crash, and the next writer in that folder removes it.
#define _XOPEN_SOURCE 700 // For realpath and fsync.
#define _DARWIN_C_SOURCE  // For flock.
#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define fsync _commit
#define O_CLOEXEC O_NOINHERIT
#define SEPARATORS "/\\:"
#else
#include <unistd.h>
#define O_BINARY 0
#define SEPARATORS "/"
#endif

enum { MOST_TEMPORARIES = 1000 };

typedef struct temporary {
    char name[PATH_MAX];
    int lock; // A second descriptor, which outlives the writing; -1 if there is none.
} temporary;

// Both follow a link, so that it is the file that is replaced, and give a file's permissions to the
// one that replaces it, where the system has such things.
#if defined(_WIN32) || defined(__wasi__)
#define realpath(path, resolved) ((void)(resolved), NULL)
#define fchmod(descriptor, mode) (void)0

// Nor have they such locks, so there nothing is known to be abandoned.
static bool remove_if_abandoned(const char *name) {
    (void)name;
    return false;
}

static bool claim(temporary *file, int descriptor) {
    (void)file, (void)descriptor;
    return true;
}
#else
#include <sys/file.h>

static bool is_named(int descriptor, const char *name) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(name, &named) == 0 && S_ISREG(named.st_mode) &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

// Returns whether there was such a file, abandoned or not.
static bool remove_if_abandoned(const char *name) {
    const int descriptor = open(name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return access(name, F_OK) == 0;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_named(descriptor, name)) unlink(name);
    close(descriptor);
    return true;
}

// False if another writer took the new file for abandoned before it was locked. On a file system
// without locks, none does.
static bool claim(temporary *file, int descriptor) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) return errno != EWOULDBLOCK;
    if (!is_named(descriptor, file->name)) return false;
    file->lock = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (file->lock < 0) unlink(file->name);
    return file->lock >= 0;
}
#endif

static bool move_over(const char *from, const char *to) {
#ifdef _WIN32
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
#else
    return rename(from, to) == 0;
#endif
}

static int folder_length(const char *path) {
    int length = (int)strlen(path);
    while (length > 0 && !strchr(SEPARATORS, path[length - 1])) length--;
    return length;
}

static bool name_temporary(char name[PATH_MAX], const char *target, int number) {
    errno = ENAMETOOLONG;
    return snprintf(name, PATH_MAX, "%.*s.ashfall-saving-%d", folder_length(target), target,
                    number) < PATH_MAX;
}

// Writers take the lowest free number, so there is no need to read a folder that may be large.
static void remove_abandoned_files(const char *target) {
    char name[PATH_MAX];
    for (int number = 0, missing = 0; missing < 8 && name_temporary(name, target, number); number++)
        missing += !remove_if_abandoned(name);
}

static int open_temporary(const char *target, temporary *file) {
    remove_abandoned_files(target);
    for (int n = 0; n < MOST_TEMPORARIES && name_temporary(file->name, target, n); n++) {
        const int descriptor =
            open(file->name, O_WRONLY | O_CREAT | O_EXCL | O_BINARY | O_CLOEXEC, 0666);
        if (descriptor < 0 ? errno != EEXIST : claim(file, descriptor)) return descriptor;
        if (descriptor >= 0) close(descriptor);
    }
    return -1;
}

static bool write_and_close(int descriptor, const char *bytes, size_t size) {
    FILE *const file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        return false;
    }
    const bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(descriptor) == 0;
    return fclose(file) == 0 && written;
}

static ash_status fail_to_write(const char *path, const char *cause, ash_error *error) {
    return ash_fail(error, ASH_ERROR_FILE, "cannot write \"%s\": %s", path, cause);
}

ash_status ash_replace_file(const char *path, const char *bytes, size_t size, ash_error *error) {
    char resolved[PATH_MAX];
    const char *const target = realpath(path, resolved) ? resolved : path;
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fail_to_write(path, "it is not an ordinary file", error);
    temporary file = {.lock = -1};
    const int descriptor = exists && access(target, W_OK) != 0 ? -1 : open_temporary(target, &file);
    if (descriptor < 0) return fail_to_write(path, strerror(errno), error);
    if (exists) fchmod(descriptor, old.st_mode & 0777);
    ash_status status = ASH_OK;
    if (!write_and_close(descriptor, bytes, size) || !move_over(file.name, target)) {
        status = fail_to_write(path, strerror(errno), error);
        remove(file.name);
    }
    if (file.lock >= 0) close(file.lock);
    return status;
}
