#include "base/file.h"

#include "base/error.h"
#include "base/win32.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static ash_status fail_to_read(const char *path, ash_error *error) {
    return ash_fail(error, ASH_ERROR_FILE, "cannot read \"%s\": %s", path, strerror(errno));
}

bool ash_is_save(const void *bytes, size_t size) {
    return size && memcmp(bytes, ASH_SAVE_MAGIC, size < 4 ? size : 4) == 0;
}

ash_status ash_check_file_size(const char *path, const void *bytes, size_t size, ash_error *error) {
    if (size <= ASH_MAX_FILE_SIZE) return ASH_OK;
    const int limit = ash_is_save(bytes, size) ? ASH_MAX_SAVE_MIB : ASH_MAX_FILE_MIB;
    if (size <= (size_t)limit << 20) return ASH_OK;
    return ash_fail(error, ASH_ERROR_LIMIT, "\"%s\" is larger than the limit of %d MiB", path,
                    limit);
}

static ash_status read_all(const ash_allocator *allocator, FILE *file, const char *path,
                           ash_bytes *bytes, ash_error *error) {
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0; bytes->count += size) {
        if (ash_check_file_size(path, bytes->items, bytes->count + size, error))
            return ASH_ERROR_LIMIT;
        if (!ASH_RESERVE(allocator, bytes, size)) return ash_fail_memory(error);
        memcpy(bytes->items + bytes->count, block, size);
    }
    return ferror(file) ? fail_to_read(path, error) : ASH_OK;
}

ash_status ash_read_file(const ash_allocator *allocator, const char *path, ash_bytes *bytes,
                         ash_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) return fail_to_read(path, error);
    const ash_status status = read_all(allocator, file, path, bytes, error);
    fclose(file);
    return status;
}
