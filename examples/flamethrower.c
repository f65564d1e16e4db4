// A flamethrower: fire and burning oil, drawn with a velocity on every tick.
#include <ashfall/ashfall.h>

#include <stdio.h>

static void spray(ash_world *world, const char *material, ash_shape nozzle, float density) {
    ash_command jet = ash_default_command(ASH_COMMAND_DRAW, nozzle);
    jet.material = ash_material_named(world, material);
    jet.density = density;
    jet.burning = true;
    jet.vx = 7;
    jet.vy = -0.8f;
    ash_world_apply(world, &jet, NULL);
}

int main(void) {
    const ash_world_def def = ash_default_world_def();
    ash_world *world = ash_world_create(&def, NULL);
    if (!world) return 1;
    ash_draw(world, ash_rect(0, 160, def.width, 20), ash_material_named(world, "stone"));

    ash_character_def who = ash_default_character_def(100, 160);
    const ash_character guard = ash_character_create(world, &who, NULL);
    who.traits.harm[ASH_CAUSE_FIRE] = 0;
    const ash_character imp = ash_character_create(world, &who, NULL);

    for (int tick = 1; tick <= 2 * ASH_TICKS_PER_SECOND; tick++) {
        spray(world, "fire", ash_circle(50, 154, 2), 1);
        spray(world, "oil", ash_circle(50, 154, 1), 0.1f);
        ash_world_step(world);
        if (tick % 30) continue;
        printf("After %d ticks the guard has %.0f hit points, and the fire imp %.0f\n", tick,
               ash_character_get(world, guard).health, ash_character_get(world, imp).health);
    }
    ash_world_destroy(world);
    return 0;
}
