#include "cli/shell.h"

#include <ashfall/ashfall.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *report_of(const char *arguments) {
    json_t *report = json_loads(run("ashfall run %s --json", arguments), 0, NULL);
    assert_non_null(report);
    assert_string_equal(err, "");
    return report;
}

static void report_has_every_field(void **state) {
    (void)state;
    json_t *report = report_of("pile.yaml --ticks 50 --threads 2");
    int tick, threads, awake, sand, burning;
    const char *hash, *simd, *first_material;
    double mean, worst;
    assert_int_equal(json_unpack(report, "{si ss ss si sf sf si s[s] s{si} si s[!] s[!] !}", "tick",
                                 &tick, "hash", &hash, "simd", &simd, "threads", &threads,
                                 "ms_per_tick", &mean, "worst_tick_ms", &worst, "awake_chunks",
                                 &awake, "materials", &first_material, "counts", "sand", &sand,
                                 "burning", &burning, "bodies", "characters"),
                     0);
    assert_int_equal(tick, 50);
    assert_int_equal(strspn(hash, "0123456789abcdef"), 16);
    assert_string_equal(simd, ash_simd_name(ash_simd_best()));
    assert_int_equal(threads, 2);
    assert_true(mean > 0 && worst >= mean);
    assert_string_equal(first_material, "air");
    assert_int_equal(sand, 48);
    assert_int_equal(burning, 0);
    assert_holds(run("ashfall run pile.yaml --ticks 50"), hash);
    json_decref(report);
}

static void cells_are_rows_of_indices_into_materials(void **state) {
    (void)state;
    run("echo '{size: [5000, 2], draw: [{material: steam, rect: [4095, 1, 2, 1]}]}' >wide.yaml");
    json_t *report = report_of("wide.yaml --ticks 0 --cells");
    const json_t *rows = json_object_get(report, "cells");
    assert_int_equal(json_array_size(rows), 2);
    for (size_t y = 0; y < 2; y++) {
        const json_t *row = json_array_get(rows, y);
        assert_int_equal(json_array_size(row), 5000);
        for (size_t x = 0; x < 5000; x++) {
            const size_t index = (size_t)json_integer_value(json_array_get(row, x));
            const json_t *name = json_array_get(json_object_get(report, "materials"), index);
            assert_string_equal(json_string_value(name),
                                y == 1 && (x == 4095 || x == 4096) ? "steam" : "air");
        }
    }
    json_decref(report);
}

static void temperatures_are_rows_of_degrees(void **state) {
    (void)state;
    run("printf 'size: [4, 2]\\ndraw: {material: metal, rect: [1, 1, 2, 1], temperature: 300.5}' "
        ">hot.yaml");
    assert_holds(run("ashfall run hot.yaml --ticks 0 --temperatures"),
                 "\n\n20 20 20 20\n20 300.5 300.5 20\n");
    assert_holds(run("ashfall run hot.yaml --ticks 0 --temperatures --json"),
                 ", \"temperatures\": [\n[20,20,20,20],\n[20,300.5,300.5,20]]}\n");
}

static void only_the_seed_changes_the_hash(void **state) {
    (void)state;
    static const char *const command = "ashfall run pile.yaml --ticks 30 %s | grep hash";
    char *usual = strdup(run(command, ""));
    assert_string_equal(run(command, "--threads 1"), usual);
    for (ash_simd simd = 0; simd < ASH_SIMD_COUNT; simd++) {
        if (!ash_simd_available(simd)) continue;
        char option[32];
        snprintf(option, sizeof option, "--simd %s", ash_simd_name(simd));
        assert_string_equal(run(command, option), usual);
    }
    assert_string_not_equal(run(command, "--seed 18446744073709551615"), usual);
    free(usual);
}

static void a_printed_scene_runs_like_the_built_in_one(void **state) {
    (void)state;
    assert_holds(run("ashfall scenes"), "showcase");
    run("ashfall scenes showcase >mine.yaml; mkdir showcase; for scene in showcase mine.yaml; do "
        "ashfall run $scene --ticks 5 | grep hash >$scene.hash; done; "
        "test -s showcase.hash && cmp showcase.hash mine.yaml.hash");
}

static void materials_lists_a_file_beside_the_built_in_ones(void **state) {
    (void)state;
    assert_holds(run("ashfall materials"), "sand (powder)");
    assert_holds(run("ashfall materials --yaml >m.yaml && ashfall materials m.yaml"),
                 "water (liquid, from the file)");
    assert_refused("printf '\\n\\n}' >m.yaml; ashfall materials m.yaml", 1, "m.yaml:3");
}

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    static const char *const commands[] = {"play", "render", "run", "fire", "materials", "scenes"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        assert_holds(run("ashfall --help"), commands[i]);
        assert_holds(run("ashfall %s --help", commands[i]), "Examples:\n  ashfall ");
    }
    assert_holds(run("ashfall help fire"), "--palette");
    assert_holds(run("ashfall --version"), ash_simd_name(ash_simd_best()));
}

