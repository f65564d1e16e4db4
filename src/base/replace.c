// Replacing a file in one step, so that a crash leaves either the old one or the new.
#define _XOPEN_SOURCE 700 // For realpath and fsync.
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
#else
#include <unistd.h>
#define O_BINARY 0
#endif

// Both follow a link, so that it is the file that is replaced, and give a file's permissions to the
// one that replaces it, where the system has such things.
#if defined(_WIN32) || defined(__wasi__)
#define realpath(path, resolved) ((void)(resolved), NULL)
#define fchmod(descriptor, mode) (void)0
#endif

static bool move_over(const char *from, const char *to) {
#ifdef _WIN32
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
#else
    return rename(from, to) == 0;
#endif
}

// Names that a crash has left behind, or that another writer is using, are passed over.
static int open_temporary(const char *target, char name[PATH_MAX]) {
    for (int number = 0; number < 1000; number++) {
        errno = ENAMETOOLONG;
        if (snprintf(name, PATH_MAX, "%s.%d.tmp", target, number) >= PATH_MAX) break;
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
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
    char resolved[PATH_MAX], temporary[PATH_MAX];
    const char *const target = realpath(path, resolved) ? resolved : path;
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fail_to_write(path, "it is not an ordinary file", error);
    const int descriptor =
        exists && access(target, W_OK) != 0 ? -1 : open_temporary(target, temporary);
    if (descriptor < 0) return fail_to_write(path, strerror(errno), error);
    if (exists) fchmod(descriptor, old.st_mode & 0777);
    if (write_and_close(descriptor, bytes, size) && move_over(temporary, target)) return ASH_OK;
    fail_to_write(path, strerror(errno), error);
    remove(temporary);
    return ASH_ERROR_FILE;
}
