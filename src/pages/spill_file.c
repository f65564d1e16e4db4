#define _XOPEN_SOURCE 700 // For mkstemp, pread and pwrite.
#define _FILE_OFFSET_BITS 64
#include "pages/spill_file.h"

#include "base/win32.h"
#include "pages/page.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>

_Static_assert(sizeof(ash_page_packer) / SPILL_UNIT + 1 < SPILL_SLOT_SIZES, "any page has a slot");

// Each system has a way to make the file, and to read or write at a place from any thread.
#ifdef _WIN32
static FILE *create(const char *folder) {
    wide_path place = widen(folder);
    wchar_t path[MAX_PATH];
    errno = EACCES;
    if (!*folder && !GetTempPathW(PATH_MAX, place.text)) return NULL;
    return GetTempFileNameW(place.text, L"ash", 0, path) ? _wfopen(path, L"w+bD") : NULL;
}

static int64_t transfer(FILE *stream, bool writes, void *bytes, size_t size, uint64_t offset) {
    const HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count;
    if (writes ? WriteFile(handle, bytes, (DWORD)size, &count, &place)
               : ReadFile(handle, bytes, (DWORD)size, &count, &place))
        return count;
    errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EIO;
    return -1;
}
#elif defined(__wasi__)
// A browser has no files, so its pages stay in memory.
static FILE *create(const char *folder) {
    (void)folder;
    errno = ENOTSUP;
    return NULL;
}

#define transfer(stream, writes, bytes, size, offset) ((void)(bytes), (void)(offset), -1)
#else
#include <unistd.h>

static FILE *create(const char *folder) {
    char path[PATH_MAX];
    if (!*folder) return tmpfile();
    snprintf(path, sizeof path, "%s/.ashfall-pages-XXXXXX", folder);
    const int descriptor = mkstemp(path);
    if (descriptor < 0) return NULL;
    unlink(path);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    FILE *const stream = fdopen(descriptor, "w+b");
    if (!stream) close(descriptor);
    return stream;
}

static int64_t transfer(FILE *stream, bool writes, void *bytes, size_t size, uint64_t offset) {
    return writes ? pwrite(fileno(stream), bytes, size, (off_t)offset)
                  : pread(fileno(stream), bytes, size, (off_t)offset);
}
#endif

static size_t units_for(size_t size) {
    return (size + SPILL_UNIT - 1) / SPILL_UNIT;
}

// A key is 1 more than its slot's offset.
static uint64_t store(const void *bytes, size_t size, void *context) {
    ash_spill_file *const file = context;
    const size_t units = units_for(size), free_count = file->free_keys[units].count;
    const uint64_t key = free_count ? file->free_keys[units].items[free_count - 1] : file->size + 1;
    if (!file->stream) file->stream = create(file->folder);
    const int64_t written =
        file->stream ? transfer(file->stream, true, (void *)bytes, size, key - 1) : -1;
    if (written != (int64_t)size) {
        file->failure = written < 0 ? errno : ENOSPC;
        return 0;
    }
    if (free_count) {
        file->free_keys[units].count--;
    } else {
        file->size += units * SPILL_UNIT;
    }
    return key;
}

static bool fetch(uint64_t key, void *bytes, size_t size, void *context) {
    const ash_spill_file *file = context;
    return file->stream && transfer(file->stream, false, bytes, size, key - 1) == (int64_t)size;
}

// Without memory for the list, the slot is left unused.
static void discard(uint64_t key, size_t size, void *context) {
    ash_spill_file *const file = context;
    const size_t units = units_for(size);
    if (ASH_RESERVE(file->allocator, &file->free_keys[units], 1))
        file->free_keys[units].items[file->free_keys[units].count++] = key;
}

ash_page_storage ash_spill_file_storage(ash_spill_file *file) {
    return (ash_page_storage){store, fetch, discard, file};
}

void ash_spill_file_close(ash_spill_file *file) {
    if (file->stream) fclose(file->stream);
    for (int i = 0; i < SPILL_SLOT_SIZES; i++)
        ash_release(file->allocator, file->free_keys[i].items);
}
