// Prints a benchmark scene as a scene file, so that the browser and the program can both run it.
#include "yardstick/scenes.h"

#include <stdio.h>

int main(int argc, char **argv) {
    int width, height;
    const scene which = argc == 4 ? scene_named(argv[1]) : SCENE_COUNT;
    if (which == SCENE_COUNT || sscanf(argv[2], "%d", &width) != 1 ||
        sscanf(argv[3], "%d", &height) != 1) {
        fputs("usage: ashfall_bench_scene SCENE WIDTH HEIGHT\n", stderr);
        return 2;
    }
    printf("size: [%d, %d]\ncollapse: false\ndraw:\n"
           "  - legend: {b: wall, c: sand, d: water, e: oil, f: wood, g: stone, h: acid, i: fire}\n"
           "    at: [0, 0]\n    map: |\n",
           width, height);
    for (int y = 0; y < height; y++) {
        fputs("      ", stdout);
        for (int x = 0; x < width; x++)
            putchar(".bcdefghi"[scene_cell(which, x, y, width, height)]);
        putchar('\n');
    }
    return 0;
}
