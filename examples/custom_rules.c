// Rules are data: a mole digs through soil, and reports the ore that it finds.
#include <ashfall/ashfall.h>

#include <stdio.h>
#include <string.h>

// Under "mirror: facing", right means ahead. The counter is how far it has dug since it last
// turned.
static const char MOLE[] =
    "mole:\n"
    "  phase: powder\n"
    "  rules:\n"
    "    - {if: {right: any ore}, then: {right: air}, mirror: all, report: true}\n"
    "    - {if: {counter: 60, below: soil}, then: {below: air, turn: true, counter: 0}}\n"
    "    - if: {right: [soil, air], counter: 0-59}\n"
    "      then: {right: air, swap: right, add: 1}\n"
    "      mirror: facing\n";

int main(void) {
    ash_error error;
    ash_world *world = NULL;
    ash_materials *materials = ash_materials_create(NULL, &error);
    if (materials && !ash_materials_add_text(materials, MOLE, strlen(MOLE), "mole.yaml", &error)) {
        ash_world_def def = ash_default_world_def();
        def.materials = materials;
        world = ash_world_create(&def, &error);
    }
    ash_materials_destroy(materials);
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    ash_draw(world, ash_rect(0, 100, 320, 80), ash_material_named(world, "soil"));
    ash_draw(world, ash_rect(130, 104, 3, 3), ash_material_named(world, "gold_ore"));
    ash_draw(world, ash_rect(190, 104, 3, 3), ash_material_named(world, "iron_ore"));
    ash_draw(world, ash_rect(160, 100, 1, 1), ash_material_named(world, "mole"));

    int found = 0;
    for (int tick = 0; tick < 600; tick++) {
        ash_world_step(world);
        ash_happening first;
        if (!ash_world_happenings(world, &first, 1) || first.kind != ASH_REACTED) continue;
        printf("tick %d: %s at %.0f, %.0f\n", tick,
               ash_materials_name(ash_world_get_def(world).materials, first.other), first.x,
               first.y);
        found++;
    }
    ash_world_destroy(world);
    return found ? 0 : 1;
}
