// "My worlds", with a store in memory in the place of a shell's.
#include "sandbox/player.h"

#include <stdio.h>
#include <string.h>

typedef struct stored {
    char id[SANDBOX_ID_SIZE];
    uint8_t save[1 << 17], summary[SANDBOX_SUMMARY_SIZE];
    size_t size;
} stored;

static stored store[16]; // The newest last.
static int stored_count;

static int start(void **state) {
    stored_count = 0;
    start_playing(state);
    sandbox_set_session(box, "first");
    use("brush", "wall", 0);
    return 0;
}

static void delete_stored(const char *id) {
    for (int i = 0; i < stored_count; i++)
        if (!strcmp(store[i].id, id))
            memmove(&store[i], &store[i + 1], (size_t)(--stored_count - i) * sizeof *store);
}

// Lets time pass, and stores what is due.
static void wait_and_store(void) {
    if (!(show_frames(12, 1) & SANDBOX_AUTOSAVE_DUE)) return;
    for (const uint8_t *save; (save = sandbox_export(box, SANDBOX_FILE_AUTOSAVE));) {
        stored *added = &store[stored_count++];
        added->size = (size_t)get(SANDBOX_EXPORT_SIZE);
        assert_true(stored_count < 16 && added->size < sizeof added->save);
        snprintf(added->id, sizeof added->id, "%s", sandbox_get_text(box, SANDBOX_EXPORT_ID));
        for (int i = 0; i < stored_count - 1; i++) assert_string_not_equal(store[i].id, added->id);
        memcpy(added->save, save, added->size);
        memcpy(added->summary, sandbox_export_summary(box), sizeof added->summary);
        delete_stored(sandbox_get_text(box, SANDBOX_EXPORT_REPLACES));
        sandbox_autosave_done(box, store[stored_count - 1].id, "");
    }
}

static void resume(int index, bool as_copy) {
    const stored *s = &store[index];
    assert_true(
        sandbox_resume(box, s->id, s->save, s->size, s->summary, sizeof s->summary, as_copy));
    use("brush", "wall", 0);
}

// The caller keeps or destroys the old sandbox.
static void start_session(const char *name) {
    box = sandbox_create(1);
    sandbox_resize(box, 800, 400, 1);
    sandbox_set_session(box, name);
}

static void reload(void) {
    sandbox_destroy(box);
    start_session("reloaded");
    resume(stored_count - 1, false);
}

static bool has_wall(int index, int x, int y) {
    assert_true(index < stored_count);
    ash_world *world = ash_world_load(store[index].save, store[index].size, NULL, NULL);
    const bool found = ash_world_cell(world, x, y).material == ash_material_named(world, "wall");
    ash_world_destroy(world);
    return found;
}

static void open_scene(const char *name) {
    assert_true(sandbox_open_scene(box, sandbox_find(box, SANDBOX_SCENES, name)));
}

static void a_world_is_one_entry_however_often_it_changes(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        click(10 + i, 10);
        wait_and_store();
    }
    assert_true(open_text("goo.yaml", "goo: {inherits: water}"));
    wait_and_store();
    reload();
    click(20, 10);
    wait_and_store();
    assert_int_equal(stored_count, 1);
    assert_true(has_wall(0, 10, 10) && has_wall(0, 20, 10));
}

static void a_running_world_is_saved_over_frames_as_it_was_when_that_began(void **state) {
    (void)state;
    assert_true(
        open_text("tall.yaml", "size: [100, 400]\ndraw: [{material: sand, rect: [0, 0, 9, 390]}]"));
    sandbox_set(box, SANDBOX_PAUSED, false);
    uint64_t hashes[200];
    for (int news = 0; !(news & SANDBOX_AUTOSAVE_DUE);) {
        news = show_frames(1, 60);
        assert_true(ash_world_tick(sandbox_world(box)) < 200);
        hashes[ash_world_tick(sandbox_world(box))] = hash_now();
    }
    keep_export(SANDBOX_FILE_AUTOSAVE);
    ash_world *saved = ash_world_load(kept, kept_size, NULL, NULL);
    assert_between(ash_world_tick(sandbox_world(box)) - ash_world_tick(saved), 3, 30);
    assert_int_equal(ash_world_hash(saved), hashes[ash_world_tick(saved)]);
    ash_world_destroy(saved);
}

