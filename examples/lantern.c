// Light: a lamp and a campfire in a dark room, whose light is printed as text.
#include <ashfall/ashfall.h>

#include <stdio.h>

enum { WIDTH = 240, HEIGHT = 96 };

int main(void) {
    ash_world_def def = ash_default_world_def();
    def.width = WIDTH;
    def.height = HEIGHT;
    def.ambient = 0;
    ash_error error;
    ash_world *world = ash_world_create(&def, &error);
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    ash_draw_backdrop(world, ash_rect(0, 0, WIDTH, HEIGHT), ash_material_named(world, "brick"));
    ash_draw(world, ash_rect(70, 36, 8, 20), ash_material_named(world, "stone"));
    ash_draw(world, ash_rect(200, 90, 16, 6), ash_material_named(world, "wood"));
    ash_ignite(world, ash_circle(208, 90, 4));

    ash_light_def lantern = ash_default_light_def(30, 46);
    lantern.traits.reach = 140;
    ash_light_create(world, &lantern, NULL);
    for (int tick = 0; tick < 60; tick++) ash_world_step(world);

    printf("Before the pillar the light is %.2f, and behind it %.2f.\n",
           ash_world_light_at(world, 60, 46).level, ash_world_light_at(world, 90, 46).level);

    // A game multiplies its sprites by this layer, in which 128 leaves a color as it is.
    static ash_color light[HEIGHT][WIDTH];
    ash_view view = ash_default_view(world);
    view.layer = ASH_LAYER_LIGHT;
    const ash_status status = ash_world_paint(world, &view, light, sizeof light[0]);
    ash_world_destroy(world);
    for (int y = 0; y < HEIGHT; y += 6) {
        for (int x = 0; x < WIDTH; x += 3) putchar(" .:-=+*#%%@@@@@@"[light[y][x].r / 16]);
        putchar('\n');
    }
    return status != ASH_OK;
}
