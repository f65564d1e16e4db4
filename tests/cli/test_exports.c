// Exports are read back with ffmpeg, and compared with the same frames as numbered PNGs.
#include "cli/shell.h"
#include "media/picture.h"
#include "media/quantize.h"
#include "media/yuv.h"

#include <ashfall/fire.h>
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint8_t expected[sizeof out];
static size_t expected_size;

static const char *probe(const char *file, const char *entries) {
    return run("ffprobe -v error -count_frames -show_entries %s -of csv=p=0 'file:%s'", entries,
               file);
}

// Leaves RGBA frames in `out`. `input` is ffmpeg's arguments. With a fixed input rate, every
// version of ffmpeg gives each frame once, whatever its delay.
static void decode(const char *input) {
    run("ffmpeg -v error -r 1 %s -sws_flags neighbor+accurate_rnd+full_chroma_int "
        "-f rawvideo -pix_fmt rgba -",
        input);
    assert_true(out_size > 0);
}

static void expect(const char *input) {
    decode(input);
    memcpy(expected, out, expected_size = out_size);
}

// The mean error of the channels from `first` to `last`.
static double error_of(const char *input, size_t first, size_t last) {
    decode(input);
    assert_int_equal(out_size, expected_size);
    double sum = 0;
    for (size_t i = 0; i < out_size; i++)
        if (i % 4 >= first && i % 4 <= last) sum += abs((uint8_t)out[i] - expected[i]);
    return sum * 4 / (double)(out_size * (last - first + 1));
}

static void a_png_is_the_last_frame_with_crisp_cells(void **state) {
    (void)state;
    run("r='ashfall render pile.yaml --ticks 7'; $r --fps 30 --scale 1 -o f%%02d.png && "
        "$r --scale 3 -o last.PNG && $r --view 10,5,20,8 --scale 1 -o part.png");
    assert_string_equal(run("ls f*"), "f00.png\nf01.png\nf02.png\nf03.png\n");
    expect("-i f03.png -vf format=rgba,scale=123:93:flags=neighbor");
    assert_true(error_of("-i last.PNG", 0, 3) == 0);
    expect("-i f03.png -vf crop=20:8:10:5");
    assert_true(error_of("-i part.png", 0, 3) == 0);
}

static void a_picture_can_be_of_one_layer(void **state) {
    (void)state;
    run("echo '{size: [40, 20], ambient: 0, draw: {material: wall, rect: [0, 0, 40, 20]}}' "
        ">w.yaml; "
        "ashfall render w.yaml --ticks 0 --scale 1 --layer Occlusion -o opaque.png && "
        "ashfall render w.yaml --ticks 0 --scale 1 --layer light -o dark.png");
    expect("-i dark.png -vf negate");
    assert_true(error_of("-i opaque.png", 0, 3) == 0);
    assert_refused("ashfall render w.yaml --layer glow -o a.png", 2, "color, emission, light or");
    assert_refused("ashfall render w.yaml --layer light --thermal -o a.png", 2, "not both");
}

static void a_view_follows_a_character_or_the_focus(void **state) {
    (void)state;
    run("printf 'size: [256, 128]\\nendless: true\\ndraw:\\n- {material: brick, rect: [-900, 64, "
        "1100, 9]}\\n"
        "- {character: ada, at: [128, 64], speed: 8}\\n- {character: ada, move: -1}\\n"
        "- {material: brick, rect: [-400, 0, 9, 64]}' >walk.yaml; cp walk.yaml far.yaml; "
        "printf '\\n- {focus: [-700, 60], tick: 3}' >>far.yaml; r='ashfall render --scale 1 "
        "--ticks 200'; "
        "$r walk.yaml --follow ada --view 0,0,40,40 -o ada.png && "
        "$r far.yaml --follow focus --view 0,0,40,40 -o focus.png && "
        "$r far.yaml --view -720,40,40,40 -o there.png && $r walk.yaml --view -408,38,40,40 -o "
        "wall.png");
    expect("-i there.png");
    assert_true(error_of("-i focus.png", 0, 3) == 0);
    // Without --follow she waits at the live area's edge, so only she is missing at the wall.
    expect("-i wall.png -vf crop=10:40:4:0");
    assert_true(error_of("-i ada.png -vf crop=10:40:4:0", 0, 3) < 1);
    assert_refused("ashfall render walk.yaml --ticks 3 --follow bob -o bob.png", 2,
                   "no character 'bob'");
}

