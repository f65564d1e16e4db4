// Replacing files atomically. Each is written under a temporary name beside its target, and all are
// renamed when all are complete. So a failure or a crash leaves the old files whole.
//
// A process that is killed cannot clean up. So a writer holds a lock file in each folder that it
// uses, and the next writer in that folder removes the temporary files whose lock is free.
//
// The exporters in apps/media use this too, so it includes nothing else of the library.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct ash_staged_file {
    struct ash_staged_file *next;
    const char *target; // The real name, with symbolic links resolved.
    char temporary[];
} ash_staged_file;

// Files that are to be replaced together. Start with a zeroed one.
typedef struct ash_staging {
    ash_staged_file *newest;
    unsigned count;
    struct ash_folder_lock *locks;
} ash_staging;

// Opens an empty file that will replace `path`. On failure, returns NULL and sets `cause`.
FILE *ash_staging_open(ash_staging *files, const char *path, const char **cause);

// Opens an ordinary file to read and change it. NULL if another writer has it open like this.
FILE *ash_open_in_place(const char *path);

// Writes out a file's buffer; with `sync`, to the disk. False, with errno set, if a write failed.
bool ash_flush_file(FILE *file, bool sync);

// Closes a file; with `sync`, once it is on the disk. False, with errno set, if a write
// failed.
bool ash_staging_close(FILE *file, bool sync);

// Gives every file its real name. On failure errno is set, and `newest` is the file at fault.
bool ash_staging_commit(ash_staging *files);

// Removes the files that were not committed, and releases the locks. Call it in every case.
void ash_staging_free(ash_staging *files);
