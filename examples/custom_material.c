// A material is data: this adds salt, which dissolves in water and turns it to a heavier brine.
#include <ashfall/ashfall.h>

#include <stdio.h>
#include <string.h>

// A game would keep this in a file, for ash_materials_add_file.
static const char SALT[] = "salt:\n"
                           "  phase: powder\n"
                           "  colors: ['#e8e8e8', '#ffffff']\n"
                           "  reactions:\n"
                           "    - {with: water, takes: 40, becomes: air, other_becomes: brine}\n"
                           "brine: {inherits: water, weight: 1200, colors: ['#58b0c8c0']}\n";

static ash_world *create_world(ash_error *error) {
    ash_world *world = NULL;
    ash_materials *materials = ash_materials_create(NULL, error); // The built-in ones.
    if (materials &&
        ash_materials_add_text(materials, SALT, strlen(SALT), "salt.yaml", error) == ASH_OK) {
        ash_world_def def = ash_default_world_def();
        def.materials = materials;
        world = ash_world_create(&def, error);
    }
    ash_materials_destroy(materials); // The world has its own copy.
    return world;
}

int main(void) {
    ash_error error;
    ash_world *world = create_world(&error);
    if (!world) {
        fprintf(stderr, "%s\n", error.message); // With the file, the line and the cause.
        return 1;
    }
    const ash_material salt = ash_material_named(world, "salt");
    const ash_material brine = ash_material_named(world, "brine");
    ash_draw(world, ash_rect(0, 120, 320, 60), ash_material_named(world, "water"));
    ash_draw(world, ash_rect(110, 100, 100, 4), salt);

    static int64_t counts[ASH_MAX_MATERIALS];
    for (int second = 0; second <= 5; second++) {
        ash_world_count(world, counts);
        printf("%d s: %3d salt, %3d brine\n", second, (int)counts[salt], (int)counts[brine]);
        for (int tick = 0; tick < ASH_TICKS_PER_SECOND; tick++) ash_world_step(world);
    }
    ash_world_destroy(world);
    return counts[brine] > 0 ? 0 : 1;
}
