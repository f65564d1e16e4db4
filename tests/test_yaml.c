// Files as people save them, and the limits on what a file may hold.
#include "loading.h"

static const char CLEAN[] = "size: [20, 8]\n"
                            "materials:\n"
                            "  mud: {inherits: water, weight: 1000.5}\n"
                            "draw:\n"
                            "  - {material: mud, rect: [0, 0, 20, 4], density: 0.5}\n"
                            "  - legend: {s: sand, \"#\": wall}\n"
                            "    map: |\n"
                            "      .ss\n"
                            "      ###\n";

static uint64_t hash_of(const char *text, size_t size) {
    ash_error error;
    ash_world *world =
        start_loaded(ash_scene_load_text(text, size, NULL, NULL, NULL, &error), &error);
    const uint64_t hash = ash_world_hash(world);
    ash_world_destroy(world);
    return hash;
}

static void assert_same_as_clean(const char *text, size_t size) {
    assert_int_equal(hash_of(text, size), hash_of(CLEAN, strlen(CLEAN)));
}

static void line_ends_and_encodings_do_not_matter(void **state) {
    (void)state;
    const struct {
        const char *mark, *line_end;
        size_t zeros_before, zeros_after;
    } forms[] = {{"", "\r\n", 0, 0},
                 {"", "\r", 0, 0},
                 {"\xEF\xBB\xBF", "\r\n", 0, 0},
                 {"\xFF\xFE", "\r\n", 0, 1},
                 {"\xFE\xFF", "\n", 1, 0}};
    for (size_t i = 0; i < LENGTH(forms); i++) {
        text_buffer file = {0};
        print(&file, "%s", forms[i].mark);
        for (const char *c = CLEAN; *c; c++) {
            for (const char *out = *c == '\n' ? forms[i].line_end : (char[]){*c, 0}; *out; out++) {
                append(&file, "", forms[i].zeros_before);
                append(&file, out, 1);
                append(&file, "", forms[i].zeros_after);
            }
        }
        assert_same_as_clean(file.text, file.size);
        free(file.text);
    }
}

static void spelling_and_layout_do_not_matter(void **state) {
    (void)state;
    const char *forms[] = {
        "---\n# A comment\n\nDRAW:\n- {Material: MUD, Rect: [0, -0, 2e1, +4.], DENSITY: .50}\n"
        "- {map: ['.ss', '###'], legend: {s: Sand, '#': WALL}}\n"
        "Materials: {Mud: {INHERITS: Water, weight: '1.0005e3'}}\nSize: [20.0, 8]\n---\n",

        "{\"size\": [20, 8], \"materials\": {\"mud\": {\"inherits\": \"water\", \"weight\": "
        "1000.5}},\n\t\"draw\": [{\"material\": \"mud\", \"rect\": [0,0,20,4], \"density\": 0.5},\n"
        "\t{\"legend\": {\"s\": \"sand\", \"#\": \"wall\"}, \"map\": \".ss\\n###\"}]}",

        "size: [20, 8]\nmaterials: {mud: {inherits: water, weight: 1000.5}}\ndraw:\n"
        "- {material: mud, rect: [0, 0, 20, 4], density: 0.5}\n"
        "- map: |\n      .ss\n      ###\n    # A comment\n  ####\n  legend: {s: sand, '#': wall}",

        "size: [&w 20, 8]\nmaterials: {&m mud: {inherits: water, weight: 1000.5}}\ndraw:\n"
        "- {density: 0.5, <<: [{material: *m}, {material: oil, rect: [0, 0, *w, 4], density: 1}]}\n"
        "- {legend: {s: sand, '#': wall}, map: \".ss  \\n###\\t\"}",
    };
    for (size_t i = 0; i < LENGTH(forms); i++) assert_same_as_clean(forms[i], strlen(forms[i]));
}

static void assert_about(const char *text, size_t size, const char *about) {
    ash_error error;
    ash_scene *scene = ash_scene_load_text(text, size, NULL, NULL, NULL, &error);
    if (!scene) fail_msg("%s", error.message);
    assert_string_equal(ash_scene_about(scene), about);
    ash_scene_destroy(scene);
}

static void surrogate_pairs_are_characters_only_in_double_quotes(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"\"\\ud83d\\udd25\"", "\xF0\x9F\x94\xA5"},
        {"\"\\u00e9\\uD800\\uDC00\\uDBFF\\uDFFF1\"",
         "\xC3\xA9\xF0\x90\x80\x80\xF4\x8F\xBF\xBF\x31"},
        {"\"\\\\\\ud83d\\udd25\"", "\\\xF0\x9F\x94\xA5"},
        {"\"\\\\ud83d\\\\udd25\"", "\\ud83d\\udd25"},
        {"'\"\\ud83D\\uDd25\"'", "\"\\ud83D\\uDd25\""},
        {"a\\ud83d\\udd25 \\00000000001", "a\\ud83d\\udd25 \\00000000001"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[128];
        const size_t size =
            (size_t)snprintf(text, sizeof text, "{\"size\": [9, 9], \"about\": %s}", cases[i][0]);
        assert_about(text, size, cases[i][1]);
        for (size_t big_endian = 0; big_endian < 2; big_endian++) {
            char utf16[2 * sizeof text + 2] = {0};
            utf16[big_endian] = '\xFF';
            utf16[!big_endian] = '\xFE';
            for (size_t at = 0; at < size; at++) utf16[2 * at + 2 + big_endian] = text[at];
            assert_about(utf16, 2 * size + 2, cases[i][1]);
        }
    }
}

