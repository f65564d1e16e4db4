#include "desktop/file_io.h"

#include "media/staging.h"
#include "sandbox/sandbox.h"

#include <SDL.h>
#include <errno.h>
#include <sys/stat.h>

void *read_file(const char *path, size_t *size) {
    struct stat about;
    if (stat(path, &about) != 0) return NULL;
    // A pipe or a device might never end.
    errno = S_ISDIR(about.st_mode)                     ? EISDIR
            : !S_ISREG(about.st_mode)                  ? EINVAL
            : about.st_size > sandbox_size_limit(path) ? EFBIG
                                                       : 0;
    return errno ? NULL : SDL_LoadFile(path, size);
}

bool write_file(const char *path, const void *bytes, size_t size, ash_error *error) {
    staging files = {0};
    FILE *file = staging_open(&files, path, error);
    if (file) fwrite(bytes, 1, size, file);
    return staging_end(&files, file && staging_close(file, path, true, error), error);
}
