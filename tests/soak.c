// soak TICKS [SEED [MILLISECONDS]]: long random play in one world, with undo, saves and painting.
//
// It fails if memory leaks or keeps growing, if a save or an undo gives another world, if a repaint
// gives another picture, or if a tick takes more of this thread's processor time than MILLISECONDS.
#define _POSIX_C_SOURCE 200809L
#include "chaos.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 128, HEIGHT = 96, ROUND = 500, UNDO_STEPS = 8, PARTS = 10 };
enum { MOST_BODIES = 24, MOST_CHARACTERS = 8, MOST_LIGHTS = 16 };

static long long tick_count = 1000000;
static uint64_t seed = 1;
static double most_milliseconds;

typedef struct soak {
    ash_world *world;
    ash_save_writer *writer;
    uint64_t random;
    ash_snapshot *undo[UNDO_STEPS];
    uint64_t hashes[UNDO_STEPS];
    size_t bytes;
    double slowest, milliseconds;
    long long events[ASH_EVENT_KIND_COUNT];
} soak;

typedef union block_head {
    size_t size;
    max_align_t alignment;
} block_head;

static void *allocate(size_t size, void *bytes) {
    block_head *const head = calloc(1, sizeof *head + size);
    if (!head) return NULL;
    *(size_t *)bytes += head->size = size;
    return head + 1;
}

static void release(void *memory, void *bytes) {
    block_head *const head = (block_head *)memory - 1;
    *(size_t *)bytes -= head->size;
    free(head);
}

static double thread_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// Many are refused, as when their body is gone.
static void give_command(soak *s) {
    chaos_room room;
    const ash_command_kind kind = random_below(&s->random, 3)
                                      ? random_below(&s->random, ASH_COMMAND_KIND_COUNT)
                                      : ASH_COMMAND_DRAW;
    const ash_command command = chaos_command(s->world, kind, &s->random, &room);
    // The focus roams over a few pages round the cells that the commands reach.
    if (!random_below(&s->random, 16) && ash_world_get_def(s->world).endless)
        assert_int_equal(ash_set_focus(s->world,
                                       (float)(random_below(&s->random, 3 * WIDTH) - WIDTH),
                                       (float)random_below(&s->random, 2 * HEIGHT), NULL),
                         ASH_OK);
    const int64_t now = ash_world_tick(s->world);
    const ash_status status =
        random_below(&s->random, 8)
            ? ash_world_apply(s->world, &command, NULL)
            : ash_world_schedule(s->world, &command, (ash_timing){now + 5, 9, now + 90}, NULL);
    assert_int_not_equal(status, ASH_ERROR_MEMORY);
}

static void tick(soak *s) {
    const double start = thread_milliseconds();
    while (!random_below(&s->random, 4)) give_command(s);
    assert_int_equal(ash_world_step(s->world), ASH_OK);
    const double took = thread_milliseconds() - start;
    s->milliseconds += took;
    if (took > s->slowest) s->slowest = took;
    int count;
    const ash_event *events = ash_world_events(s->world, &count);
    for (int i = 0; i < count; i++) s->events[events[i].kind]++;
}

// As a player would, so that the world does not just fill up.
static void tidy_up(soak *s) {
    uint64_t handle;
    while (ash_world_bodies(s->world, &handle, 1) > MOST_BODIES)
        assert_int_equal(ash_body_destroy(s->world, handle), ASH_OK);
    while (ash_world_characters(s->world, &handle, 1) > MOST_CHARACTERS)
        assert_int_equal(ash_character_destroy(s->world, handle), ASH_OK);
    while (ash_world_lights(s->world, &handle, 1) > MOST_LIGHTS)
        assert_int_equal(ash_light_destroy(s->world, handle), ASH_OK);
    ash_draw(s->world, ash_rect(random_below(&s->random, WIDTH) - 12, 0, 24, HEIGHT), ASH_AIR);
    if (!random_below(&s->random, 8)) assert_int_equal(chaos_fill(s->world, s->random), ASH_OK);
}

static void undo_or_remember(soak *s) {
    const int step = random_below(&s->random, UNDO_STEPS);
    if (s->undo[step] && !random_below(&s->random, 6)) {
        assert_int_equal(ash_world_restore(s->world, s->undo[step], NULL), ASH_OK);
        assert_int_equal(ash_world_hash(s->world), s->hashes[step]);
        return;
    }
    ash_snapshot_destroy(s->undo[step]);
    s->undo[step] = ash_world_snapshot(s->world, NULL);
    s->hashes[step] = ash_world_hash(s->world);
    assert_non_null(s->undo[step]);
}

