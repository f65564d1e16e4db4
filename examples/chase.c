// An enemy that chases the hero over walls and a pit, and shoots once it has a clear line.
#include <ashfall/ashfall.h>

#include <stdio.h>

static void shoot_if_seen(ash_world *world, ash_character_info from, ash_character_info at) {
    const ash_filter sight = ash_default_filter(ASH_MATCH_FIRM | ASH_MATCH_CHARACTERS);
    if (ash_world_cast_ray(world, from.x, from.y - 8, at.x, at.y - 8, &sight).character !=
        at.handle)
        return;
    ash_shot_def shot =
        ash_default_shot_def(from.x, from.y - 8, (at.x - from.x) / 8, (at.y - from.y) / 8);
    shot.attacker = from.handle;
    ash_shot_create(world, &shot, NULL);
}

int main(void) {
    const ash_world_def def = ash_default_world_def();
    ash_world *world = ash_world_create(&def, NULL);
    if (!world) return 1;
    const ash_material wall = ash_material_named(world, "wall");
    ash_draw(world, ash_rect(0, 160, def.width, 20), wall);
    ash_draw(world, ash_rect(70, 142, 30, 18), wall);
    ash_draw(world, ash_rect(100, 124, 10, 36), wall);
    ash_draw(world, ash_rect(150, 160, 18, 10), ash_material_named(world, "acid"));
    ash_draw(world, ash_rect(220, 140, 6, 20), wall);

    ash_character_def who = ash_default_character_def(240, 160);
    const ash_character hero = ash_character_create(world, &who, NULL);
    ash_character_steer(world, hero, (ash_character_input){.move = 0.15f});
    who.x = 20;
    const ash_character enemy = ash_character_create(world, &who, NULL);

    ash_path path = {0};
    for (int tick = 0, planned = 0; tick < 20 * ASH_TICKS_PER_SECOND; tick++) {
        const ash_character_info prey = ash_character_get(world, hero);
        const ash_character_info hunter = ash_character_get(world, enemy);
        if (prey.health <= 0) break;
        const bool stale = tick - planned >= 30 && hunter.grounded;
        if (stale || ash_character_follow(world, enemy, &path) != ASH_PROGRESS_MOVING) {
            ash_path_def way = ash_default_path_def(world, enemy, prey.x, prey.y);
            way.tolerance = 16;
            ash_world_find_path(world, &way, &path);
            planned = tick;
        }
        if (tick % 20 == 0) shoot_if_seen(world, hunter, prey);
        if (tick % 60 == 0)
            printf("The enemy is at %.0f, %.0f, and the hero has %.0f hit points\n", hunter.x,
                   hunter.y, prey.health);
        ash_world_step(world);
    }
    ash_world_destroy(world);
    return 0;
}