static void wrong_calls_end_with_status_2(void **state) {
    (void)state;
    static const char *const calls[][2] = {
        {"ashfall", "Usage"},
        {"ashfall rendr", "did you mean 'render'?"},
        {"ashfall run", "needs a SCENE"},
        {"ashfall run a b", "unexpected argument 'b'"},
        {"ashfall run pile.yaml --tikcs=5", "did you mean '--ticks'?"},
        {"ashfall run pile.yaml -xy", "'-xy'"},
        {"ashfall fire --sort-palette -o a.png", "--sort-palette needs a --palette"},
        {"ashfall run pile.yaml --loop", "'run' has no option --loop"},
        {"ashfall run pile.yaml --ticks", "--ticks needs a value"},
        {"ashfall run pile.yaml --json=1", "--json takes no value"},
        {"ashfall run pile.yaml --ticks -1", "not '-1'"},
        {"ashfall run pile.yaml --ticks 5s", "not '5s'"},
        {"ashfall run pile.yaml --seed 18446744073709551616", "whole number"},
        {"ashfall run pile.yaml --threads 65", "from 0 to 64"},
        {"ashfall run pile.yaml --simd mmx", "instruction set"},
        {"ashfall render pile.yaml", "-o FILE"},
        {"ashfall render pile.yaml -o a.avi", "a.avi: the extension must be"},
        {"ashfall render pile.yaml -o a.png --scale 0", "--scale"},
        {"ashfall render pile.yaml -o a.png --view 1,0,41,31", "outside the world"},
        {"ashfall render pile.yaml -o a.gif --fps 60", "at most 50"},
        {"ashfall render pile.yaml -o a.mp4 --transparent", "write .webm"},
        {"ashfall play pile.yaml --terminal", "not a terminal"},
        {"ashfall fire", "not a terminal; to write a file, add -o"},
        {"ashfall fire dom", "did you mean 'doom'?"},
        {"ashfall fire --size 10", "--size"},
        {"ashfall fire --size 0x10", "--size"},
        {"ashfall fire --size 10x99999", "--size"},
        {"ashfall fire --height nan", "--height"},
        {"ashfall fire --wind up", "--wind"},
        {"ashfall fire --classic --wind left", "--classic"},
        {"ashfall fire --palette plaid -o a.png", "plaid"},
        {"ashfall fire --size 8192x8 --scale 3 -o a.png", "limit is 16384"},
        {"ashfall fire --frames 100000 -o a.json", "sprite sheet"},
    };
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        assert_refused(calls[i][0], 2, calls[i][1]);
    assert_string_equal(run("ls -A"), "pile.yaml\n");
}

static void other_failures_end_with_status_1(void **state) {
    (void)state;
    static const char *const calls[][2] = {
        {"ashfall run showcas", "did you mean 'showcase'?"},
        {"ashfall scenes showcas", "did you mean 'showcase'?"},
        {"ashfall run gone.yaml", "gone.yaml"},
        {"sed s/sand/snad/ pile.yaml >bad.yaml; ashfall run bad.yaml", "bad.yaml:4"},
        {"ashfall render pile.yaml -o gone/a.png", "cannot write gone/a.png"},
        {"mkdir d.gif; ashfall render pile.yaml -o d.gif", "it is a folder"},
        {"ashfall fire --mask pile.yaml -o a.png", "pile.yaml: cannot read it as a PNG"},
        {"ashfall fire --palette gone.gpl -o a.png", "cannot read gone.gpl"},
        {"ashfall fire --palette pile.yaml -o a.png", "pile.yaml:1"},
        {"ashfall run \"$(printf 'a\\033[2Jb')\"", "'a?[2Jb'"},
        {"ashfall --version >&-", "standard output"},
        {"ashfall run pile.yaml --json --cells >&-", "standard output"},
        {"ashfall fire --matrix --frames 1 >&-", "standard output"},
    };
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        assert_refused(calls[i][0], 1, calls[i][1]);
}

static void the_matrix_is_the_classic_rule_after_exactly_n_steps(void **state) {
    (void)state;
    run("ashfall fire doom --classic --size 3x4 --frames 1 --matrix | sed 's/3[3-6]/0/g'");
    assert_string_equal(out, "0 0 0\n0 0 0\n0 0 0\n37 37 37\n");
    run("f='ashfall fire --size 30x20 --frames 9 --fps 30 --matrix'; $f >a; $f -o a.gif >b; cmp a "
        "b");
}

static void a_fire_starts_burning_and_can_die_down(void **state) {
    (void)state;
    static const char *const lit = "ashfall fire --size 40x40 --matrix %s | grep -c '[1-9]' || :";
    assert_in_range(atoi(run(lit, "--frames 1")), 20, 40);
    assert_in_range(atoi(run(lit, "--frames 1 --height 25%")), 5, 19);
    assert_int_equal(atoi(run(lit, "--frames 400 --source-off 10")), 0);
}

