// A miner who walks for ever, through hills that are made as they come near. Give a number of
// seconds to stop after that many.
#include <ashfall/ashfall.h>

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    const long seconds = count > 1 ? strtol(words[1], NULL, 10) : -1;
    ash_world_def def = ash_default_world_def();
    def.width = 768; // Of the live area.
    def.height = 512;
    def.endless = true;
    def.collapse = false; // No rock falls into the miner's way.
    def.generator = "{start: [384, 256], pools: []}";
    ash_world *world = ash_world_create(&def, NULL);
    if (!world) return 1;

    const ash_character_def traits = ash_default_character_def(384, 256);
    const ash_character miner = ash_character_create(world, &traits, NULL);
    ash_character_steer(world, miner, (ash_character_input){.move = 1});

    for (long second = 1; seconds < 0 || second <= seconds; second++) {
        ash_character_info at = {0};
        for (int tick = 0; tick < ASH_TICKS_PER_SECOND; tick++) {
            at = ash_character_get(world, miner);
            ash_draw(world, ash_rect(at.left, at.top - 4, at.width + 6, at.height + 3), ASH_AIR);
            ash_character_hurt(world, miner, -100); // Heals a fall into a cavern.
            ash_set_focus(world, at.x, at.y, NULL);
            ash_world_step(world);
        }
        printf("After %ld s the miner is at %.0f, %.0f\n", second, at.x, at.y);
    }
    ash_world_destroy(world);
    return 0;
}
