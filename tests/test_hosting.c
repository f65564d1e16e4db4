// Any allocation may fail.
#define _POSIX_C_SOURCE 200809L
#include "chaos.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 64, HEIGHT = 48 };

// The process forks at each allocation. In the child that allocation fails, and once the call is
// over, the child checks what is left and exits. So one session tries them all.
static struct session {
    bool forks, is_child, tries_saving;
    bool may_do_without; // Some memory only saves time or space, and its lack is no failure.
    int allocations, live, faults;

    ash_materials *materials;
    ash_scene *scene, *replay;
    ash_world *world, *other;
    ash_snapshot *sound, *later;
    uint64_t sound_hash;
    ash_buffer save, recording;
    ash_save_writer *writer;
    ash_fire *fire;
    ash_error error;
} s;

static uint32_t pixels[WIDTH * HEIGHT];

static void *allocate(size_t size, void *context) {
    if (s.forks) {
        s.allocations++;
        const pid_t child = fork();
        s.is_child = child == 0;
        s.forks = !s.is_child;
        if (s.is_child) return NULL;
        int status = -1;
        waitpid(child, &status, 0);
        if (status) print_error("allocation %d: status %#x\n", s.allocations, status);
        s.faults += status != 0;
    }
    s.live++;
    return calloc(1, size);
}

static void release(void *memory, void *context) {
    s.live--;
    free(memory);
}

static const ash_allocator ALLOCATOR = {allocate, release, NULL};

static void release_everything(void) {
    ash_materials_destroy(s.materials);
    ash_scene_destroy(s.scene);
    ash_scene_destroy(s.replay);
    ash_world_destroy(s.world);
    ash_world_destroy(s.other);
    ash_snapshot_destroy(s.sound);
    ash_snapshot_destroy(s.later);
    ash_buffer_free(&s.save);
    ash_buffer_free(&s.recording);
    ash_save_writer_destroy(s.writer);
    ash_fire_destroy(s.fire);
}

static ash_view corner_view(void) {
    ash_view view = ash_default_view(s.world);
    view.width = WIDTH;
    return view;
}

// It may be refused, but must not give a save that does not open.
static bool is_safe_to_save(const ash_world *world) {
    ash_buffer save;
    if (ash_world_save(world, &save, NULL) == ASH_ERROR_MEMORY) return true;
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, &s.error);
    const bool same = ash_world_hash(loaded) == ash_world_hash(world);
    ash_world_destroy(loaded);
    ash_buffer_free(&save);
    return same;
}

static const char *fault_in_what_is_left(void) {
    if (s.tries_saving && !is_safe_to_save(s.world)) return s.error.message;
    if (s.world) {
        const ash_view view = corner_view();
        if (chaos_run(s.world, 1, 3) || ash_world_paint(s.world, &view, pixels, 4 * WIDTH))
            return "the world does not go on";
    }
    if (s.sound && (ash_world_restore(s.world, s.sound, NULL) || chaos_run(s.world, 2, 2) ||
                    ash_world_hash(s.world) != s.sound_hash))
        return "a snapshot does not put the world right";
    release_everything();
    return s.live ? "memory is lost" : NULL;
}

static void after(const char *call, ash_status status) {
    if (!s.is_child) {
        if (status) fail_msg("%s: %s", call, s.error.message);
        return;
    }
    // A command that was carried out only in part leaves it to the next step to say so.
    if (!status && s.world) status = ash_world_step(s.world);
    if (!status && s.may_do_without) status = ASH_ERROR_MEMORY;
    const char *fault = status == ASH_ERROR_MEMORY ? fault_in_what_is_left() : "it is not reported";
    if (fault) fprintf(stderr, "%s: %s\n", call, fault);
    _exit(fault != NULL);
}

#define CALL(call) after(#call, call)
#define MAKE(call) after(#call, (call) ? ASH_OK : s.error.status)

