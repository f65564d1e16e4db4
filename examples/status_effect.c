// A status effect is a material: this venom slows and poisons whoever it coats, until it dries.
#include <ashfall/ashfall.h>

#include <stdio.h>

static const char VENOM[] = "spider_venom: {phase: liquid, weight: 1050, clings: 180,"
                            "               affects: {hurts: 8, speed: 0.4}}";

int main(void) {
    ash_materials *materials = ash_materials_create(NULL, NULL);
    if (ash_materials_add_text(materials, VENOM, sizeof VENOM - 1, NULL, NULL)) return 1;
    ash_world_def def = ash_default_world_def();
    def.materials = materials;
    ash_world *world = ash_world_create(&def, NULL);
    ash_materials_destroy(materials);
    if (!world) return 1;

    // The hero runs through a puddle. ash_character_coat would apply the venom at once.
    ash_draw(world, ash_rect(0, 160, def.width, 20), ash_material_named(world, "stone"));
    ash_draw(world, ash_rect(50, 160, 30, 3), ash_material_named(world, "spider_venom"));
    const ash_character_def who = ash_default_character_def(10, 160);
    const ash_character hero = ash_character_create(world, &who, NULL);
    ash_character_steer(world, hero, (ash_character_input){.move = 1});

    for (int second = 1; second <= 5; second++) {
        for (int tick = 0; tick < ASH_TICKS_PER_SECOND; tick++) ash_world_step(world);
        const ash_character_info now = ash_character_get(world, hero);
        printf("After %d s: %.0f%% coated, %.2f cells a tick, %.0f hit points\n", second,
               100 * now.coated, now.vx, now.health);
    }
    ash_world_destroy(world);
    return 0;
}
