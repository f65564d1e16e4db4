#include "paint/patterns.h"

#include "base/numbers.h"
#include "base/random.h"
#include "paint/palette.h"

#include <limits.h>
#include <string.h>

// Random bits for one block of a lattice that repeats with the tile. Sides are powers of two.
static uint32_t block_bits(int column, int row, int block_width, int block_height) {
    return (uint32_t)random_at((uint64_t)block_width << 8 | (uint64_t)block_height,
                               column & (PATTERN_WIDTH / block_width - 1),
                               row & (PATTERN_HEIGHT / block_height - 1));
}

// `part` of `whole`, in 256ths, slow at both ends.
static int ease(int part, int whole) {
    const int t = part * 256 / whole;
    return t * t * (3 * 256 - 2 * t) >> 16;
}

// Smooth hills from 0 to 255, each about one block in size.
static int noise(int x, int y, int block_width, int block_height) {
    const int across = ease(x % block_width, block_width);
    const int down = ease(y % block_height, block_height);
    int sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner & 1, lower = corner >> 1;
        const uint32_t bits = block_bits(x / block_width + right, y / block_height + lower,
                                         block_width, block_height);
        sum += (int)(bits & 255) * (right ? across : 256 - across) * (lower ? down : 256 - down);
    }
    return sum >> 16;
}

// The slab that a place belongs to: that of the nearest of some scattered points.
static uint32_t slab_at(int x, int y) {
    enum { WIDTH = 16, HEIGHT = 8 };
    uint32_t slab = 0;
    int nearest = INT_MAX;
    for (int row = y / HEIGHT - 1; row <= y / HEIGHT + 1; row++)
        for (int column = x / WIDTH - 1; column <= x / WIDTH + 1; column++) {
            const uint32_t bits = block_bits(column, row, WIDTH, HEIGHT);
            const int dx = column * WIDTH + (int)(bits % WIDTH) - x;
            const int dy = row * HEIGHT + (int)(bits / WIDTH % HEIGHT) - y;
            const int distance = dx * dx + 3 * dy * dy;
            if (distance >= nearest) continue;
            nearest = distance;
            slab = bits >> 8;
        }
    return slab;
}

// Slabs, each with a lit upper lip and a crack under it. In places the cracks close up.
static void fill_rock(uint8_t rows[PATTERN_HEIGHT][PATTERN_WIDTH]) {
    for (int x = 0; x < PATTERN_WIDTH; x++) {
        uint32_t above = slab_at(x, PATTERN_HEIGHT - 1), slab = slab_at(x, 0);
        for (int y = 0; y < PATTERN_HEIGHT; y++) {
            const uint32_t below = slab_at(x, y + 1);
            const int relief = (noise(x, y, 32, 16) + 40) / 64;
            int level = (int)(slab % 3) - 1;
            if (slab != below)
                level -= relief;
            else if (slab != above && relief > 1)
                level++;
            rows[y][x] = (uint8_t)max_int(level, -3);
            above = slab;
            slab = below;
        }
    }
}

static int wood_grain_at(int x, int y) {
    const int waver = noise(x, y, 32, 16) / 64;
    const int streak = noise(x, y + waver, 16, 1);
    return streak < 60 ? -3 : streak < 100 ? -1 : streak < 190 ? 0 : 1;
}

static int masonry_at(int x, int y) {
    enum { WIDTH = 8, HEIGHT = 4 };
    const int course = y / HEIGHT, along = x + course % 2 * WIDTH / 2;
    if (y % HEIGHT == HEIGHT - 1 || along % WIDTH == WIDTH - 1) return -3;
    return (int)(block_bits(along / WIDTH, course, WIDTH, HEIGHT) % 3) - 1 + (y % HEIGHT == 0);
}

static int glint_at(int x, int y) {
    const int diagonal = (x + y) % 32;
    return diagonal < 4 || diagonal == 6 ? TONE_GLINT : 0;
}

static int cloud_at(int x, int y) {
    const int sum = 2 * noise(x, y, 16, 16) + noise(x, y, 8, 4);
    return clamp_int((sum - 128) / 2, 0, 255);
}

static int ripple_at(int x, int y) {
    return (3 * noise(x, y, 16, 8) + noise(x, y, 8, 4)) * 15 / 128;
}

// Scatters stones that overlap, each lit from the upper left. The gaps between them are dark.
static void fill_stones(uint8_t middles[PATTERN_HEIGHT][PATTERN_WIDTH],
                        uint8_t lights[PATTERN_HEIGHT][PATTERN_WIDTH]) {
    enum { GAP = 84, PLACES = PATTERN_WIDTH * PATTERN_HEIGHT, CELLS_A_STONE = 7 };
    static const uint8_t shapes[][2 * STONE_REACH_Y + 1][2 * STONE_REACH_X + 1] = {
        {{0, 150, 150, 140, 0}, {140, 132, 128, 124, 108}, {0, 104, 100, 92, 0}},
        {{0, 150, 144, 0, 0}, {0, 136, 128, 116, 0}, {0, 0, 100, 92, 0}},
        {{0, 0, 150, 144, 0}, {140, 140, 128, 116, 0}, {100, 100, 96, 0, 0}},
        {{0, 148, 140, 0, 0}, {0, 116, 104, 0, 0}, {0, 0, 0, 0, 0}},
    };
    memset(middles, stone_middle_code(0, 0), PLACES);
    memset(lights, GAP, PLACES);
    for (int stone = 0; stone < PLACES / CELLS_A_STONE; stone++) {
        const uint64_t bits = random_at(0, stone, 0);
        for (int dy = -STONE_REACH_Y; dy <= STONE_REACH_Y; dy++) {
            for (int dx = -STONE_REACH_X; dx <= STONE_REACH_X; dx++) {
                const int light = shapes[bits >> 32 & 3][dy + STONE_REACH_Y][dx + STONE_REACH_X];
                const int x = ((uint16_t)bits + dx) & (PATTERN_WIDTH - 1);
                const int y = ((uint16_t)(bits >> 16) + dy) & (PATTERN_HEIGHT - 1);
                if (!light) continue;
                middles[y][x] = (uint8_t)stone_middle_code(-dx, -dy);
                lights[y][x] = (uint8_t)light;
            }
        }
    }
}

void ash_patterns_fill(ash_patterns *patterns) {
    fill_rock(patterns->rows[PATTERN_ROCK]);
    fill_stones(patterns->rows[PATTERN_STONE_MIDDLE], patterns->rows[PATTERN_STONE_LIGHT]);
    for (int y = 0; y < PATTERN_HEIGHT; y++)
        for (int x = 0; x < PATTERN_WIDTH; x++) {
            patterns->rows[PATTERN_WOOD][y][x] = (uint8_t)wood_grain_at(x, y);
            patterns->rows[PATTERN_MASONRY][y][x] = (uint8_t)masonry_at(x, y);
            patterns->rows[PATTERN_GLINT][y][x] = (uint8_t)glint_at(x, y);
            patterns->rows[PATTERN_CLOUD][y][x] = (uint8_t)cloud_at(x, y);
            patterns->rows[PATTERN_RIPPLE][y][x] = (uint8_t)ripple_at(x, y);
        }
}
