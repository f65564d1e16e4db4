// Finding the characters near a moving thing, and the order of combat's part of a tick.
#include "combat/attack.h"

#include <string.h>

static ash_bounds tiles_of(ash_bounds area) {
    return (ash_bounds){area.left >> TARGET_TILE_SHIFT, area.top >> TARGET_TILE_SHIFT,
                        area.right >> TARGET_TILE_SHIFT, area.bottom >> TARGET_TILE_SHIFT};
}

static unsigned wrapped(int tile) {
    return (unsigned)tile % TARGET_TILES;
}

static void find_targets(ash_targets *targets, const ash_characters *characters) {
    targets->characters = characters;
    targets->all = NO_BOUNDS;
    memset(targets->tiles, 0, sizeof targets->tiles);
    EACH_ACTOR(actor, characters) {
        if (actor->health <= 0) continue;
        const ash_bounds box = actor_box(actor), tiles = tiles_of(box);
        targets->all = bounds_joined(targets->all, box);
        for (int y = tiles.top; y <= tiles.bottom; y++)
            for (int x = tiles.left; x <= tiles.right; x++)
                targets->tiles[wrapped(y)][wrapped(x)] |= (uint64_t)1 << actor_index % 64;
    }
}

uint64_t ash_targets_near(const ash_targets *targets, ash_bounds area) {
    if (!bounds_meet(area, targets->all)) return 0;
    const ash_bounds tiles = tiles_of(area);
    uint64_t bits = 0;
    for (int y = tiles.top; y <= tiles.bottom; y++)
        for (int x = tiles.left; x <= tiles.right; x++)
            bits |= targets->tiles[wrapped(y)][wrapped(x)];
    return bits;
}

void ash_combat_step(ash_combat *combat) {
    const bool sprays = combat->env->flight->count && combat->characters->slots.count;
    if (!sprays && !combat->shots.count) return;
    ash_targets targets;
    find_targets(&targets, combat->characters);
    ash_shots_fly(combat, &targets);
    if (combat->characters->slots.count) ash_sprays_hit(combat, &targets);
}
