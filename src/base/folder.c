#include "base/folder.h"

#include "base/schema.h"
#include "base/text.h"

#include <string.h>

#ifdef _WIN32
static const char SEPARATORS[] = "/\\:";
#else
static const char SEPARATORS[] = "/";
#endif

static bool is_separator(char c) {
    return c && strchr(SEPARATORS, c);
}

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(':'));
}

ash_status ash_fetch_file(const ash_allocator *allocator, const ash_folder *from, const char *path,
                          ash_bytes *bytes, ash_error *error) {
    if (from->listener.on_read) from->listener.on_read(path, from->listener.context);
    const ash_file_reader *files = &from->files;
    if (!files->read) return ash_read_file(allocator, path, bytes, error);
    size_t size = 0;
    const void *found = files->read(path, &size, files->context);
    if (!found) return ash_fail(error, ASH_ERROR_FILE, "cannot read \"%s\": no such file", path);
    if (ash_check_file_size(path, found, size, error)) return ASH_ERROR_LIMIT;
    *bytes = (ash_bytes){ash_allocate(allocator, size, 1), size, size};
    if (!bytes->items) return ash_fail_memory(error);
    memcpy(bytes->items, found, size);
    return ASH_OK;
}

// Adds a file to the total size of those named. A save does not count: it has its own limit, and a
// scene names at most one.
static bool count_named(const ash_yaml *yaml, const ash_node *node, const ash_bytes *bytes) {
    if (!ash_is_save(bytes->items, bytes->count)) *yaml->folder->named_bytes += bytes->count;
    return *yaml->folder->named_bytes <= (size_t)ASH_MAX_NAMED_MIB << 20 ||
           ash_yaml_fail_limit(yaml, node->line,
                               "with %s, the files that are named pass the limit of %d MiB",
                               ash_quote(node->text).text, ASH_MAX_NAMED_MIB);
}

bool ash_open_named(const ash_yaml *yaml, const char *key, const ash_node *node,
                    ash_named_file *file) {
    const ash_folder *folder = yaml->folder;
    if (!node->text[0]) return ash_fail_value(yaml, key, node, "the path of a file");
    if (!folder) return yaml_fail_no_folder(yaml, key, node);
    size_t length = is_absolute(node->text) ? 0 : folder->length;
    file->path = ash_allocate(yaml->allocator, length + (size_t)node->count + 2, 1);
    if (!file->path) return yaml_fail_memory(yaml);
    memcpy(file->path, folder->path, length);
    if (length && !is_separator(file->path[length - 1])) file->path[length++] = '/';
    memcpy(file->path + length, node->text, (size_t)node->count);

    ash_error cause;
    if (!ash_fetch_file(yaml->allocator, folder, file->path, &file->bytes, &cause))
        return count_named(yaml, node, &file->bytes);
    ash_fail_at(yaml->error, cause.status, yaml->name, node->line, "%s", cause.message);
    return false;
}

void ash_close_named(const ash_yaml *yaml, ash_named_file *file) {
    ash_release(yaml->allocator, file->path);
    ash_release(yaml->allocator, file->bytes.items);
}

ash_folder ash_folder_of(const char *path, ash_folder from) {
    size_t length = strlen(path);
    while (length > 0 && !is_separator(path[length - 1])) length--;
    from.path = path;
    from.length = length;
    return from;
}