static void a_png_that_is_painted_in_bands_has_no_seam(void **state) {
    (void)state;
    run("printf 'size: [16384, 300]\\ndraw: {material: wood, circle: [60, 256, 30], burning: "
        "true}' "
        ">wide.yaml; r='ashfall render wide.yaml --ticks 20 --scale 1'; "
        "$r -o all.png && $r --view 0,0,120,300 -o part.png");
    expect("-i part.png");
    assert_true(error_of("-i all.png -vf crop=120:300:0:0", 0, 3) == 0);
}

static void every_color_gets_its_nearest_entry(void **state) {
    (void)state;
    quantizer colors;
    assert_true(quantizer_init(&colors, &(ash_error){0}));
    for (uint32_t i = 0; i < 3000; i++) quantizer_count(&colors, i * 0x9E3779B1U >> 8, 1 + i % 50);
    quantizer_choose(&colors);
    for (int i = 0; i < colors.seen_count; i++) {
        const uint32_t rgb = colors.seen[i].rgb;
        const int chosen = color_distance(rgb, colors.palette[quantizer_entry(&colors, rgb)]);
        for (int other = 0; other < colors.palette_count; other++)
            assert_true(chosen <= color_distance(rgb, colors.palette[other]));
    }
    quantizer_free(&colors);
}

static void video_frames_are_the_same_whether_enlarged_before_or_after(void **state) {
    (void)state;
    uint32_t cells[5 * 3], pixels[30 * 18];
    for (uint32_t i = 0; i < 5 * 3; i++) cells[i] = (i + 1) * 0x9E3779B1U;
    for (int scale = 1; scale <= 6; scale++) {
        yuv_frame before, after;
        assert_true(yuv_init(&before, 5 * scale, 3 * scale, true, &(ash_error){0}));
        assert_true(yuv_init(&after, 5 * scale, 3 * scale, true, &(ash_error){0}));
        for (int i = 0; i < before.width * before.height; i++) {
            const int x = i % before.width / scale, y = i / before.width / scale;
            pixels[i] = cells[(y < 3 ? y : 2) * 5 + (x < 5 ? x : 4)];
        }
        yuv_convert(&before, &(picture){pixels, before.width, before.height}, 1);
        yuv_convert(&after, &(picture){cells, 5, 3}, scale);
        assert_memory_equal(before.bytes, after.bytes, before.size);
        yuv_free(&before);
        yuv_free(&after);
    }
}

static void a_gif_with_few_colors_is_exact(void **state) {
    (void)state;
    run("for o in a.gif %%d.png; do "
        "ashfall fire --classic --size 33x21 --scale 2 --frames 20 -o $o || exit; done");
    expect("-i %d.png");
    assert_true(error_of("-i a.gif", 0, 3) == 0);
}

static void a_gif_with_many_colors_is_close(void **state) {
    (void)state;
    run("for o in a.gif %%d.png; do "
        "ashfall render showcase --ticks 60 --fps 2 --scale 1 -o $o || exit; done");
    expect("-i %d.png");
    assert_true(error_of("-i a.gif", 0, 2) < 2);
}

static void a_gif_plays_at_the_stated_rate(void **state) {
    (void)state;
    run("ashfall fire --size 8x8 --frames 6 --fps 30 -o a.gif");
    assert_string_equal(probe("a.gif", "packet=duration"), "3\n4\n3\n3\n4\n3\n");
    run("ashfall render pile.yaml --ticks 120 --scale 1 -o a.gif");
    assert_string_equal(probe("a.gif", "stream=duration,nb_read_frames"), "2.000000,60\n");
}

