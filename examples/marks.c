// Marks: a mural that keeps its colors, a tinted floor, a splash of wine and a scorched crater,
// painted to marks.png.
#include <ashfall/ashfall.h>

#include <png.h>
#include <stdio.h>

enum { WIDTH = 200, HEIGHT = 100, SCALE = 4, FLOOR = 70, MURAL = 48 };

static void draw_mural(ash_world *world, int left) {
    static ash_color colors[MURAL][MURAL];
    for (int y = 0; y < MURAL; y++)
        for (int x = 0; x < MURAL; x++)
            colors[y][x] = (ash_color){(uint8_t)(30 + 3 * y), (uint8_t)(130 - y),
                                       (x / 8 + y / 8) % 2 ? 170 : 130, 255};
    ash_draw_picture(world, ash_rect(left, FLOOR - MURAL, MURAL, MURAL),
                     ash_material_named(world, "brick"), colors[0]);
}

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
    ash_draw(world, ash_rect(0, FLOOR, WIDTH, HEIGHT), ash_material_named(world, "stone"));
    draw_mural(world, 76);
    ash_tint(world, ash_rect(8, FLOOR, 40, 8), (ash_color){40, 160, 60, 200});

    // Stains and scorch need no calls of their own.
    ash_draw(world, ash_circle(55, 36, 4), ash_material_named(world, "wine"));
    ash_throw(world, ash_circle(55, 36, 4), 4, -1);
    ash_blast(world, 134, FLOOR - 4, 28);
    for (int tick = 0; tick < 5 * ASH_TICKS_PER_SECOND; tick++) ash_world_step(world);

    static uint8_t pixels[HEIGHT * SCALE][WIDTH * SCALE][4];
    ash_view view = ash_default_view(world);
    view.scale = SCALE;
    const ash_status painted = ash_world_paint(world, &view, pixels, sizeof pixels[0]);
    ash_world_destroy(world);

    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = WIDTH * SCALE,
                       .height = HEIGHT * SCALE,
                       .format = PNG_FORMAT_RGBA};
    if (painted != ASH_OK || !png_image_write_to_file(&image, "marks.png", 0, pixels, 0, 0)) {
        fprintf(stderr, "%s\n", painted == ASH_OK ? image.message : ash_status_text(painted));
        return 1;
    }
    puts("Wrote marks.png");
    return 0;
}