static const char SCENE[] =
    "about: Everything\nsize: [64, 48]\n"
    "materials: [materials.yaml, {tiles: {inherits: stone, texture: level.png}}]\n"
    "draw:\n"
    "  - {image: level.png, material: tiles, at: [-9999, 0]}\n"
    "  - {map: ['ww', 'w.'], legend: {w: wood}, at: [3, 3], body: chip}\n"
    "  - {material: glass, rect: [40, 2, 8, 8], body: pane}\n"
    "  - {shatter: pane, tick: 4}\n"
    "  - {material: wood, rect: [20, 2, 2, 1], body: tag, colors: ['#f00', '#0f0'], tick: 2}\n"
    "  - {material: stone, rect: [50, 14, 14, 3], tick: 1}\n"
    "  - {material: air, rect: [60, 12, 2, 9], tick: 3}\n"
    "  - {material: charge, rect: [30, 36, 4, 4], burning: true}\n"
    "  - {material: water, rect: [5, 0, 2, 1], velocity: [1, 1], every: 2}\n"
    "  - {paste: [0, 0, 1, 1], cells: ., after: 5}\n";

static void start_a_scene(void) {
    static const char slime[] = "slime: {inherits: acid, reactions: [{with: oil, becomes: ash}]}";
    const ash_color red = {255, 0, 0, 255};
    MAKE(s.materials = ash_materials_create(&ALLOCATOR, &s.error));
    CALL(ash_materials_add_text(s.materials, slime, strlen(slime), NULL, &s.error));
    CALL(ash_materials_set_texture(s.materials, ash_materials_find(s.materials, "wood"), 1, 1, &red,
                                   &s.error));
    const ash_scene_def def = {.materials = s.materials, .allocator = ALLOCATOR};
    MAKE(s.scene = ash_scene_load_text(SCENE, strlen(SCENE), NULL, DATA_FOLDER, &def, &s.error));
    ash_world_def world_def = ash_scene_world_def(s.scene);
    world_def.record = true;
    MAKE(s.world = ash_scene_start(s.scene, &world_def, &s.error));
}

// Notes where a snapshot leads, with no allocation failing meanwhile.
static void keep_a_sound_snapshot(void) {
    ash_snapshot *sound;
    MAKE(sound = ash_world_snapshot(s.world, &s.error));
    s.forks = false;
    ash_world_def def = ash_world_get_def(s.world);
    def.record = false;
    ash_world *twin = stage_from(&def);
    ash_world_restore(twin, sound, NULL);
    chaos_run(twin, 2, 2);
    s.sound_hash = ash_world_hash(twin);
    ash_world_destroy(twin);
    ash_snapshot_destroy(s.sound);
    s.sound = sound;
    s.forks = true;
}

static void play(void) {
    keep_a_sound_snapshot();
    s.tries_saving = true;
    CALL(chaos_fill(s.world, 3));
    s.tries_saving = false;
    uint64_t random = 7;
    for (ash_command_kind kind = ASH_COMMAND_KIND_COUNT; kind-- > 0;) {
        chaos_room room;
        const ash_command command = chaos_command(s.world, kind, &random, &room);
        CALL(ash_world_schedule(s.world, &command, (ash_timing){.tick = kind}, &s.error));
    }
    for (int tick = 0; tick < ASH_COMMAND_KIND_COUNT; tick++) CALL(chaos_run(s.world, 3, 1));
}

static void look(void) {
    const ash_view view = corner_view();
    const ash_region all = {0, 0, WIDTH, HEIGHT};
    ash_region changed[8];
    int count = 0;
    CALL(ash_world_paint(s.world, &view, pixels, 4 * WIDTH));
    // Without the memory to tell what has changed, all has.
    const ash_status status =
        ash_world_repaint(s.world, &view, pixels, 4 * WIDTH, changed, 8, &count);
    const bool is_all = count == 1 && !memcmp(changed, &all, sizeof all);
    after("ash_world_repaint", s.is_child && is_all ? ASH_ERROR_MEMORY : status);
    CALL(ash_world_find_room(s.world, ash_rect(30, 44, 3, 3), 20, NULL, &(ash_room){0}));
    CALL(ash_world_outlines(s.world, all, NULL, 1, &(ash_outlines){0}));
}

