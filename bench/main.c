#include "bench.h"

#include <getopt.h>
#include <stdio.h>

static const struct {
    const char *name;
    bench_section *run;
} sections[] = {
    // First, since it measures the memory of the whole process.
    {"endless", bench_endless}, {"sand", bench_sand},     {"mixes", bench_mixes},
    {"threads", bench_threads}, {"scale", bench_scale},   {"bodies", bench_bodies},
    {"play", bench_play},       {"heat", bench_heat},     {"patterns", bench_patterns},
    {"paint", bench_paint},     {"light", bench_light},   {"queries", bench_queries},
    {"fires", bench_fires},     {"saves", bench_saves},   {"circuits", bench_circuits},
    {"combat", bench_combat},   {"worlds", bench_worlds}, {"rollback", bench_rollback},
};
enum { SECTION_COUNT = sizeof sections / sizeof *sections };

static int usage(void) {
    fputs("usage: ashfall_bench [--size WxH] [--scene NAME] [--simd NAME] [--runs N] "
          "[--threads N] [SECTION...]\nsections:",
          stderr);
    for (int i = 0; i < SECTION_COUNT; i++) fprintf(stderr, " %s", sections[i].name);
    fputc('\n', stderr);
    return 2;
}

static bool read_option(int letter, const char *value, bench_options *options) {
    switch (letter) {
    case 'z':
        return sscanf(value, "%dx%d", &options->width, &options->height) == 2 &&
               options->width >= 3 && options->height >= 3;
    case 'r': return sscanf(value, "%d", &options->runs) == 1 && options->runs > 0;
    case 't': return sscanf(value, "%d", &options->threads) == 1 && options->threads > 0;
    case 'c': options->only_scene = value; return true;
    case 'i':
        for (options->simd = 0; options->simd < ASH_SIMD_COUNT; options->simd++)
            if (strcmp(value, ash_simd_name(options->simd)) == 0) return true;
        return false;
    default: return false;
    }
}

int main(int argc, char **argv) {
    static const struct option known[] = {
        {"size", required_argument, NULL, 'z'},    {"runs", required_argument, NULL, 'r'},
        {"threads", required_argument, NULL, 't'}, {"scene", required_argument, NULL, 'c'},
        {"simd", required_argument, NULL, 'i'},    {0}};
    bench_options options = {1024, 1024, 3, 1, ash_simd_best(), NULL};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;)
        if (!read_option(letter, optarg, &options)) return usage();

    bool chosen[SECTION_COUNT] = {0};
    for (int arg = optind; arg < argc; arg++) {
        int i = 0;
        while (i < SECTION_COUNT && strcmp(argv[arg], sections[i].name) != 0) i++;
        if (i == SECTION_COUNT) return usage();
        chosen[i] = true;
    }

    printf("Ashfall %s on %s, best of %d runs\n", ash_version(), ash_simd_name(options.simd),
           options.runs);
    for (int i = 0; i < SECTION_COUNT; i++) {
        if (optind < argc && !chosen[i]) continue;
        printf("\n== %s\n", sections[i].name);
        sections[i].run(&options);
        fflush(stdout);
    }
    return 0;
}
