// The tables that the hash, snapshots and saves all follow.
#include "arrays.h"
#include "chaos.h"
#include "scene/loader.h"
#include "world/recording.h"
#include "world/state.h"
#include "world/world.h"

#include <stdio.h>

// Members may leave only the gaps that alignment needs, among the first `size` bytes.
static void assert_covers(const char *name, const ash_record *record, size_t size) {
    size_t end = 0, widest = 1;
    for (const ash_member *next;; end = next->offset + next->size) {
        next = NULL;
        EACH_MEMBER(member, record) {
            if (member->offset >= end && (!next || member->offset < next->offset)) next = member;
        }
        if (!next) break;
        // The first member of an inner struct is aligned as its widest.
        const size_t alignment = next->offset % 8 ? next->size : 8;
        if (next->offset - end >= alignment)
            fail_msg("%s lacks what is before %s", name, next->name);
        if (next->size > widest) widest = next->size < 8 ? next->size : 8;
    }
    if (size >= end + widest) fail_msg("%s lacks what is at its end", name);
}

static void assert_items_are_covered(const ash_record *record) {
    int runs = 0, lists = 0, stretches = 0;
    size_t end = SIZE_MAX;
    EACH_MEMBER(member, record) {
        lists += member_has_items(member);
        stretches += member->offset != end;
        end = member_has_items(member) ? SIZE_MAX : member->offset + member->size;
        runs += member->type == MEMBER_ARRAY;
        if (!member_has_items(member)) continue;
        const bool is_body = member->items->size == sizeof(ash_rigid);
        assert_covers(member->name, member->items,
                      is_body ? offsetof(ash_rigid, derived) : member->items->size);
        assert_items_are_covered(member->items);
    }
    assert_true(runs <= MAX_ARRAYS && lists <= MAX_LISTS && stretches <= MAX_STRETCHES);
}

static void the_tables_have_every_member_of_their_structs(void **state) {
    assert_covers("a command", &ash_timed_command_record, sizeof(ash_timed_command));
    assert_items_are_covered(&ash_timed_command_record);
    assert_items_are_covered(&ash_world_record);
}

static int flip_each_member(ash_world *world, const ash_record *record, void *item) {
    int flipped = 0;
    EACH_MEMBER(member, record) {
        if (member->role != ROLE_STATE) continue;
        if (member_has_items(member)) {
            const ash_list list = member_list(member, item);
            if (list.count) flipped += flip_each_member(world, member->items, list.items);
            continue;
        }
        const uint64_t hash = ash_world_hash(world);
        const size_t length = array_lengths(record, item);
        *(char *)member_place(member, item) ^= 1;
        if (array_lengths(record, item) == length && ash_world_hash(world) == hash)
            fail_msg("the hash misses %s", member->name);
        *(char *)member_place(member, item) ^= 1;
        flipped++;
    }
    return flipped;
}

static void the_hash_sees_every_member(void **state) {
    const ash_world_def def = chaos_def(1);
    ash_world *world = chaos_world(&def);
    run(world, 3);
    assert_true(flip_each_member(world, &ash_world_record, world) > 70);
    ash_world_destroy(world);
}

// The schedule and recordings keep only what the table says that a kind of command reads.
static void a_command_does_the_same_without_what_it_is_said_not_to_read(void **state) {
    const ash_world_def def = chaos_def(1);
    ash_world *whole = chaos_world(&def), *normal = chaos_world(&def);
    uint64_t random = 1;
    for (int i = 0; i < trial_count(40) * ASH_COMMAND_KIND_COUNT; i++) {
        chaos_room room;
        const ash_timed_command timed = {
            .command = chaos_command(whole, i % ASH_COMMAND_KIND_COUNT, &random, &room)};
        ash_block *kept = ash_timed_command_pack(normal->heap, &timed);
        const ash_timed_command unpacked = ash_timed_command_unpack(kept);
        assert_int_equal(ash_world_apply(whole, &timed.command, NULL),
                         ash_world_apply(normal, &unpacked.command, NULL));
        ash_block_release(kept);
        assert_same_world(whole, normal);
    }
    ash_world_destroy(whole);
    ash_world_destroy(normal);
}

static void a_value_that_loading_would_refuse_is_not_saved(void **state) {
    ash_world *world = stage(8, 8, 1);
    world->currents.wind = STRONGEST_WIND + 1;
    ash_buffer save;
    ash_error error;
    assert_int_equal(ash_world_save(world, &save, &error), ASH_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "\"wind\""));
    assert_null(save.data);
    ash_world_destroy(world);
}

// The recording's links all hold one command, so the test needs little memory.
static void a_recording_too_large_to_load_is_refused_and_kept(void **state) {
    enum { SIDE = 1024 };
    static ash_material cells[SIDE * SIDE];
    ash_world *world = stage(8, 8, 1);
    ash_world_start_recording(world, NULL);
    ash_draw(world, ash_stamp(0, 0, SIDE, SIDE, cells), ASH_AIR);
    ash_snapshot *shorter = ash_world_snapshot(world, NULL);
    for (int i = 0; i < MAX_STAMP_CELLS / SIDE / SIDE; i++) {
        ash_block *link = ash_recording_link(world, world->recording->children[LINK_CONTENT]);
        block_replace(&world->recording, link);
        ash_block_release(link);
    }
    ash_buffer text;
    ash_error error;
    assert_int_equal(ash_world_write_recording(world, &text, &error), ASH_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "limit of 536870912 cells"));
    assert_null(text.data);
    ash_world_restore(world, shorter, NULL);
    assert_int_equal(ash_world_write_recording(world, &text, NULL), ASH_OK);
    ash_buffer_free(&text);
    ash_snapshot_destroy(shorter);
    ash_world_destroy(world);
}

static void each_optional_plane_comes_into_use_alone(void **state) {
    char text[300 * 32];
    for (int i = 0, at = 0; i < 300; i++) at += sprintf(text + at, "m%d: {phase: powder}\n", i);
    ash_world *few = stage(32, 32, 1), *many = stage_with(text, 32, 32, 1);
    const ash_plane_set wide = PLANES_CORE | 1u << PLANE_MATERIAL_HIGH;
    put(many, "m299", ash_rect(4, 0, 3, 3));
    run(many, 60);
    assert_int_equal(count_in(many, "m299", 0, 28, 32, 4), 9);
    assert_int_equal(few->grid.planes, PLANES_CORE);
    assert_int_equal(many->grid.planes, wide);

    ash_snapshot *cold = ash_world_snapshot(many, NULL);
    put(few, "lava", ash_rect(20, 0, 3, 3));
    put(many, "lava", ash_rect(20, 0, 3, 3));
    assert_int_equal(few->grid.planes, PLANES_CORE | PLANES_HEAT);
    assert_int_equal(many->grid.planes, wide | PLANES_HEAT);
    assert_int_equal(ash_world_restore(many, cold, NULL), ASH_OK);
    assert_int_equal(many->grid.planes, wide);
    ash_snapshot_destroy(cold);
    ash_world_destroy(few);
    ash_world_destroy(many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_have_every_member_of_their_structs),
        cmocka_unit_test(a_value_that_loading_would_refuse_is_not_saved),
        cmocka_unit_test(a_recording_too_large_to_load_is_refused_and_kept),
        cmocka_unit_test(the_hash_sees_every_member),
        cmocka_unit_test(a_command_does_the_same_without_what_it_is_said_not_to_read),
        cmocka_unit_test(each_optional_plane_comes_into_use_alone),
    };
    return cmocka_run_group_tests(tests, chaos_set_up, chaos_tear_down);
}