static void go_back(void) {
    MAKE(s.later = ash_world_snapshot(s.world, &s.error));
    CALL(ash_world_restore(s.world, s.sound, &s.error));
    CALL(ash_world_restore(s.world, s.later, &s.error));
    CALL(ash_world_save(s.world, &s.save, &s.error));
    const ash_world_def def = ash_world_get_def(s.world);
    MAKE(s.other = ash_world_load(s.save.data, s.save.size, &def, &s.error));
    CALL(ash_world_write_recording(s.world, &s.recording, &s.error));
    ash_buffer_free(&s.recording);
    CALL(ash_world_restore(s.other, s.sound, &s.error));
    CALL(ash_world_start_recording(s.other, &s.error));
    CALL(ash_world_write_recording(s.other, &s.recording, &s.error));
    MAKE(s.replay = ash_scene_load_text(s.recording.data, s.recording.size, NULL, NULL,
                                        &(ash_scene_def){.allocator = ALLOCATOR}, &s.error));
    ash_world_destroy(s.other);
    MAKE(s.other = ash_scene_start(s.replay, NULL, &s.error));
}

static void recast(void) {
    ash_world_destroy(s.other);
    MAKE(s.other = ash_world_recast(s.world, ash_world_get_def(s.world).materials, &s.error));
}

static void light_a_fire(void) {
    ash_fire_def def = ash_default_fire_def();
    def.width = WIDTH;
    def.height = HEIGHT;
    def.threads = 1;
    def.allocator = ALLOCATOR;
    MAKE(s.fire = ash_fire_create(&def, &s.error));
    CALL(ash_fire_set_text(s.fire, "Ash", &s.error));
    CALL(ash_fire_set_mask(s.fire, (const uint8_t[]){255}, 1, 1, 1, &s.error));
    CALL(ash_fire_set_flame_height(s.fire, 0.2f, &s.error));
}

static void finish(int fewest_allocations) {
    s.forks = false;
    release_everything();
    assert_true(s.allocations > fewest_allocations);
    assert_int_equal(s.faults, 0);
    assert_int_equal(s.live, 0);
}

static void any_allocation_may_fail_and_the_world_stays_usable(void **state) {
    s.forks = true;
    start_a_scene();
    play();
    look();
    go_back();
    recast();
    light_a_fire();
    finish(500);
}

static const char ENDLESS_SCENE[] =
    "size: [64, 48]\nendless: true\nambient: 0.3\nsky: 0.5\n"
    "generator: {start: [32, 44], props: [{every: 40, body: urn, legend: {g: glass}, map: [gg]}]}\n"
    "draw:\n"
    "  - {material: wood, rect: [20, 10, 20, 14], body: lantern, burning: true}\n"
    "  - {rope: lantern, at: [30, 10], end: [30, 2]}\n"
    "  - {light: flame, on: lantern, at: [30, 12]}\n"
    "  - {backdrop: true, material: brick, rect: [0, 0, 99, 30]}\n"
    "  - {map: [BwwL], legend: {B: battery, w: wire, L: lamp}, at: [3, 43]}\n"
    "  - {material: life, rect: [8, 20, 3, 1]}\n"
    "  - {material: water, rect: [44, 20, 30, 20], velocity: [2, 0]}\n";

static void load_scene(const char *text) {
    const ash_scene_def def = {.allocator = ALLOCATOR};
    s.scene = ash_scene_load_text(text, strlen(text), NULL, NULL, &def, &s.error);
    if (!s.scene) fail_msg("%s", s.error.message);
}