static void broken_yaml_is_explained(void **state) {
    (void)state;
    const refusal cases[] = {
        {"size: [9, 9\nseed: 1", 2, "that starts on line 1"},
        {"size: [9, 9]\ndraw:\n\t- {}", 3, "a tab indents this line"},
        {"size: [9, 9]\n# caf\xE9\nseed: 1", 2, "save it as UTF-8"},
        {"size: [9, 9]\n---\nsize: [8, 8]", 3, "a second document"},
        {"size: &a [9, *a]", 1, "no anchor \"a\""},
        {"```yaml\nsize: [9, 9]\n```", 1, "Markdown fence"},
        {"about:\xC2\xA0Pasted\nsize: [9, 9]", 1, "no-break space"},
        {"draw:\n- map: |\n      ss\n    ####\n", 4, "takes it for a comment"},
        {"materials:\n  sand:\n    colors: [#f00]\n", 3, "put it in quotes"},
        {"materials:\n  sand:\n    colors: [#f00]\n    weight: 3\nseed: 1", 3, "put it in quotes"},
        {"materials:\n  sand:\n    colors: [ #F00 , #0f0 ]\n\n\n", 3, "put it in quotes"},
        {"materials:\n  sand: {colors: [#ff000080]}\ndraw:\n- {}", 2, "put it in quotes"},
        {"materials:\n  sand: {colors: #f00}", 2, "put it in quotes"},
        {"size: [9, #add more\n  9\nseed: 1", 3, "that starts on line 1"},
        {"size: [9, 9]\nabout: \"\\ud83d alone\"", 2, "invalid Unicode"},
        {"size: [9, 9]\nabout: \"\\ud83d\\udd25\\0\"", 2, "a zero byte"},
        {"[1, 2]: 3", 1, "a key cannot be a list"},
        {"size: [9, 9]\nedges: \"open\\0ly\"", 2, "a zero byte"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) assert_scene_refused(cases[i], NULL);
}

static void assert_past_limit(text_buffer *file, const char *words) {
    ash_error error;
    assert_null(load_scene(file->text, NULL, &error));
    assert_int_equal(error.status, ASH_ERROR_LIMIT);
    if (!strstr(error.message, words)) fail_msg("%s", error.message);
    free(file->text);
    *file = (text_buffer){0};
}

static void deep_nesting_is_refused_through_aliases_too(void **state) {
    (void)state;
    text_buffer file = {0};
    for (int i = 0; i < 100000; i++) print(&file, "[");
    assert_past_limit(&file, "64 levels");
    print(&file, "- &a0 []\n");
    for (int i = 1; i < 100; i++) print(&file, "- &a%d [*a%d]\n", i, i - 1);
    assert_past_limit(&file, "64 levels");
}

static void aliases_count_as_what_they_stand_for(void **state) {
    (void)state;
    text_buffer file = {0};
    print(&file, "- &a0 []\n");
    for (int i = 1; i < 40; i++) print(&file, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    assert_past_limit(&file, "with aliases written out");
}

static void maps_and_reactions_have_limits(void **state) {
    (void)state;
    text_buffer file = {0};
    print(&file, "size: [9, 9]\ndraw:\n  material: sand\n  map: ");
    for (int i = 0; i <= ASH_MAX_WORLD_SIDE; i++) print(&file, "x");
    assert_past_limit(&file, "the map is 16385x1");

    print(&file, "size: [9, 9]\nmaterials:\n  m0: {phase: solid}\n");
    for (int i = 1; i < 800; i++) {
        print(&file, "  m%d: {inherits: m%d, reactions: {with: m%d, becomes: ash}}\n", i, i - 1, i);
    }
    assert_past_limit(&file, "over 270000 reactions");
}

static void a_file_past_the_size_limit_is_not_read(void **state) {
    (void)state;
    // Only its start is there: enough to tell it from a save, which may be larger.
    memory_file memory_files[] = {{"huge.yaml", "# materials", (256 << 20) + 1}, {0}};
    assert_scene_refused((refusal){"materials: huge.yaml", 1, "limit of 256 MiB"}, memory_files);
}

// The sanitizers are the main check here.
static void damaged_files_load_or_name_a_line(void **state) {
    (void)state;
    const char marks[] = "[]{}:,-#&*|>'\" \n\t0.e";
    uint32_t random = 1;
    for (int round = 0; round < 1500; round++) {
        char text[sizeof CLEAN];
        memcpy(text, CLEAN, sizeof text);
        for (int i = 0; i <= round % 3; i++) {
            random = random * 1664525 + 1013904223;
            text[(random >> 8) % (sizeof text - 1)] = marks[(random >> 24) % (sizeof marks - 1)];
        }
        ash_error error = {0};
        ash_scene *scene = load_scene(text, NULL, &error);
        assert_int_equal(scene == NULL, error.line > 0);
        ash_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_and_encodings_do_not_matter),
        cmocka_unit_test(spelling_and_layout_do_not_matter),
        cmocka_unit_test(surrogate_pairs_are_characters_only_in_double_quotes),
        cmocka_unit_test(broken_yaml_is_explained),
        cmocka_unit_test(deep_nesting_is_refused_through_aliases_too),
        cmocka_unit_test(aliases_count_as_what_they_stand_for),
        cmocka_unit_test(maps_and_reactions_have_limits),
        cmocka_unit_test(a_file_past_the_size_limit_is_not_read),
        cmocka_unit_test(damaged_files_load_or_name_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
