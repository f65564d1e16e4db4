// Saves that are cut off, damaged, newer or senseless. The files are taken apart and put together
// as docs/reference/save-format.md describes them.
#include "arrays.h"
#include "chaos.h"
#include "save/save.h"

#include <stdlib.h>
#include <zlib.h>

enum { HEAD, MATS, STAT, GRID, PLAN, SECTIONS, ROOM = 1 << 20 };

typedef struct section {
    char tag[5];
    uLongf size;
    uint8_t bytes[ROOM];
} section;

static section parts[SECTIONS + 1];
static uint8_t file[ROOM];

static uint32_t word_at(const void *bytes) {
    uint32_t word;
    memcpy(&word, bytes, 4);
    return word;
}

static void set_word(uint8_t *bytes, size_t word) {
    memcpy(bytes, &(uint32_t){word}, 4);
}

static void take_apart(const ash_world *world) {
    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    const char *next = save.data + 16;
    for (section *part = parts; part < parts + SECTIONS; part++, next += 8 + word_at(next + 4)) {
        memcpy(part->tag, next, 4);
        part->size = ROOM;
        assert_int_equal(uncompress(part->bytes, &part->size, (Bytef *)next + 8, word_at(next + 4)),
                         Z_OK);
    }
    ash_buffer_free(&save);
}

// Returns the size of `file`.
static size_t put_together(int count, int version) {
    memcpy(file,
           "\x89"
           "ASH\r\n\x1a\n",
           9);
    set_word(file + 8, version);
    size_t size = 16;
    for (const section *part = parts; part < parts + count; part++) {
        uLongf packed = ROOM - size - 12;
        assert_int_equal(compress2(file + size + 8, &packed, part->bytes, part->size, 0), Z_OK);
        memcpy(file + size, part->tag, 4);
        set_word(file + size + 4, packed);
        size += 8 + packed;
    }
    set_word(file + 12, size + 4);
    set_word(file + size, crc32(0, file, size));
    return size + 4;
}

static void assert_refused(size_t size, ash_status status, const char *cause) {
    ash_error error;
    assert_null(ash_world_load(file, size, NULL, &error));
    if (error.status != status || !strstr(error.message, cause)) fail_msg("%s", error.message);
}

// A few materials keep each of the many loads short.
static ash_world *busy_world(int trial) {
    static const char text[] =
        "size: [1, 1]\nall_materials:\n"
        "  wall: {phase: solid, anchored: true}\n  stone: {phase: solid, health: 50}\n"
        "  wood: {phase: solid, weight: 600, health: 30, burns: true}\n"
        "  glass: {phase: solid, shatters: true}\n  tap: {phase: solid, copies: true}\n"
        "  ice: {phase: solid, temperature: -9, melts: {at: 0, becomes: water}}\n"
        "  sand: {phase: powder}\n  coal: {inherits: sand, burns: true}\n"
        "  gunpowder: {inherits: coal, explodes: true}\n"
        "  water: {phase: liquid, quenches: true}\n  oil: {phase: liquid, weight: 800, burns: "
        "true}\n"
        "  acid: {phase: liquid, corrodes: true}\n  smoke: {phase: gas, lifetime: {ticks: 90}}\n"
        "  fire: {phase: gas, flame: true, lifetime: {ticks: 20, becomes: smoke}}\n";
    ash_error error;
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL, NULL, &error);
    if (!scene) fail_msg("%s", error.message);
    ash_world_def def = chaos_def(trial);
    def.generator = NULL; // These few materials lack its rocks.
    def.width = 70;
    def.height = 50;
    def.materials = ash_scene_world_def(scene).materials;
    def.generator = NULL; // It needs the built-in materials.
    ash_world *world = chaos_world(&def);
    ash_scene_destroy(scene);
    chaos_run(world, trial, 10 + trial % 40);
    return world;
}

static void take_apart_a_busy_world(int trial) {
    ash_world *world = busy_world(trial);
    take_apart(world);
    ash_world_destroy(world);
}

static void a_save_that_is_cut_off_or_damaged_anywhere_is_refused(void **state) {
    take_apart_a_busy_world(0);
    const size_t size = put_together(SECTIONS, 1);
    assert_refused(0, ASH_ERROR_FORMAT, "empty");
    assert_refused(size + 1, ASH_ERROR_FORMAT, "damaged");
    for (size_t at = 1; at < size; at += at < 40 || at > size - 60 ? 1 : 53) {
        assert_refused(at, ASH_ERROR_FORMAT, "cut off");
        file[at] ^= 1 << at % 8;
        assert_refused(size, ASH_ERROR_FORMAT,
                       at < 4        ? "not an Ashfall save"
                       : at / 4 == 3 ? ""
                                     : "damaged");
        file[at] ^= 1 << at % 8;
    }
}