static void an_mp4_has_the_right_frames_tags_and_colors(void **state) {
    (void)state;
    run("ashfall fire --size 33x21 --frames 12 --fps 24 -o odd.mp4");
    assert_string_equal(probe("odd.mp4", "stream=codec_name,width,height,pix_fmt,color_space,"
                                         "r_frame_rate,nb_read_frames"),
                        "h264,34,22,yuv420p,bt709,24/1,12\n");
    decode("-i odd.mp4");
    assert_true((uint8_t)out[out_size - 4] > 128); // The added corner is alight, and not black.

    // One strong color shows a wrong matrix or range, and flames show a wrong place.
    run("printf '20e020\\n20e020\\n' >flat.hex");
    for (int i = 0; i < 8; i++) {
        const bool flat = i < 4;
        const int scale = 1 + i % 4;
        run("for o in a.mp4 %%d.png; do ashfall fire blur --palette %s --size 96x64 "
            "--frames 3 --scale %d -o $o || exit; done",
            flat ? "flat.hex" : "green", scale);
        expect("-i %d.png");
        // At scale 1, four cells share a color sample. That alone is an error of 3.4 when the video
        // is lossless, and compression brings it to 5.0.
        assert_true(error_of("-i a.mp4", 0, 2) < (flat ? 2 : scale == 1 ? 6 : 4));
    }
}

static void video_keeps_a_saturated_color(void **state) {
    (void)state;
    run("printf 'ff6000\\nff6000\\n' >flat.hex; for o in a.mp4 a.webm %%d.png; do "
        "ashfall fire --palette flat.hex --size 96x64 --frames 3 -o $o || exit; done");
    expect("-i %d.png");
    for (size_t channel = 0; channel < 3; channel++) {
        assert_true(error_of("-i a.mp4", channel, channel) <= 2);
        assert_true(error_of("-i a.webm", channel, channel) <= 2);
    }
}

static void transparency_reaches_png_gif_and_webm(void **state) {
    (void)state;
    run("for o in a.webm a.gif %%d.png; do "
        "ashfall render pile.yaml --transparent --ticks 30 --fps 10 --scale 2 -o $o || exit; done");
    expect("-i %d.png");
    assert_int_equal(expected[3], 0);
    assert_int_equal(expected[expected_size - 1], 255);
    assert_true(error_of("-i a.gif", 3, 3) == 0);
    assert_true(error_of("-c:v libvpx-vp9 -i a.webm", 3, 3) < 2);
}

static void a_loop_has_no_seam(void **state) {
    (void)state;
    run("ashfall fire doom --size 40x30 --loop --frames 20 --fps 30 -o %%d.png");
    ash_fire_def def = ash_default_fire_def();
    def.width = 40;
    def.height = 30;
    def.rate = 30;
    def.loop = 20;
    ash_fire *fire = ash_fire_create(&def, NULL);
    ash_fire_settle(fire);
    for (int frame = 0; frame <= 20; frame++) ash_fire_step(fire);
    ash_fire_paint(fire, ASH_FIRE_OPAQUE, expected, 40 * 4);
    expected_size = 40 * 4 * 30;
    ash_fire_destroy(fire);
    assert_true(error_of("-i 0.png", 0, 3) == 0);
    assert_true(error_of("-i 19.png", 0, 3) > 0);
}

static void an_atlas_points_at_each_frame_of_its_sheet(void **state) {
    (void)state;
    run("for o in 'a \"b.json' %%d.png; do ashfall fire --size 20x14 --scale 2 --frames 7 "
        "--fps 25 --transparent -o \"$o\" || exit; done");
    json_t *atlas = json_load_file("a \"b.json", 0, NULL);
    json_t *frames, *names;
    const char *image, *tag;
    int last, x, y, width, height, duration;
    assert_int_equal(json_unpack(atlas, "{so s{so} s{ss s[{ss si}]}}", "frames", &frames,
                                 "animations", "a \"b", &names, "meta", "image", &image,
                                 "frameTags", "name", &tag, "to", &last),
                     0);
    assert_string_equal(tag, "a \"b");
    assert_int_equal(last, 6);
    assert_int_equal(json_object_size(frames), 7);
    for (size_t i = 0; i < 7; i += 3) {
        const char *name = json_string_value(json_array_get(names, i));
        assert_int_equal(json_unpack(frames, "{s{s{si si si si} si}}", name, "frame", "x", &x, "y",
                                     &y, "w", &width, "h", &height, "duration", &duration),
                         0);
        assert_int_equal(duration, 40);
        char input[128];
        snprintf(input, sizeof input, "-i %zu.png", i);
        expect(input);
        snprintf(input, sizeof input, "-i '%s' -vf crop=%d:%d:%d:%d", image, width, height, x, y);
        assert_true(error_of(input, 0, 3) == 0);
    }
    json_decref(atlas);
}

