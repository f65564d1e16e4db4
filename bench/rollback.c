// Netcode's worst frame, in the world of the Godot add-on's game: go back 8 ticks, and play them
// again with a snapshot after each. A script plays as the game does: the hero digs upwards and
// throws fire and bombs, six enemies seek paths to them, and the flood rises.
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { BACK = 8, FRAMES = 1200, EVERY = 5, ENEMIES = 6, SEEDS = 3 };

// What a game rolls back beside the world.
typedef struct game {
    ash_character hero, enemies[ENEMIES];
    ash_path paths[ENEMIES];
} game;

static ash_world *start_game(const bench_options *options, const ash_scene *level, int seed,
                             game *g) {
    ash_world_def def = ash_scene_world_def(level);
    def.simd = options->simd;
    def.seed = (uint64_t)seed;
    ash_error error;
    ash_world *world = ash_scene_start(level, &def, &error);
    if (!world) bench_give_up(error.message);
    for (int i = -1; i < ENEMIES; i++) {
        ash_character_def who = ash_default_character_def((float)(i < 0 ? 0 : 8 * i - 24), 1200);
        who.traits.health = 1e6f;
        who.traits.gravity_scale = i % 2 ? 1.0f : 0.0f;
        *(i < 0 ? &g->hero : &g->enemies[i]) = ash_character_create(world, &who, NULL);
    }
    return world;
}

static void cast_spell(ash_world *world, ash_character_info hero, int tick) {
    const float aim = 0.8f * sinf((float)tick / 50);
    ash_shot_def shot = ash_default_shot_def(hero.x, hero.y - 7, 4 * sinf(aim), -4 * cosf(aim));
    shot.attacker = hero.handle;
    shot.traits.radius = 2;
    if (tick % 300 == 150) {
        shot.traits.blast_radius = 40;
        shot.traits.blast_power = 4;
    } else if (tick % 60 == 0) {
        shot.traits.material = shot.traits.trail = ash_material_named(world, "fire");
        shot.traits.cells = 150;
    } else {
        shot.traits.radius = 8;
        shot.traits.digs = 9000;
        shot.traits.lifetime = 12;
    }
    ash_shot_create(world, &shot, NULL);
}

static void flood(ash_world *world, int tick) {
    const ash_region live = ash_world_live_area(world);
    const int level = (int)(1330 - 0.13 * tick * (1 + tick / 9000.0));
    if (level >= live.y + live.height) return;
    ash_command water = ash_default_command(
        ASH_COMMAND_DRAW, ash_rect(live.x, level, live.width, live.y + live.height - level));
    water.material = ash_material_named(world, "floodwater");
    water.only_air = true;
    bench_check(ash_world_apply(world, &water, NULL));
}

static void play_tick(ash_world *world, game *g) {
    const int tick = (int)ash_world_tick(world);
    const ash_character_info hero = ash_character_get(world, g->hero);
    ash_character_steer(world, g->hero, (ash_character_input){.move = sinf((float)tick / 50)});
    if (hero.vy > -0.3f) ash_character_push(world, g->hero, 0, -0.45f);
    if (tick % 6 == 0) cast_spell(world, hero, tick);
    if (tick % 4 == 0) flood(world, tick);
    for (int i = 0; i < ENEMIES; i++) {
        if ((tick + i) % 40 == 0) {
            const ash_path_def way = ash_default_path_def(world, g->enemies[i], hero.x, hero.y);
            bench_check(ash_world_find_path(world, &way, &g->paths[i]));
        }
        ash_character_follow(world, g->enemies[i], &g->paths[i]);
    }
    bench_check(ash_set_focus(world, hero.x, hero.y, NULL));
    bench_check(ash_world_step(world));
}

typedef struct kept_frame {
    ash_snapshot *snapshot;
    game game;
} kept_frame;

static void play_and_keep(ash_world *world, game *g, kept_frame kept[BACK + 1]) {
    play_tick(world, g);
    kept_frame *const frame = &kept[ash_world_tick(world) % (BACK + 1)];
    ash_snapshot_destroy(frame->snapshot);
    *frame = (kept_frame){ash_world_snapshot(world, NULL), *g};
}

// Runs are identical, so each rollback's best time over all of them is kept.
static void time_game(ash_world *world, game *g, double best_ms[FRAMES / EVERY]) {
    kept_frame kept[BACK + 1] = {0};
    for (int i = 0; i <= BACK; i++) play_and_keep(world, g, kept);
    for (int frame = 0; frame < FRAMES / EVERY; frame++) {
        for (int i = 0; i < EVERY; i++) play_and_keep(world, g, kept);
        const uint64_t hash = ash_world_hash(world);
        const double start = bench_now_ms();
        const kept_frame *oldest = &kept[(ash_world_tick(world) + 1) % (BACK + 1)];
        bench_check(ash_world_restore(world, oldest->snapshot, NULL));
        *g = oldest->game;
        for (int i = 0; i < BACK; i++) play_and_keep(world, g, kept);
        const double ms = bench_now_ms() - start;
        if (best_ms[frame] == 0 || ms < best_ms[frame]) best_ms[frame] = ms;
        if (ash_world_hash(world) != hash) bench_give_up("a replay went differently");
    }
    for (int i = 0; i <= BACK; i++) ash_snapshot_destroy(kept[i].snapshot);
    ash_world_destroy(world);
}

void bench_rollback(const bench_options *options) {
    const double unit = bench_slosh_ms(options);
    ash_error error;
    ash_materials *materials = ash_materials_create(NULL, &error);
    if (!materials || ash_materials_add_file(materials, GAME_FOLDER "/materials.yaml", &error))
        bench_give_up(error.message);
    ash_scene *level = ash_scene_load_file(GAME_FOLDER "/caves.yaml",
                                           &(ash_scene_def){.materials = materials}, &error);
    if (!level) bench_give_up(error.message);
    printf("Rolling back and replaying %d ticks, in slosh ticks of %.2f ms; the budget is 2\n",
           BACK, unit);
    for (int seed = 1; seed <= SEEDS; seed++) {
        double best_ms[FRAMES / EVERY] = {0}, mean = 0, worst = 0;
        for (int run = 0; run < options->runs; run++) {
            game g = {0};
            time_game(start_game(options, level, seed, &g), &g, best_ms);
        }
        for (int i = 0; i < FRAMES / EVERY; i++) {
            mean += best_ms[i] * EVERY / FRAMES;
            worst = fmax(worst, best_ms[i]);
        }
        printf("  seed %d: mean %.2f, worst %.2f\n", seed, mean / unit, worst / unit);
    }
    ash_scene_destroy(level);
    ash_materials_destroy(materials);
}