static void splice(section *part, size_t at, size_t removed, const char *added, size_t size) {
    memmove(part->bytes + at + size, part->bytes + at + removed, part->size - at - removed);
    memcpy(part->bytes + at, added, size);
    part->size += size - removed;
}

static size_t find(const section *part, const char *text) {
    size_t at = 0;
    while (memcmp(part->bytes + at, text, strlen(text)) != 0) assert_true(++at < part->size);
    return at;
}

// For a layout with no lists: a count, and then each member's name and type.
static size_t layout_size(const section *part, int members) {
    size_t at = 1;
    while (members-- > 0) at += part->bytes[at] + 2u;
    return at;
}

static void a_newer_version_is_refused_and_what_it_may_add_is_passed_over(void **state) {
    ash_world *world = busy_world(1);
    take_apart(world);
    assert_refused(put_together(SECTIONS, 3), ASH_ERROR_UNSUPPORTED, "newer Ashfall");
    strcpy(parts[SECTIONS].tag, "MORE");
    assert_refused(put_together(SECTIONS + 1, 1), ASH_ERROR_FORMAT, "a section too many");
    assert_refused(put_together(SECTIONS - 1, 1), ASH_ERROR_FORMAT, "PLAN");

    // A section of notes, and a member "moons": a list of two items that have a text "id".
    strcpy(parts[SECTIONS].tag, "note");
    section *head = &parts[HEAD];
    head->bytes[0]++;
    splice(head, layout_size(head, head->bytes[0] - 1), 0, "\5moons\6\1\2id\4", 12);
    splice(head, head->size, 0, "\2\1a\1b", 5);
    ash_world *loaded = ash_world_load(file, put_together(SECTIONS + 1, 1), NULL, NULL);
    assert_non_null(loaded);
    assert_same_world(world, loaded);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

static void a_setting_that_a_save_lacks_gets_its_default_and_not_the_callers(void **state) {
    take_apart_a_busy_world(7);
    parts[HEAD].bytes[find(&parts[HEAD], "collapse")] = 'k';
    ash_world_def def = ash_default_world_def();
    def.collapse = false;
    ash_world *loaded = ash_world_load(file, put_together(SECTIONS, 1), &def, NULL);
    assert_true(ash_world_get_def(loaded).collapse);
    ash_world_destroy(loaded);
}

static void a_save_cannot_name_a_file_or_claim_much_memory(void **state) {
    take_apart_a_busy_world(0);
    section *materials = &parts[MATS];
    splice(materials, find(materials, "wall: {") + 7, 0, "texture: ., ", 12);
    const size_t length = (materials->bytes[0] & 127) + (materials->bytes[1] << 7) + 12;
    splice(materials, 0, 2, (char[]){(char)(length | 128), (char)(length >> 7)}, 2);
    assert_refused(put_together(SECTIONS, 1), ASH_ERROR_FORMAT, "no such file");

    // A hundred million cells in flight, each of which says only where it is.
    take_apart_a_busy_world(0);
    splice(&parts[STAT], 0, parts[STAT].size, "\1\6flight\6\1\1x\1\x80\xC2\xD7\x2F", 17);
    assert_refused(put_together(SECTIONS, 1), ASH_ERROR_FORMAT, "more memory");
}

static void a_cell_keeps_its_share_of_life_when_the_rules_count_life_otherwise(void **state) {
    ash_world *world = stage(1, 1, 1);
    put(world, "stone", ash_rect(0, 0, 1, 1));
    take_apart(world);
    const int count = ash_materials_count(ash_world_get_def(world).materials);
    parts[MATS].bytes[parts[MATS].size - count + ash_material_named(world, "stone")] = 100;
    parts[GRID].bytes[12] = 40; // After the step to the tile, each layer is two bytes.
    ash_world *loaded = ash_world_load(file, put_together(SECTIONS, 1), NULL, NULL);
    assert_between(ash_world_cell(loaded, 0, 0).life, 0.399, 0.401);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

// Whether it opened. One that does must run.
static bool opens_and_runs(const void *save, size_t size) {
    ash_error error;
    ash_world *world = ash_world_load(save, size, NULL, &error);
    if (!world) {
        assert_int_equal(error.status, ASH_ERROR_FORMAT);
        return false;
    }
    if (world->def.width * world->def.height < 1e5) assert_same_world(world, world);
    assert_int_equal(chaos_run(world, 5, 12), ASH_OK);
    ash_world_count(world, NULL);
    ash_world_destroy(world);
    return true;
}

static void senseless_bytes_under_a_good_checksum_do_no_harm(void **state) {
    int opened = 0;
    const int trials = trial_count(10), each = 100;
    for (int trial = 0; trial < trials; trial++) {
        ash_world *world = busy_world(trial);
        uint64_t random = trial;
        for (int i = 0; i < each; i++) {
            take_apart(world);
            section *part = &parts[i % 2 ? STAT + i % 3 : random_below(&random, SECTIONS)];
            const size_t at = random_below(&random, (int)part->size);
            const int change = random_below(&random, 256);
            if (i % 4 == 0) part->bytes[at] = change;
            if (i % 4 == 1) part->bytes[at] ^= 1 << change % 8;
            if (i % 4 == 2) part->bytes[at] += change % 2 ? 1 : -1;
            if (i % 4 == 3) splice(part, at, 1, "\xFF\xFF\xFF\x7F", change % 5);
            opened += opens_and_runs(file, put_together(SECTIONS, 1));
        }
        ash_world_destroy(world);
    }
    assert_between(opened, trials * each * 0.05, trials * each * 0.75);
}

static void set_extreme(const ash_member *member, void *item, uint64_t *random) {
    const double high = member->high != 0 ? member->high : 1e30;
    const double low = member->high != 0 ? member->low : -high;
    const double values[] = {low, high, 0, 1, -1, 40, 1000, 1e-300, high / 4096, low / 4096};
    const double value = values[random_below(random, 10)];
    const int64_t whole = fabs(value) < 1e18 ? (int64_t)value : value > 0 ? INT16_MAX : INT16_MIN;
    const float single = (float)value;
    const void *real = member->size == sizeof single ? (void *)&single : (void *)&value;
    memcpy(member_place(member, item), member->type == MEMBER_REAL ? real : &whole, member->size);
}

static void spoil_a_number(const ash_record *record, void *item, uint64_t *random) {
    int count = 0;
    EACH_MEMBER(member, record) count++;
    const ash_member *member = &record->members[random_below(random, count)];
    if (member_has_items(member)) {
        const ash_list list = member_list(member, item);
        if (!list.count) return;
        const size_t index = random_below(random, (int)list.count);
        spoil_a_number(member->items, list.items + index * member->items->size, random);
    } else if (member->type <= MEMBER_REAL && !member->words) {
        // A number that sizes an array stays, or the test's own save would read past that array.
        const size_t length = array_lengths(record, item);
        uint64_t before;
        memcpy(&before, member_place(member, item), member->size);
        set_extreme(member, item, random);
        if (array_lengths(record, item) != length)
            memcpy(member_place(member, item), &before, member->size);
    }
}

static void extreme_numbers_are_refused_or_do_no_harm(void **state) {
    int opened = 0;
    const int trials = trial_count(10), each = 60;
    for (int trial = 0; trial < trials; trial++) {
        ash_world *world = busy_world(trial);
        ash_snapshot *sound = ash_world_snapshot(world, NULL);
        uint64_t random = trial;
        for (int i = 0; i < each; i++) {
            for (int j = 0; j < 5; j++) spoil_a_number(&ash_world_record, world, &random);
            ash_buffer save;
            assert_int_equal(ash_save_unchecked(world, &save, NULL), ASH_OK);
            opened += opens_and_runs(save.data, save.size);
            ash_buffer_free(&save);
            assert_int_equal(ash_world_restore(world, sound, NULL), ASH_OK);
        }
        ash_snapshot_destroy(sound);
        ash_world_destroy(world);
    }
    assert_between(opened, trials * each * 0.05, trials * each * 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_that_is_cut_off_or_damaged_anywhere_is_refused),
        cmocka_unit_test(a_newer_version_is_refused_and_what_it_may_add_is_passed_over),
        cmocka_unit_test(a_setting_that_a_save_lacks_gets_its_default_and_not_the_callers),
        cmocka_unit_test(a_save_cannot_name_a_file_or_claim_much_memory),
        cmocka_unit_test(a_cell_keeps_its_share_of_life_when_the_rules_count_life_otherwise),
        cmocka_unit_test(senseless_bytes_under_a_good_checksum_do_no_harm),
        cmocka_unit_test(extreme_numbers_are_refused_or_do_no_harm),
    };
    return cmocka_run_group_tests(tests, chaos_set_up, chaos_tear_down);
}