static void any_file_name_is_only_a_name(void **state) {
    (void)state;
    run("mkdir -- -d c:d; for o in -x.mp4 a:b.mp4 '$(a) %%d.mp4' -d/a.mp4 c:d/a.mp4; do "
        "ashfall fire --size 8x8 --frames 1 -o \"$o\" && test -s \"./$o\" || exit; done");
}

static void a_replaced_file_keeps_its_mode_and_its_links(void **state) {
    (void)state;
    run("echo old >a.png; chmod 640 a.png; ln -s a.png link.png; umask 022; "
        "for o in link.png new.png; do ashfall fire --size 8x8 -o $o; done; cmp a.png new.png");
    assert_string_equal(run("ls -l a.png link.png new.png | cut -c1-7"),
                        "-rw-r--\nlrwxrwx\n-rw-r--\n");
    assert_string_equal(run("find . -perm 640"), "./a.png\n");
}

static const char *const OUTPUTS[] = {"a.png", "a%d.png", "a.gif", "a.mp4", "a.webm", "a.json"};
enum { OUTPUT_COUNT = sizeof OUTPUTS / sizeof *OUTPUTS };

static void make_old_files(void) {
    run("mkdir o; cd o; for f in a.png a0.png a.gif a.mp4 a.webm a.json a.sheet.png; do "
        "echo old >$f; done; cp -R . ../before");
}

static void assert_old_files_stand_alone(void) {
    run("diff -r before o >&2");
}

static void old_files_survive_a_full_disk(void **state) {
    (void)state;
    make_old_files();
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        char command[128];
        snprintf(command, sizeof command,
                 "ulimit -f 4; ashfall fire --size 200x200 --frames 3 -o o/%s", OUTPUTS[i]);
        assert_refused(command, 1, "cannot write o/a");
    }
    assert_old_files_stand_alone();
}

static void old_files_survive_a_signal(void **state) {
    (void)state;
    make_old_files();
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        const int number = i % 2 ? SIGINT : SIGTERM;
        assert_int_equal(
            shell("ashfall render pile.yaml --ticks 3000000 --fps 1 --scale 1 -o o/%s & "
                  "while kill -0 $! && ! ls o/.ashfall-*; do sleep 0.01; done; "
                  "kill -%d $!; wait $!",
                  OUTPUTS[i], number),
            128 + number);
    }
    assert_old_files_stand_alone();
}

static void old_files_survive_a_kill_and_the_next_export_cleans_up(void **state) {
    (void)state;
    make_old_files();
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        // The pipe stays open until an orphaned ffmpeg has ended too.
        assert_int_equal(
            shell("ashfall render pile.yaml --ticks 3000000 --fps 1 --scale 1 -o o/%s & "
                  "while kill -0 $! && ! ls o/.ashfall-*.0; do sleep 0.01; done; "
                  "kill -KILL $!; wait $!",
                  OUTPUTS[i]),
            128 + SIGKILL);
        run("ashfall render pile.yaml --ticks 0 -o o/next.png && rm o/next.png");
        assert_old_files_stand_alone();
    }
}

