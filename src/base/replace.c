#define _XOPEN_SOURCE 700 // For realpath, mkstemp and fsync.
#define _DARWIN_C_SOURCE  // For flock.
#include "base/replace.h"

#include "base/error.h"
#include "base/file.h"
#include "base/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define SEPARATORS "/\\:"
#else
#include <unistd.h>
#define O_BINARY 0
#define SEPARATORS "/"
#endif

// A temporary file is named after its lock file, with a dot and a number added.
#define LOCK_PREFIX ".ashfall-unfinished-"
#define LOCK_NAME LOCK_PREFIX "XXXXXX"

typedef struct ash_folder_lock {
    struct ash_folder_lock *next;
    int descriptor;
    size_t folder_length; // How much of `path` is the folder.
    char path[];
} folder_lock;

#if defined(_WIN32) || defined(__wasi__)
// These systems have no realpath, file modes or flock. So a lock file only reserves a name, and
// nothing is known to be abandoned.
#define realpath(path, resolved) ((void)(resolved), NULL)
#define fchmod(descriptor, mode) (void)0

static bool create_lock(folder_lock *lock) {
    for (unsigned number = 0; number < 1000; number++) {
        snprintf(lock->path + lock->folder_length, sizeof LOCK_NAME, LOCK_PREFIX "%06u", number);
        lock->descriptor = open(lock->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (lock->descriptor >= 0 || errno != EEXIST) break;
    }
    return lock->descriptor >= 0;
}

static int open_alone(const char *path) {
#ifdef _WIN32
    return _wsopen(widen(path).text, O_RDWR | O_BINARY | O_CLOEXEC, _SH_DENYWR);
#else
    return open(path, O_RDWR);
#endif
}
#else
#include <dirent.h>
#include <sys/file.h>

static int open_alone(const char *path) {
    const int descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
    close(descriptor);
    return -1;
}

// A file's writer is dead if its lock file is missing, or if nobody holds that.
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

// `lock->path` starts as the folder. Another writer may remove the new lock file before it is
// locked, and then this makes another.
static bool create_lock(folder_lock *lock) {
    remove_abandoned_files(lock->path);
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
#endif

// The lock on the folder that `target` is in. NULL, with errno set, on failure.
static const folder_lock *lock_for(ash_staging *files, const char *target) {
    size_t length = strlen(target);
    while (length > 0 && !strchr(SEPARATORS, target[length - 1])) length--;
    for (const folder_lock *held = files->locks; held; held = held->next)
        if (held->folder_length == length && !memcmp(held->path, target, length)) return held;
    folder_lock *lock = ash_allocate(NULL, 1, sizeof *lock + length + sizeof LOCK_NAME);
    if (!lock) return NULL;
    lock->next = files->locks;
    lock->folder_length = length;
    memcpy(lock->path, target, length);
    if (create_lock(lock)) return files->locks = lock;
    ash_release(NULL, lock);
    return NULL;
}

// Names a temporary file for `path`, and adds it to the list.
static bool add_file(ash_staging *files, const char *path) {
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    const folder_lock *lock = lock_for(files, target);
    if (!lock) return false;
    const size_t target_size = strlen(target) + 1;
    const size_t temporary_size = strlen(lock->path) + sizeof ".4294967295";
    ash_staged_file *file = ash_allocate(NULL, 1, sizeof *file + temporary_size + target_size);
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
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY | O_CLOEXEC, mode);
    if (descriptor < 0) return NULL;
    if (old) fchmod(descriptor, mode); // The umask may have cleared some bits.
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) close(descriptor);
    return stream;
}

FILE *ash_staging_open(ash_staging *files, const char *path, const char **cause) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        *cause = S_ISDIR(old.st_mode) ? "it is a folder" : "it is not an ordinary file";
        return NULL;
    }
    const bool allowed = exists ? access(path, W_OK) == 0 : errno == ENOENT;
    FILE *stream = allowed && add_file(files, path)
                       ? create_file(files->newest->temporary, exists ? &old : NULL)
                       : NULL;
    if (!stream) *cause = strerror(errno);
    return stream;
}

FILE *ash_open_in_place(const char *path) {
    struct stat old;
    if (stat(path, &old) != 0 || !S_ISREG(old.st_mode)) return NULL;
    const int descriptor = open_alone(path);
    FILE *const stream = descriptor < 0 ? NULL : fdopen(descriptor, "r+b");
    if (descriptor >= 0 && !stream) close(descriptor);
    return stream;
}

bool ash_flush_file(FILE *file, bool sync) {
    return fflush(file) == 0 && !ferror(file) && (!sync || fsync(fileno(file)) == 0);
}

bool ash_staging_close(FILE *file, bool sync) {
    const bool written = ash_flush_file(file, sync);
    return fclose(file) == 0 && written;
}

static bool rename_over(const char *from, const char *to) {
#ifdef _WIN32
    errno = EACCES;
    return MoveFileExW(widen(from).text, widen(to).text,
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
#else
    return rename(from, to) == 0;
#endif
}

static void drop_newest(ash_staging *files) {
    ash_staged_file *file = files->newest;
    files->newest = file->next;
    ash_release(NULL, file);
}

bool ash_staging_commit(ash_staging *files) {
    for (; files->newest; drop_newest(files))
        if (!rename_over(files->newest->temporary, files->newest->target)) return false;
    return true;
}

void ash_staging_free(ash_staging *files) {
    for (; files->newest; drop_newest(files)) remove(files->newest->temporary);
    while (files->locks) {
        folder_lock *lock = files->locks;
        files->locks = lock->next;
        close(lock->descriptor); // Windows cannot remove an open file.
        remove(lock->path);
        ash_release(NULL, lock);
    }
}

ash_status ash_replace_file(const char *path, const char *bytes, size_t size, ash_error *error) {
    ash_staging files = {0};
    const char *cause = NULL;
    FILE *const file = ash_staging_open(&files, path, &cause);
    if (file) {
        const bool written = fwrite(bytes, 1, size, file) == size;
        if (!ash_staging_close(file, true) || !written || !ash_staging_commit(&files))
            cause = strerror(errno);
    }
    ash_staging_free(&files);
    return cause ? ash_fail(error, ASH_ERROR_FILE, "cannot write \"%s\": %s", path, cause) : ASH_OK;
}
