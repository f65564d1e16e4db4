// No output may replace a file that the same command reads.
#include "cli/shell.h"

#include <stdio.h>

static const char SCENE[] = "render in/cave.json --ticks 6 --scale 1 -o";
static const char FIRE[] = "fire --size 8x8 --frames 3 --mask in/mask.png --palette in/red.hex -o";

static void make_inputs(void) {
    run("mkdir in && cd in && for f in level texture mask; do "
        "ashfall fire --size 8x8 -o $f.png || exit; done && "
        "printf '000000\\nff0000\\n' >red.hex && "
        "echo 'brick: {inherits: stone, texture: texture.png}' >brick.txt && "
        "echo '{\"size\": [9, 9], \"materials\": \"brick.txt\", "
        "\"draw\": {\"material\": \"brick\", \"image\": \"level.png\"}}' >cave.json && "
        "cp -R . ../before");
}

static void assert_input_is_spared(const char *command, const char *output) {
    char line[256];
    snprintf(line, sizeof line, "ashfall %s %s", command, output);
    assert_refused(line, 2, "which this command reads");
    run("diff -r before in >&2");
}

static void an_input_is_spared_by_any_path(void **state) {
    (void)state;
    make_inputs();
    run("ln -s in folder");
    assert_input_is_spared(SCENE, "in/level.png");
    assert_input_is_spared(SCENE, "$PWD/in/../in/texture.png");
    assert_input_is_spared(SCENE, "folder/cave.json");
    assert_input_is_spared(FIRE, "./in/mask.png");
    assert_input_is_spared("run in/cave.json --save", "in/cave.json");
    assert_input_is_spared("run in/cave.json --save", "in/brick.txt");
    run("for i in 1 2; do ashfall %s in/new.png || exit; done", SCENE);
}

static void every_output_spares_every_input_behind_a_link(void **state) {
    (void)state;
    static const char *const inputs[][2] = {{SCENE, "cave.json"}, {SCENE, "level.png"},
                                            {SCENE, "brick.txt"}, {SCENE, "texture.png"},
                                            {FIRE, "mask.png"},   {FIRE, "red.hex"}};
    // The argument of -o, and one of the files that it writes.
    static const char *const outputs[][2] = {{"o/a.png", "a.png"},       {"o/%d.png", "2.png"},
                                             {"o/a.gif", "a.gif"},       {"o/a.mp4", "a.mp4"},
                                             {"o/a.webm", "a.webm"},     {"o/a.json", "a.json"},
                                             {"o/a.json", "a.sheet.png"}};
    make_inputs();
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        for (size_t o = 0; o < sizeof outputs / sizeof *outputs; o++) {
            run("rm -rf o; mkdir o; ln %s $PWD/in/%s o/%s", (i + o) % 2 ? "-s" : "", inputs[i][1],
                outputs[o][1]);
            assert_input_is_spared(inputs[i][0], outputs[o][0]);
            run("test \"$(ls -A o)\" = %s", outputs[o][1]);
        }
    }
}

static void a_save_is_replaced_only_by_its_own_continuation(void **state) {
    (void)state;
    run("mkdir in && ashfall run pile.yaml --ticks 1 --save in/a.ash && "
        "ashfall run in/a.ash --ticks 1 --save in/a.ash && echo \"save: $PWD/in/a.ash\" >on.txt "
        "&& "
        "ln -s in/a.ash a.png && cp -R in before");
    assert_holds(run("ashfall run in/a.ash --ticks 0"), "tick     2\n");
    assert_input_is_spared("run on.txt --save", "in/a.ash");
    assert_input_is_spared("run /dev/stdin <on.txt --save", "on.txt");
    assert_input_is_spared("render in/a.ash -o", "a.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_input_is_spared_by_any_path),
        SCRATCH_TEST(every_output_spares_every_input_behind_a_link),
        SCRATCH_TEST(a_save_is_replaced_only_by_its_own_continuation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
