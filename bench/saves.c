// Snapshots, saves, and starting large scenes, on one thread.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1024, BODIES = 50, BODY_SIDE = 24, KEPT = 50, FRAMES = 200, ROLLBACK_TICKS = 7 };

static const double BUDGET = 0.1;

static void draw(ash_world *world, const char *material, ash_shape shape) {
    bench_check(ash_draw(world, shape, ash_material_named(world, material)));
}

static void pour(ash_world *world, const char *material, ash_shape shape) {
    ash_command tap = ash_default_command(ASH_COMMAND_DRAW, shape);
    tap.material = ash_material_named(world, material);
    tap.density = 0.1f;
    bench_check(ash_world_schedule(world, &tap, (ash_timing){.every = 1}, NULL));
}

// Half of it is ground. Sand and water rain on a strip, and the bodies are kept tumbling there.
static ash_world *game_world(const bench_options *options) {
    ash_world_def def = bench_world_def(options);
    def.width = def.height = SIDE;
    def.collapse = true;
    ash_world *world = bench_create(&def);
    draw(world, "stone", ash_rect(0, SIDE / 2, SIDE, SIDE / 2));
    draw(world, "wall", ash_rect(384, 200, 2, 312));
    pour(world, "sand", ash_rect(0, 270, 190, 1));
    pour(world, "water", ash_rect(190, 270, 190, 1));
    for (int i = 0; i < BODIES; i++) {
        const ash_shape box = ash_rect(6 + i % 10 * 37, 300 + i / 10 * 36, BODY_SIDE, BODY_SIDE);
        const ash_body_def crate = ash_default_body_def(box, ash_material_named(world, "wood"));
        if (!ash_body_create(world, &crate, NULL)) bench_check(ASH_ERROR_MEMORY);
    }
    bench_time_ticks(world, BENCH_TICKS);
    return world;
}

static void play(ash_world *world, int ticks) {
    ash_body bodies[BODIES];
    for (int tick = 0; tick < ticks; tick++) {
        const int turn = (int)(ash_world_tick(world) % BODIES);
        if (turn < ash_world_bodies(world, bodies, BODIES))
            bench_check(ash_body_drive(world, bodies[turn], 0, -6, 0.1f));
        bench_check(ash_world_step(world));
    }
}

typedef struct rollback_cost {
    double first_ms, take_ms, restore_ms;
    double awake_share, awake_bodies, each_bytes, all_bytes;
} rollback_cost;

static ash_snapshot *take(ash_world *world, double *ms) {
    const double start = bench_now_ms();
    ash_snapshot *snapshot = ash_world_snapshot(world, NULL);
    *ms += bench_now_ms() - start;
    if (!snapshot) bench_check(ASH_ERROR_MEMORY);
    return snapshot;
}

// As netcode does: a snapshot on every tick, of which the last few are kept, and going back often.
static rollback_cost time_rollback(ash_world *world) {
    const ash_world_def def = ash_world_get_def(world);
    const double chunks = def.width / 64.0 * def.height / 16;
    rollback_cost cost = {0};
    ash_snapshot *kept[KEPT] = {take(world, &cost.first_ms)};
    for (int frame = 1; frame <= FRAMES; frame++) {
        play(world, 1);
        ash_snapshot_destroy(kept[frame % KEPT]);
        kept[frame % KEPT] = take(world, &cost.take_ms);
        cost.each_bytes += (double)ash_snapshot_size(kept[frame % KEPT]) / FRAMES;
        cost.awake_share += ash_world_get_stats(world).awake_chunks / chunks / FRAMES;
        cost.awake_bodies += (double)ash_world_get_stats(world).awake_bodies / FRAMES;
        if (frame % 10) continue;
        const double start = bench_now_ms();
        bench_check(ash_world_restore(world, kept[(frame - ROLLBACK_TICKS) % KEPT], NULL));
        cost.restore_ms += (bench_now_ms() - start) * 10 / FRAMES;
        play(world, ROLLBACK_TICKS);
    }
    cost.take_ms /= FRAMES;
    cost.all_bytes = (double)ash_world_history_size(world);
    for (int i = 0; i < KEPT; i++) ash_snapshot_destroy(kept[i]);
    return cost;
}

static double least(double best, double next) {
    return best > 0 && best < next ? best : next;
}

static void time_saving(const ash_world *world, double *save_ms, double *load_ms, size_t *size) {
    const ash_world_def def = ash_world_get_def(world);
    ash_buffer save;
    const double start = bench_now_ms();
    bench_check(ash_world_save(world, &save, NULL));
    const double saved = bench_now_ms();
    ash_world *loaded = ash_world_load(save.data, save.size, &def, NULL);
    *load_ms = least(*load_ms, bench_now_ms() - saved);
    *save_ms = least(*save_ms, saved - start);
    *size = save.size;
    if (ash_world_hash(loaded) != ash_world_hash(world)) bench_check(ASH_ERROR_FORMAT);
    ash_world_destroy(loaded);
    ash_buffer_free(&save);
}

