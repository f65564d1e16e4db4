// Adding a material file from disk. It is apart from table.c so that only a program that calls it
// links the PNG reader, which textures need.
#include "base/file.h"
#include "materials/files.h"
#include "materials/table.h"

ash_status ash_materials_add_file(ash_materials *materials, const char *path, ash_error *error) {
    if (!materials || !path)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the material table or its path is NULL");
    ash_bytes bytes = {0};
    ash_status status = ash_read_file(&materials->allocator, path, &bytes, error);
    const ash_folder from = {.named_bytes = &(size_t){0}, .read_picture = ash_read_picture};
    const ash_folder folder = ash_folder_of(path, from);
    if (!status)
        status =
            ash_materials_add_in_folder(materials, bytes.items, bytes.count, path, &folder, error);
    ash_release(&materials->allocator, bytes.items);
    return status;
}
