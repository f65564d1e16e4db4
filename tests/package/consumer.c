// Prints the hash of a built-in scene after 100 ticks on two threads. It is both C and C++.
#include <ashfall/ashfall.h>

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    ash_error error;
    ash_world *world = NULL;
    ash_scene *scene = ash_scene_load_builtin("showcase", NULL, &error);
    if (scene) {
        ash_world_def def = ash_scene_world_def(scene);
        def.threads = 2;
        world = ash_scene_start(scene, &def, &error);
        ash_scene_destroy(scene);
    }
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (int tick = 0; tick < 100; tick++) ash_world_step(world);
    printf("%016" PRIx64 "\n", ash_world_hash(world));
    ash_world_destroy(world);
    return 0;
}