static void travel(void) {
    load_scene(ENDLESS_SCENE);
    ash_world_def def = ash_scene_world_def(s.scene);
    def.page_memory = 0;
    s.forks = true;
    MAKE(s.world = ash_scene_start(s.scene, &def, &s.error));
    keep_a_sound_snapshot();
    CALL(ash_world_step(s.world));
    const ash_view view = ash_default_view(s.world);
    CALL(ash_world_paint(s.world, &view, pixels, 4 * WIDTH));
    CALL(ash_set_focus(s.world, 160, 24, &s.error));
    CALL(ash_world_paint(s.world, &view, pixels, 4 * WIDTH));
    CALL(ash_draw(s.world, ash_rect(29, 16, 2, 30), ASH_AIR));
    MAKE(s.later = ash_world_snapshot(s.world, &s.error));
    CALL(ash_set_focus(s.world, 32, 24, &s.error));
    CALL(ash_world_restore(s.world, s.later, &s.error));
    s.forks = false;
    def = ash_world_get_def(s.world);
    s.writer = ash_save_writer_create(&def, NULL);
    s.forks = true;
    CALL(ash_save_writer_write(s.writer, s.later, &s.save, &s.error));
    MAKE(s.other = ash_world_load(s.save.data, s.save.size, &def, &s.error));
    recast();
}

static void any_allocation_may_fail_in_an_endless_world(void **state) {
    s = (struct session){.may_do_without = true};
    travel();
    finish(200);
}

// What random commands seldom bring about. The limit leaves out the last 8 columns.
static const char MACHINE_SCENE[] =
    "size: [72, 48]\nambient: 0.3\n"
    "draw:\n"
    "  - {material: stone, rect: [0, 44, 72, 4]}\n"
    "  - {material: water, rect: [0, 30, 20, 14]}\n"
    "  - map: ['..T.c', 'PBw.c', 'CiFwL', '..S..']\n"
    "    at: [20, 40]\n"
    "    legend: {P: right_pump, B: battery, w: wire, T: tesla_coil, c: copper, C: clock,\n"
    "             i: gate_input, F: flip_flop, L: lamp, S: switch}\n"
    "  - {backdrop: true, map: [b], legend: {b: brick}, cover: [30, 30], tick: 1}\n"
    "  - {material: wood, circle: [50, 39, 4], body: wheel}\n"
    "  - {material: wood, rect: [44, 20, 12, 3], body: deck}\n"
    "  - {spring: deck, to: wheel, at: [50, 21], end: [50, 39], tick: 1}\n"
    "  - {slider: deck, at: [46, 21], end: [46, 30], motor: 0.1, terminal: [-25, 20], tick: 1}\n"
    "  - {material: vine, rect: [2, 0, 8, 1]}\n"
    "  - {character: hero, at: [34, 44], ragdoll: wood}\n"
    "  - {light: torch, held_by: hero, at: [34, 36], cone: 1, tick: 1}\n"
    "  - {flip: true, circle: [22, 43, 0], tick: 1}\n"
    "  - {stir: [2, -1], rect: [0, 16, 20, 28], tick: 1}\n"
    "  - {shot: [28, 38], velocity: [4, 0], damage: 500, material: oil, blast_radius: 3, tick: 2}\n"
    "  - {damage: 900, circle: [60, 45, 2], debris: true, tick: 3}\n"
    "  - {lightning: true, rect: [24, 0, 1, 1], tick: 4}\n"
    "  - {simulate: [0, 0, 64, 48], tick: 5}\n";

static void work_machines(void) {
    load_scene(MACHINE_SCENE);
    s.forks = true;
    MAKE(s.world = ash_scene_start(s.scene, NULL, &s.error));
    keep_a_sound_snapshot();
    const ash_path_def path =
        ash_default_path_def(s.world, ash_character_named(s.world, "hero"), 66, 44);
    CALL(ash_world_find_path(s.world, &path, &(ash_path){0}));
    CALL(ash_world_find_connected(s.world, 0, 40, (ash_region){0, 0, WIDTH, HEIGHT}, NULL, false,
                                  NULL, &(ash_connected){0}));
    for (int tick = 0; tick < 7; tick++) CALL(ash_world_step(s.world));
    look();
}

static void any_allocation_may_fail_among_machines_and_weapons(void **state) {
    s = (struct session){.may_do_without = true};
    work_machines();
    finish(100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_and_the_world_stays_usable),
        cmocka_unit_test(any_allocation_may_fail_in_an_endless_world),
        cmocka_unit_test(any_allocation_may_fail_among_machines_and_weapons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
