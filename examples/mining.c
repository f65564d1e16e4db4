// A pick that sinks a shaft: it wears through soil sooner than through stone or gold.
#include <ashfall/ashfall.h>

#include <stdio.h>

int main(void) {
    const ash_world_def def = ash_default_world_def();
    ash_world *world = ash_world_create(&def, NULL);
    if (!world) return 1;
    const char *const layers[] = {"soil", "stone", "gold"};
    for (int i = 0; i < 3; i++)
        ash_draw(world, ash_rect(0, 120 + 20 * i, def.width, 20),
                 ash_material_named(world, layers[i]));

    for (int layer = 0; layer < 3; layer++) {
        int64_t counts[ASH_MAX_MATERIALS], mined = 0;
        int blows = 0;
        for (int y = 120 + 20 * layer; y < 140 + 20 * layer; blows++) {
            const ash_shape tip = ash_rect(156, y, 8, 4);
            if (ash_damage(world, tip, 25, counts) < 0) return 1;
            mined += counts[ash_material_named(world, layers[layer])];
            if (!ash_world_count_in(world, tip, NULL, NULL)) y += tip.height;
            ash_world_step(world);
        }
        printf("%d blows gave %d cells of %s\n", blows, (int)mined, layers[layer]);
    }
    ash_world_destroy(world);
    return 0;
}