// The writer keeps parts from one save to the next.
static void assert_writer_agrees(soak *s, const ash_buffer *save) {
    ash_snapshot *const now = ash_world_snapshot(s->world, NULL);
    ash_buffer written;
    assert_int_equal(ash_save_writer_write(s->writer, now, &written, NULL), ASH_OK);
    assert_true(written.size == save->size && !memcmp(written.data, save->data, save->size));
    ash_buffer_free(&written);
    ash_snapshot_destroy(now);
}

static void run_and_repaint(ash_world *world, int ticks) {
    static uint32_t repainted[HEIGHT][WIDTH], painted[HEIGHT][WIDTH];
    const ash_view view = ash_default_view(world);
    while (ticks-- > 0) {
        run(world, 1);
        ash_region changed[4];
        assert_int_equal(
            ash_world_repaint(world, &view, repainted, sizeof *repainted, changed, 4, &(int){0}),
            ASH_OK);
    }
    assert_int_equal(ash_world_paint(world, &view, painted, sizeof *painted), ASH_OK);
    assert_true(!memcmp(repainted, painted, sizeof painted));
}

// Play goes on in the first world, since a new one would hide what has built up in it.
static void save_and_compare(soak *s) {
    ash_buffer save;
    ash_error error;
    assert_int_equal(ash_world_save(s->world, &save, NULL), ASH_OK);
    ash_world_def def = ash_world_get_def(s->world);
    def.sleep = false;
    ash_world *const loaded = ash_world_load(save.data, save.size, &def, &error);
    if (!loaded) fail_msg("%s", error.message);
    assert_writer_agrees(s, &save);
    run_and_repaint(s->world, 10);
    run(loaded, 10);
    assert_same_world(s->world, loaded);
    ash_world_destroy(loaded);
    ash_buffer_free(&save);
}

// Returns the most bytes that were held after a round.
static size_t play(soak *s, long long ticks) {
    size_t most = 0;
    for (long long i = 1; i <= ticks; i++) {
        tick(s);
        if (i % (ROUND / 5) == 0) undo_or_remember(s);
        if (i % ROUND) continue;
        save_and_compare(s);
        tidy_up(s);
        if (s->bytes > most) most = s->bytes;
    }
    return most;
}

static void long_play_stays_small_quick_and_exact(void **state) {
    soak s = {.random = seed};
    ash_world_def def = stage_def(WIDTH, HEIGHT, seed);
    def.collapse = true;
    def.endless = seed % 4 == 2;
    def.generator = seed % 8 == 6 ? CHAOS_GENERATOR : NULL;
    def.page_memory = 4000;
    def.allocator = (ash_allocator){allocate, release, &s.bytes};
    s.world = chaos_world(&def);
    s.writer = ash_save_writer_create(&def, NULL);
    size_t most[2] = {0}; // In each half.
    for (int part = 0; part < PARTS; part++) {
        const size_t bytes = play(&s, tick_count / PARTS);
        if (bytes > most[2 * part / PARTS]) most[2 * part / PARTS] = bytes;
        const long long done = tick_count / PARTS * (part + 1);
        print_message("%9lld ticks: %5zu kB, %.3f ms a tick, the slowest %.2f ms\n", done,
                      bytes / 1000, s.milliseconds / (double)done, s.slowest);
    }
    ash_save_writer_destroy(s.writer);
    ash_world_destroy(s.world);
    for (int i = 0; i < UNDO_STEPS; i++) ash_snapshot_destroy(s.undo[i]);
    assert_int_equal(s.bytes, 0);
    // Steady growth would double it. The slack is for arrays that have yet to reach their size.
    assert_between(most[1], 1, 1.1 * most[0] + 2e6);
    if (most_milliseconds) assert_between(s.slowest, 0, most_milliseconds);
    assert_true(s.events[ASH_EVENT_BLAST] && s.events[ASH_EVENT_BODY_SPLIT] &&
                s.events[ASH_EVENT_TERRAIN_FELL] && s.events[ASH_EVENT_CHARACTER_HURT] &&
                s.events[ASH_EVENT_JOINT_BROKE] && s.events[ASH_EVENT_LIGHTNING] &&
                s.events[ASH_EVENT_SHOT_ENDED]);
}

int main(int count, char **arguments) {
    if (count > 1) tick_count = atoll(arguments[1]);
    if (count > 2) seed = strtoull(arguments[2], NULL, 10);
    if (count > 3) most_milliseconds = atof(arguments[3]);
    if (tick_count < PARTS * ROUND) {
        fprintf(stderr, "usage: soak TICKS [SEED [MILLISECONDS]], with %d ticks or more\n",
                PARTS * ROUND);
        return 2;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(long_play_stays_small_quick_and_exact)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