static void every_way_to_leave_a_world_keeps_its_last_stroke(void **state) {
    (void)state;
    for (int way = 0; way < 6; way++) {
        stop_playing(state);
        start(state);
        if (way == 5) sandbox_do(box, SANDBOX_DO_CLEAR);
        point_at(30, 30, SANDBOX_LEFT); // The button is still down.
        if (way == 0) open_scene("empty");
        if (way == 1) assert_true(open_text("other.yaml", "size: [200, 100]"));
        if (way == 2) assert_true(sandbox_open_pixels(box, "dot.png", (uint8_t[4]){0}, 1, 1));
        if (way == 3 || way == 5) sandbox_do(box, SANDBOX_DO_CLEAR);
        if (way == 4) sandbox_do(box, SANDBOX_DO_RESTART);
        point_at(30, 30, 0);
        click(100, 50);
        wait_and_store();
        assert_int_equal(stored_count, 2);
        assert_true(has_wall(0, 30, 30));
        assert_false(has_wall(1, 30, 30));
    }
}

static void scenes_that_are_only_watched_are_not_kept(void **state) {
    (void)state;
    open_scene("empty");
    sandbox_pinch(box, 100, 100, 2);
    sandbox_do(box, SANDBOX_DO_STEP);
    sandbox_do(box, SANDBOX_DO_RESTART);
    sandbox_do(box, SANDBOX_DO_UNDO);
    sandbox_do(box, SANDBOX_DO_UNDO);
    sandbox_set_visible(box, false);
    wait_and_store();
    assert_int_equal(stored_count, 0);
}

static void undo_goes_back_to_the_same_entry_as_it_was_left(void **state) {
    (void)state;
    click(10, 10);
    sandbox_pinch(box, 0, 0, 2);
    open_scene("empty");
    wait_and_store();
    sandbox_do(box, SANDBOX_DO_UNDO);
    assert_true(get(SANDBOX_PAUSED) && get(SANDBOX_ZOOM) == 2);
    click(40, 40);
    wait_and_store();
    assert_int_equal(stored_count, 1);
    assert_true(has_wall(0, 10, 10) && has_wall(0, 20, 20));
}

static void two_sessions_that_open_one_entry_both_keep_their_work(void **state) {
    (void)state;
    click(10, 10);
    wait_and_store();
    reload();
    sandbox *const one = box;
    start_session("other");
    sandbox *const other = box;
    resume(0, false);
    for (int i = 0; i < 4; i++) {
        box = i % 2 ? other : one;
        click(20 + i, 20);
        wait_and_store();
    }
    sandbox_destroy(one);
    assert_int_equal(stored_count, 2);
    assert_true(has_wall(0, 20, 20) && has_wall(0, 22, 20) && !has_wall(0, 21, 20));
    assert_true(has_wall(1, 21, 20) && has_wall(1, 23, 20) && !has_wall(1, 20, 20));
}

static void a_copy_leaves_the_running_sessions_entry_alone(void **state) {
    (void)state;
    click(10, 10);
    wait_and_store();
    sandbox_destroy(box);
    start_session("other");
    resume(0, true);
    for (int i = 0; i < 2; i++) {
        drag(10, 10, 10, 10, SANDBOX_RIGHT);
        wait_and_store();
    }
    assert_int_equal(stored_count, 2);
    assert_true(has_wall(0, 10, 10) && !has_wall(1, 10, 10));
}

enum { VIEW_VALUES = 8 };

static void read_view(double view[VIEW_VALUES]) {
    static const sandbox_value values[VIEW_VALUES] = {
        SANDBOX_PAUSED,  SANDBOX_SPEED,   SANDBOX_THERMAL, SANDBOX_ZOOM,
        SANDBOX_PLACE_X, SANDBOX_PLACE_Y, SANDBOX_TICK,    SANDBOX_FLOW_VIEW};
    show_frames(3, 60);
    for (int i = 0; i < VIEW_VALUES; i++) view[i] = sandbox_get(box, values[i]);
}

static void a_world_comes_back_as_it_was_left_from_a_fire_or_a_reload(void **state) {
    (void)state;
    sandbox_pinch(box, 790, 390, 3.3);
    sandbox_set(box, SANDBOX_SPEED, 0.5);
    sandbox_set(box, SANDBOX_THERMAL, true);
    sandbox_set(box, SANDBOX_FLOW_VIEW, true);
    double left[VIEW_VALUES], back[VIEW_VALUES];
    read_view(left);
    click(190, 90);
    sandbox_resize(box, 160, 40, 1); // A fire's controls may leave it another room.
    open_scene("doom");
    open_scene("blur");
    assert_false(get(SANDBOX_PAUSED));
    wait_and_store();
    assert_true(sandbox_open_scene(box, -1));
    sandbox_resize(box, 800, 400, 1);
    read_view(back);
    assert_memory_equal(left, back, sizeof left);
    reload();
    read_view(back);
    assert_memory_equal(left, back, sizeof left);
    assert_says(SANDBOX_TITLE, "box");
    assert_false(show_frames(20, 1) & SANDBOX_AUTOSAVE_DUE);
}

