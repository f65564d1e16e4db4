// Electricity: a trap. A switch makes a puddle live, which lights a lamp and shocks whoever wades.
#include <ashfall/ashfall.h>

#include <stdio.h>

static void draw(ash_world *world, const char *material, ash_shape shape) {
    ash_draw(world, shape, ash_material_named(world, material));
}

int main(void) {
    const ash_world_def def = ash_default_world_def();
    ash_error error;
    ash_world *world = ash_world_create(&def, &error);
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const ash_shape lever = ash_rect(20, 176, 4, 4);
    draw(world, "battery", ash_rect(10, 170, 10, 10));
    draw(world, "switch", lever);
    draw(world, "wire", ash_line(24, 179, 99, 179, 0));
    draw(world, "copper", ash_rect(100, 170, 2, 10)); // Wire is insulated, and copper is bare.
    draw(world, "water", ash_rect(102, 175, 100, 5));
    draw(world, "lamp", ash_rect(202, 170, 4, 10));
    const ash_character_def wader = ash_default_character_def(150, 180);
    const ash_character hero = ash_character_create(world, &wader, NULL);

    for (int second = 0; second < 4; second++) {
        for (int tick = 0; tick < ASH_TICKS_PER_SECOND; tick++) ash_world_step(world);
        printf("The lamp is %s, and the hero has %.0f hit points.\n",
               ash_world_is_live(world, 203, 172) ? "on" : "off",
               ash_character_get(world, hero).health);
        ash_flip(world, lever);
    }
    ash_world_destroy(world);
    return 0;
}
