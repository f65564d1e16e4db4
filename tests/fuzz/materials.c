// A material file, and a world in which its materials meet each other, fire, acid, water and
// current, in a flow and at times in the dark.
#include "fuzz.h"
#include "materials/table.h"

enum { SIDE = 32, PATCH = 4, PATCHES = SIDE / PATCH * (SIDE / PATCH) };

static void mix(const ash_materials *materials, size_t variant) {
    static const char *const others[] = {"water", "acid", "lava", "air", "battery"};
    ash_world_def def = ash_default_world_def();
    def.width = def.height = SIDE;
    def.materials = materials;
    def.ambient = variant % 3 ? 1 : 0.2f;
    ash_world *const world = ash_world_create(&def, NULL);
    int patch = 0;
    for (int m = ash_materials_count(materials); m-- > 0 && patch < PATCHES;) {
        if (!ash_materials_info(materials, m).added) continue;
        char words[200];
        ash_materials_describe(materials, m, words, sizeof words);
        const int x = patch * PATCH % SIDE, y = patch * PATCH / SIDE * PATCH;
        const ash_body_def body = ash_default_body_def(ash_rect(x, SIDE - 9 - y, 3, 3), m);
        REQUIRE(!ash_draw(world, ash_rect(x, SIDE - PATCH - y, PATCH, PATCH), m));
        ash_draw(world, ash_rect(x, SIDE - 5 - y, 2, 2),
                 ash_material_named(world, others[(variant + patch++) % LENGTH(others)]));
        ash_body_create(world, &body, NULL);
    }
    ash_ignite(world, ash_line(0, SIDE - 2, SIDE, SIDE - 9, 0));
    if (variant % 7 < 3) ash_stir(world, ash_rect(0, SIDE / 2, SIDE / 2, SIDE / 2), 2, -1);
    play_out(world, 12, variant % 4 == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const ash_allocator allocator = modest_allocator();
    ash_materials *const materials = ash_materials_copy(builtin_materials(), &allocator);
    ash_error error = {0};
    if (ash_materials_add_text(materials, (const char *)data, size, "fuzz.yaml", &error)) {
        require_explained(&error);
        REQUIRE(ash_materials_count(materials) == ash_materials_count(builtin_materials()));
    } else {
        mix(materials, size);
    }
    ash_materials_destroy(materials);
    return 0;
}
