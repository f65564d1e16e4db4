// The least that a game does: draw, step and paint. .ci/core.sh checks what this links.
#include <ashfall/ashfall.h>

enum { SIDE = 64 };

int main(void) {
    ash_world_def def = ash_default_world_def();
    def.width = def.height = SIDE;
    ash_world *world = ash_world_create(&def, NULL);
    const ash_view view = ash_default_view(world);
    static uint8_t pixels[SIDE][SIDE][4];
    const bool failed = ash_draw(world, ash_circle(32, 16, 8), ash_material_named(world, "sand")) ||
                        ash_world_step(world) ||
                        ash_world_paint(world, &view, pixels, sizeof pixels[0]);
    ash_world_destroy(world);
    return failed;
}