static void a_failed_autosave_is_tried_again_after_the_world_is_left(void **state) {
    (void)state;
    click(10, 10);
    wait_and_store();
    for (int i = 0; i < 2; i++) {
        click(20 + i, 20);
        if (i) sandbox_do(box, SANDBOX_DO_CLEAR);
        show_frames(3, 1);
        assert_non_null(sandbox_export(box, SANDBOX_FILE_AUTOSAVE));
        sandbox_autosave_done(box, sandbox_get_text(box, SANDBOX_EXPORT_ID), "the disk is full");
        assert_says(SANDBOX_MESSAGE, "the disk is full");
    }
    wait_and_store();
    assert_int_equal(stored_count, 1);
    assert_true(has_wall(0, 21, 20));
}

static void a_deleted_world_returns_only_if_it_changes_again(void **state) {
    (void)state;
    click(10, 10);
    wait_and_store();
    sandbox_set(box, SANDBOX_PAUSED, false);
    show_frames(12, 1);
    sandbox_forget(box, store[0].id);
    stored_count = 0;
    sandbox_set(box, SANDBOX_PAUSED, true);
    wait_and_store();
    assert_int_equal(get(SANDBOX_AUTOSAVES_WAITING) + stored_count, 0);
    click(20, 20);
    wait_and_store();
    assert_true(has_wall(0, 10, 10));
}

static void an_autosave_of_the_first_release_opens_paused_and_gains_a_picture(void **state) {
    (void)state;
    use("rectangle", "sand", 0);
    drag(0, 50, 199, 99, SANDBOX_LEFT);
    keep_export(SANDBOX_FILE_SAVE);
    store[stored_count++] = (stored){.id = "autosave", .size = kept_size};
    memcpy(store[0].save, kept, kept_size);
    reload();
    assert_true(get(SANDBOX_PAUSED));
    wait_and_store();
    assert_int_equal(stored_count, 1);
    for (int i = 0; i < 2; i++) {
        const uint8_t *pixels = i ? sandbox_preview(box, kept, kept_size)
                                  : sandbox_preview(box, store[0].summary, SANDBOX_SUMMARY_SIZE);
        assert_says(SANDBOX_EXPORT_NAME, "Last world");
        assert_true(pixels[4 * SANDBOX_PREVIEW_WIDTH * 10] < 60 &&
                    pixels[4 * SANDBOX_PREVIEW_WIDTH * 120] > 120);
    }
}

static void a_damaged_entry_is_explained_and_never_replaced(void **state) {
    (void)state;
    click(10, 10);
    wait_and_store();
    sandbox_destroy(box);
    start_session("other");
    assert_false(
        sandbox_resume(box, store[0].id, store[0].save, store[0].size / 2, NULL, 0, false));
    assert_says(SANDBOX_MESSAGE, "cut off");
    assert_null(sandbox_preview(box, store[0].save, store[0].size / 2));
    sandbox_set(box, SANDBOX_PAUSED, true);
    click(100, 10);
    wait_and_store();
    assert_int_equal(stored_count, 2);
}

#define STORE_TEST(test) cmocka_unit_test_setup_teardown(test, start, stop_playing)

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_world_is_one_entry_however_often_it_changes),
        STORE_TEST(a_running_world_is_saved_over_frames_as_it_was_when_that_began),
        STORE_TEST(every_way_to_leave_a_world_keeps_its_last_stroke),
        STORE_TEST(scenes_that_are_only_watched_are_not_kept),
        STORE_TEST(undo_goes_back_to_the_same_entry_as_it_was_left),
        STORE_TEST(two_sessions_that_open_one_entry_both_keep_their_work),
        STORE_TEST(a_copy_leaves_the_running_sessions_entry_alone),
        STORE_TEST(a_world_comes_back_as_it_was_left_from_a_fire_or_a_reload),
        STORE_TEST(a_failed_autosave_is_tried_again_after_the_world_is_left),
        STORE_TEST(a_deleted_world_returns_only_if_it_changes_again),
        STORE_TEST(an_autosave_of_the_first_release_opens_paused_and_gains_a_picture),
        STORE_TEST(a_damaged_entry_is_explained_and_never_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
