// A first world: a burning woodpile beside a pool and a heap of sand, painted to first_world.png.
#include <ashfall/ashfall.h>

#include <png.h>
#include <stdio.h>

enum { WIDTH = 240, HEIGHT = 135, SCALE = 4 };

int main(void) {
    ash_world_def def = ash_default_world_def();
    def.width = WIDTH;
    def.height = HEIGHT;
    ash_error error;
    ash_world *world = ash_world_create(&def, &error);
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    // x grows to the right and y downwards. Later shapes cover earlier ones.
    ash_draw(world, ash_rect(0, 110, WIDTH, 25), ash_material_named(world, "stone"));
    ash_draw(world, ash_rect(160, 110, 60, 18), ash_material_named(world, "water"));
    ash_draw(world, ash_circle(45, 40, 18), ash_material_named(world, "sand"));
    ash_draw(world, ash_rect(100, 90, 40, 20), ash_material_named(world, "wood"));
    ash_ignite(world, ash_circle(120, 88, 4));

    for (int tick = 0; tick < 4 * ASH_TICKS_PER_SECOND; tick++) ash_world_step(world);

    static uint8_t pixels[HEIGHT * SCALE][WIDTH * SCALE][4];
    ash_view view = ash_default_view(world);
    view.scale = SCALE;
    const ash_status painted = ash_world_paint(world, &view, pixels, sizeof pixels[0]);
    ash_world_destroy(world);

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = WIDTH * SCALE,
                       .height = HEIGHT * SCALE,
                       .format = PNG_FORMAT_RGBA};
    if (painted != ASH_OK || !png_image_write_to_file(&image, "first_world.png", 0, pixels, 0, 0)) {
        fprintf(stderr, "%s\n", painted == ASH_OK ? image.message : ash_status_text(painted));
        return 1;
    }
    puts("Wrote first_world.png");
    return 0;
}
