// A game built in MSVC's way, which links the DLL through its import library. It passes structs by
// value and a path in UTF-8. It uses no C library, since CI lacks Microsoft's.
#include <ashfall/ashfall.h>

int main(void) {
    static const char path[] = "caf\xC3\xA9-\xE7\x81\xAB.ash";
    ash_world_def def = ash_default_world_def();
    def.threads = 2;
    ash_world *world = ash_world_create(&def, NULL);
    const ash_material sand = ash_material_named(world, "sand");
    const bool drawn = ash_draw(world, ash_rect(3, 4, 1, 1), sand) == ASH_OK &&
                       ash_world_cell(world, 3, 4).material == sand;
    const bool saved = !ash_world_step(world) && !ash_world_save_file(world, path, NULL);
    ash_world *loaded = ash_world_load_file(path, NULL, NULL);
    const bool same = loaded && ash_world_hash(loaded) == ash_world_hash(world);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
    return !(drawn && saved && same);
}