static void a_mask_may_be_light_dark_or_cut_out(void **state) {
    (void)state;
    static const char *const colors[][2] = {
        {"black", "white"}, {"white", "black"}, {"gray", "red"}, {"black@0", "black"}};
    for (int i = 0; i < 4; i++)
        run("ffmpeg -y -f lavfi -i color=%s:16x16,format=rgba,pad=40:40:12:20:%s -frames 1 m.png "
            "&& ashfall fire --size 40x40 --frames 2 --mask m.png --matrix >%d && cmp 0 %d",
            colors[i][1], colors[i][0], i, i);
    assert_int_equal(shell("ashfall fire --size 40x40 --frames 2 --matrix | cmp - 0"), 1);
}

static void every_shape_that_differs_from_the_border_burns(void **state) {
    (void)state;
    // A background and two shapes. The last three are about equally bright.
    static const char *const colors[][3] = {{"black", "white", "white"},
                                            {"gray", "white", "black"},
                                            {"0x707070", "black", "0xe0e0e0"},
                                            {"0x008200", "red", "0xff00c0"}};
    for (int i = 0; i < 4; i++)
        run("ffmpeg -y -f lavfi -i color=%s:8x8,format=rgb24,pad=16:8:0:0:%s,pad=40:40:0:20:%s "
            "-frames 1 m.png && ashfall fire --classic --size 40x40 --frames 1 --mask m.png "
            "--matrix | sed -n '22,$p' >%d && cmp 0 %d",
            colors[i][1], colors[i][2], colors[i][0], i, i);
    assert_string_equal(run("head -n 1 0 | cut -d ' ' -f 4,12,30"), "37 37 0\n");
}

static void a_mask_may_be_any_kind_of_png(void **state) {
    (void)state;
    static const char *const kinds[] = {"rgb24",    "gray",     "monob", "pal8",
                                        "gray16be", "rgba64be", "ya8",   "rgb24 -flags +ildct"};
    for (int i = 0; i < 8; i++)
        run("ffmpeg -y -f lavfi -i color=white:16x16,format=rgb24,pad=40:40:12:20 -frames 1 "
            "-sws_dither none -pix_fmt %s m.png && "
            "ashfall fire --size 40x40 --frames 2 --mask m.png --matrix >%d && cmp 0 %d",
            kinds[i], i, i);
}

static void paths_may_have_spaces_and_accents(void **state) {
    (void)state;
    run("mkdir 'Mes scènes' && cd 'Mes scènes' && ashfall fire --size 8x8 -o 'île 1.png' && "
        "echo 'grès: {inherits: stone, texture: île 1.png}' >'ma matière.yaml' && "
        "printf '%%s\\n' 'size: [9, 9]' 'materials: ma matière.yaml' "
        "'draw: {material: grès, image: île 1.png}' >'été 日本.yaml' && cd .. && "
        "ashfall run Mes*/été*.yaml --ticks 1 --save 'Mes scènes/à suivre.ash'");
    assert_holds(run("ashfall run 'Mes scènes/à suivre.ash' --ticks 1 --json | tr -d ' '"),
                 "\"grès\":64");
}

static void backslash_n_in_a_text_is_a_line_break(void **state) {
    (void)state;
    run("f='ashfall fire --size 60x60 --frames 1 --matrix --text'; "
        "$f 'A\\nB' >a && $f 'A\nB' >b && $f AB >c && cmp a b && ! cmp a c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(report_has_every_field),
        SCRATCH_TEST(cells_are_rows_of_indices_into_materials),
        SCRATCH_TEST(temperatures_are_rows_of_degrees),
        SCRATCH_TEST(only_the_seed_changes_the_hash),
        SCRATCH_TEST(a_printed_scene_runs_like_the_built_in_one),
        SCRATCH_TEST(materials_lists_a_file_beside_the_built_in_ones),
        SCRATCH_TEST(help_and_version_go_to_standard_output),
        SCRATCH_TEST(wrong_calls_end_with_status_2),
        SCRATCH_TEST(other_failures_end_with_status_1),
        SCRATCH_TEST(the_matrix_is_the_classic_rule_after_exactly_n_steps),
        SCRATCH_TEST(a_fire_starts_burning_and_can_die_down),
        SCRATCH_TEST(a_mask_may_be_light_dark_or_cut_out),
        SCRATCH_TEST(every_shape_that_differs_from_the_border_burns),
        SCRATCH_TEST(a_mask_may_be_any_kind_of_png),
        SCRATCH_TEST(paths_may_have_spaces_and_accents),
        SCRATCH_TEST(backslash_n_in_a_text_is_a_line_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
