// A scene file, loaded, started, stepped and painted.
#include "base/file.h"
#include "fuzz.h"

// Whatever path a scene names, it gets one of two files, and never any other on this machine.
static const void *read_sample(const char *path, size_t *size, void *context) {
    static ash_bytes files[2];
    const bool image = strstr(path, ".png");
    if (!files[image].count)
        ash_read_file(NULL, image ? FOLDER "/level.png" : FOLDER "/materials.yaml", &files[image],
                      NULL);
    *size = files[image].count;
    return image || strstr(path, ".yaml") ? files[image].items : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const ash_scene_def def = {builtin_materials(), modest_allocator(), {read_sample, NULL}};
    ash_error error = {0};
    ash_scene *const scene =
        ash_scene_load_text((const char *)data, size, NULL, NULL, &def, &error);
    ash_world *const world = scene ? ash_scene_start(scene, NULL, &error) : NULL;
    ash_scene_destroy(scene);
    if (world) {
        play_out(world, 16, size % 4 == 0);
    } else {
        require_explained(&error);
    }
    return 0;
}