static void an_export_spares_the_files_of_one_that_is_running(void **state) {
    (void)state;
    run("ashfall render pile.yaml --ticks 1000000000 -o slow.png & "
        "while kill -0 $! && ! ls .ashfall-*.0; do sleep 0.01; done; ls .ashfall-* >before; "
        "ashfall render pile.yaml --ticks 0 -o quick.png; ls .ashfall-* >after; "
        "kill $!; wait; test -s quick.png && test -s before && cmp before after");
}

static void old_files_survive_a_missing_or_dying_ffmpeg(void **state) {
    (void)state;
    make_old_files();
    assert_refused("PATH=$ASHFALL_FOLDER; ashfall fire -o o/a.mp4", 1, "install ffmpeg");
    run("PATH=$ASHFALL_FOLDER; for o in a.gif a.png; do ashfall fire --size 8x8 -o $o || exit; "
        "done");
    static const char *const endings[][2] = {
        {"echo no such encoder >&2; exit 1", "ffmpeg failed: no such encoder"},
        {"cat >/dev/null; exit 1", "ffmpeg failed"},
        {"exit 0", "ffmpeg failed"},
        {"kill -KILL $$", "ffmpeg failed"},
    };
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        run("printf '#!/bin/sh\\n%s\\n' >ffmpeg; chmod +x ffmpeg", endings[i][0]);
        assert_refused("PATH=$PWD:$PATH; ashfall fire --frames 3 -o o/a.mp4", 1, endings[i][1]);
    }
    assert_old_files_stand_alone();
}

static void a_missing_encoder_is_named_with_a_format_that_works(void **state) {
    (void)state;
    run("cat >ffmpeg <<END\n#!/bin/sh\n"
        "case \"\\$*\" in\n"
        "-encoders) '$(command -v ffmpeg)' -encoders | grep -v \" \\$LACKS \" ;;\n"
        "*) echo Unrecognized option >&2; exit 1 ;;\n"
        "esac\nEND\nchmod +x ffmpeg");
    assert_refused("PATH=$PWD:$PATH LACKS=libx264 ashfall fire -o a.mp4", 1,
                   "without the libx264 encoder. Write .webm");
    assert_refused("PATH=$PWD:$PATH LACKS=libvpx-vp9 ashfall fire -o a.webm", 1,
                   "without the libvpx-vp9 encoder. Write .mp4");
    assert_refused("PATH=$PWD:$PATH LACKS=libx264 ashfall fire -o a.webm", 1,
                   "ffmpeg failed: Unrecognized option");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_png_is_the_last_frame_with_crisp_cells),
        SCRATCH_TEST(a_picture_can_be_of_one_layer),
        SCRATCH_TEST(a_view_follows_a_character_or_the_focus),
        SCRATCH_TEST(a_png_that_is_painted_in_bands_has_no_seam),
        cmocka_unit_test(every_color_gets_its_nearest_entry),
        cmocka_unit_test(video_frames_are_the_same_whether_enlarged_before_or_after),
        SCRATCH_TEST(a_gif_with_few_colors_is_exact),
        SCRATCH_TEST(a_gif_with_many_colors_is_close),
        SCRATCH_TEST(a_gif_plays_at_the_stated_rate),
        SCRATCH_TEST(an_mp4_has_the_right_frames_tags_and_colors),
        SCRATCH_TEST(video_keeps_a_saturated_color),
        SCRATCH_TEST(transparency_reaches_png_gif_and_webm),
        SCRATCH_TEST(a_loop_has_no_seam),
        SCRATCH_TEST(an_atlas_points_at_each_frame_of_its_sheet),
        SCRATCH_TEST(any_file_name_is_only_a_name),
        SCRATCH_TEST(a_replaced_file_keeps_its_mode_and_its_links),
        SCRATCH_TEST(old_files_survive_a_full_disk),
        SCRATCH_TEST(old_files_survive_a_signal),
        SCRATCH_TEST(old_files_survive_a_kill_and_the_next_export_cleans_up),
        SCRATCH_TEST(an_export_spares_the_files_of_one_that_is_running),
        SCRATCH_TEST(old_files_survive_a_missing_or_dying_ffmpeg),
        SCRATCH_TEST(a_missing_encoder_is_named_with_a_format_that_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