static ash_world *slosh_world(const bench_options *options) {
    const ash_world_def def = bench_world_def(options);
    return bench_scene_world(SCENE_SLOSH, &def);
}

static ash_world *huge_world(const bench_options *options) {
    return bench_campfire_world(options, ASH_MAX_WORLD_SIDE);
}

static void report(const bench_options *options, const char *name,
                   ash_world *(*make)(const bench_options *), double slosh_ms) {
    rollback_cost best = {0};
    double save_ms = 0, load_ms = 0;
    size_t size = 0;
    for (int run = 0; run < options->runs; run++) {
        ash_world *world = make(options);
        const rollback_cost before = best;
        best = time_rollback(world);
        best.first_ms = least(before.first_ms, best.first_ms);
        best.take_ms = least(before.take_ms, best.take_ms);
        best.restore_ms = least(before.restore_ms, best.restore_ms);
        time_saving(world, &save_ms, &load_ms, &size);
        ash_world_destroy(world);
    }
    printf("%s, with %.1f%% of its chunks and %.0f bodies awake:\n", name, 100 * best.awake_share,
           best.awake_bodies);
    printf("  snapshot %7.3f ms (%.3f of slosh), %.0f kB each, %.1f MB for %d; the first %.2f ms\n",
           best.take_ms, best.take_ms / slosh_ms, best.each_bytes / 1e3, best.all_bytes / 1e6, KEPT,
           best.first_ms);
    printf("  restore  %7.3f ms (%.3f of slosh), %d ticks back\n", best.restore_ms,
           best.restore_ms / slosh_ms, ROLLBACK_TICKS);
    printf("  save     %7.1f ms, %.0f kB\n  load     %7.1f ms\n", save_ms, (double)size / 1e3,
           load_ms);
}

// Hills of stone under sand, below a sky that takes half of it.
static void write_level(FILE *file) {
    enum { LEVEL_SIDE = 4096 };
    fprintf(file, "size: [%d, %d]\ndraw:\n- legend: {s: sand, t: stone}\n  map: |\n", LEVEL_SIDE,
            LEVEL_SIDE);
    for (int y = 0; y < LEVEL_SIDE; y++) {
        fputs("    ", file);
        for (int x = 0; x < LEVEL_SIDE; x++) {
            const int depth = y - LEVEL_SIDE / 2 + abs(x % 700 - 350) / 2;
            fputc(depth < 0 ? '.' : depth < 100 ? 's' : 't', file);
        }
        fputc('\n', file);
    }
}

static void write_replay(FILE *file) {
    fputs("size: [320, 180]\ndraw:\n", file);
    for (int i = 0; i < 100000; i++)
        fprintf(file, "- {material: sand, circle: [%d, 20, 3], tick: %d}\n", i % 320, i);
}

static void report_scene(const bench_options *options, const char *name, void (*write)(FILE *)) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    bench_check(file ? ASH_OK : ASH_ERROR_MEMORY);
    write(file);
    bench_check(fclose(file) == 0 ? ASH_OK : ASH_ERROR_MEMORY);
    double load_ms = 0, start_ms = 0;
    for (int run = 0; run < options->runs; run++) {
        ash_error error;
        const double start = bench_now_ms();
        ash_scene *loaded = ash_scene_load_text(text, size, name, NULL, NULL, &error);
        const double between = bench_now_ms();
        ash_world *world = loaded ? ash_scene_start(loaded, NULL, &error) : NULL;
        start_ms = least(start_ms, bench_now_ms() - between);
        load_ms = least(load_ms, between - start);
        bench_check(world ? ASH_OK : error.status);
        ash_world_destroy(world);
        ash_scene_destroy(loaded);
    }
    printf("%s, in %.1f MB of text:\n  load     %7.1f ms\n  start    %7.1f ms\n", name,
           (double)size / 1e6, load_ms, start_ms);
    free(text);
}

void bench_saves(const bench_options *options) {
    const double slosh_ms = bench_slosh_ms(options);
    printf("a yardstick tick of slosh is %.2f ms; the game's budget is %.1f of that\n", slosh_ms,
           BUDGET);
    report(options, "a game at 1024x1024", game_world, slosh_ms);
    report(options, "slosh", slosh_world, slosh_ms);
    report(options, "a campfire at 16384x16384", huge_world, slosh_ms);
    report_scene(options, "a map of 4096x4096", write_level);
    report_scene(options, "100,000 timed entries", write_replay);
}
