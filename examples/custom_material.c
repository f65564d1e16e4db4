// A material is data: this adds crumbs of sponge, which float, soak up water and then sink.
#include <ashfall/ashfall.h>

#include <stdio.h>
#include <string.h>

// A game would keep this in a file, for ash_materials_add_file.
static const char SPONGE[] =
    "sponge:\n"
    "  phase: powder\n"
    "  weight: 300\n"
    "  colors: ['#e8d060', '#f8e890']\n"
    "  reactions:\n"
    "    - {with: water, takes: 90, becomes: wet_sponge, other_becomes: air}\n"
    "wet_sponge: {inherits: sponge, weight: 1200, colors: ['#a89040'], reactions: []}\n";

static ash_world *create_world(ash_error *error) {
    ash_world *world = NULL;
    ash_materials *materials = ash_materials_create(NULL, error); // The built-in ones.
    if (materials &&
        ash_materials_add_text(materials, SPONGE, strlen(SPONGE), "sponge.yaml", error) == ASH_OK) {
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
    const ash_material dry = ash_material_named(world, "sponge");
    const ash_material wet = ash_material_named(world, "wet_sponge");
    ash_draw(world, ash_rect(0, 120, 320, 60), ash_material_named(world, "water"));
    ash_draw(world, ash_rect(110, 100, 100, 4), dry);

    static int64_t counts[ASH_MAX_MATERIALS];
    for (int second = 0; second <= 5; second++) {
        ash_world_count(world, counts);
        printf("%d s: %3d dry, %3d wet\n", second, (int)counts[dry], (int)counts[wet]);
        for (int tick = 0; tick < ASH_TICKS_PER_SECOND; tick++) ash_world_step(world);
    }
    ash_world_destroy(world);
    return counts[wet] > 0 ? 0 : 1;
}
