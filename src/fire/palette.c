// The built-in palettes, and how a palette becomes a color for each heat.
#include "fire/palette.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct built_in {
    const char *name;
    const uint32_t *colors; // NULL for the blur fire's, which has a formula.
    int count;
    enum { GRADIENT, BANDS, SOLID_BANDS } style;
} built_in;

#define COLORS(...)                                                                                \
    (const uint32_t[]){__VA_ARGS__}, (int)(sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static const built_in built_ins[] = {
    {"flame",
     COLORS(0x000000, 0x480600, 0x981600, 0xD23400, 0xF05C04, 0xFC840C, 0xFFA81E, 0xFFC840,
            0xFFE278, 0xFFF4BC, 0xFFFFF4),
     GRADIENT},
    {"ember",
     COLORS(0x000000, 0x2F0707, 0x570F07, 0x7F1707, 0xA72307, 0xC73707, 0xDF4F07, 0xEB6707,
            0xF37F0F, 0xF79717, 0xFBAF1F, 0xFFC72F, 0xFFDB4F, 0xFFEB87, 0xFFF7C7, 0xFFFFFF),
     BANDS},
    {"doom",
     COLORS(0x070707, 0x1F0707, 0x2F0F07, 0x470F07, 0x571707, 0x671F07, 0x771F07, 0x8F2707,
            0x9F2F07, 0xAF3F07, 0xBF4707, 0xC74707, 0xDF4F07, 0xDF5707, 0xDF5707, 0xD75F07,
            0xD75F07, 0xD7670F, 0xCF6F0F, 0xCF770F, 0xCF7F0F, 0xCF8717, 0xC78717, 0xC78F17,
            0xC7971F, 0xBF9F1F, 0xBF9F1F, 0xBFA727, 0xBFA727, 0xBFAF2F, 0xB7AF2F, 0xB7B72F,
            0xB7B737, 0xCFCF6F, 0xDFDF9F, 0xEFEFC7, 0xFFFFFF),
     BANDS},
    {"blur", NULL, 256, GRADIENT},
    {"blue",
     COLORS(0x000000, 0x060C58, 0x0A24A8, 0x0C4CE0, 0x1478F8, 0x2CA4FF, 0x64CCFF, 0xB0ECFF,
            0xF8FFFF),
     GRADIENT},
    {"green",
     COLORS(0x000000, 0x023408, 0x066C0C, 0x18A010, 0x40C814, 0x78E61C, 0xB0F83C, 0xDCFF90,
            0xFCFFF0),
     GRADIENT},
    {"purple",
     COLORS(0x000000, 0x28044C, 0x540C90, 0x8818C4, 0xBC2CDC, 0xE450E0, 0xFC88E4, 0xFFC4F0,
            0xFFF8FF),
     GRADIENT},
    {"ice",
     COLORS(0x000000, 0x042838, 0x085468, 0x108494, 0x28B0B8, 0x58D4D4, 0x94ECE8, 0xD0FAF8,
            0xFFFFFF),
     GRADIENT},
    {"toon", COLORS(0x000000, 0xB01810, 0xF05810, 0xFF9818, 0xFFD038, 0xFFF8C8), SOLID_BANDS},
    {"gray", COLORS(0x000000, 0xFFFFFF), GRADIENT},
};

static void set_color(uint8_t color[3], int red, int green, int blue) {
    color[0] = (uint8_t)min_int(red, 255);
    color[1] = (uint8_t)min_int(green, 255);
    color[2] = (uint8_t)min_int(blue, 255);
}

static void set_blur_color(uint8_t color[3], int heat) {
    ash_rng speckle = {random_mix(0, (uint64_t)heat)};
    const int dark = rng_below(&speckle, 10), blue = rng_below(&speckle, 10);
    if (heat == 0)
        set_color(color, 0, 0, 0);
    else if (heat < 55)
        set_color(color, heat + 25, heat < 35 ? dark : heat - 25, blue);
    else if (heat < 95)
        set_color(color, heat + 75, heat, blue);
    else if (heat < 200)
        set_color(color, heat + 70, heat + 30, blue);
    else
        set_color(color, heat, heat - rng_below(&speckle, 25), blue);
}

const char *ash_palette_name(int index) {
    return index >= 0 && index < ASH_COUNT_OF(built_ins) ? built_ins[index].name : NULL;
}

static ash_status fail_for_name(const char *name, ash_error *error) {
    char names[128];
    size_t used = 0;
    for (int i = 0; i < ASH_COUNT_OF(built_ins) && used < sizeof names; i++)
        used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                                 built_ins[i].name);
    return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no palette \"%.200s\"; there are %s", name,
                    names);
}

ash_status ash_palette_named(ash_palette *palette, const char *name, ash_error *error) {
    if (!palette || !name) return ash_fail(error, ASH_ERROR_ARGUMENT, "no palette was named");
    for (int i = 0; i < ASH_COUNT_OF(built_ins); i++) {
        const built_in *found = &built_ins[i];
        if (!ash_same_word(name, found->name)) continue;
        *palette = (ash_palette){.count = found->count,
                                 .smooth = found->style == GRADIENT,
                                 .translucent = found->style != SOLID_BANDS};
        for (int c = 0; c < found->count; c++) {
            if (found->colors)
                set_packed_color(palette->colors[c], found->colors[c]);
            else
                set_blur_color(palette->colors[c], c);
        }
        return ASH_OK;
    }
    return fail_for_name(name, error);
}

static int lightness(const uint8_t color[3]) {
    return 299 * color[0] + 587 * color[1] + 114 * color[2];
}

// By insertion, since qsort may order colors of equal lightness differently on each system.
void ash_palette_sort(ash_palette *palette) {
    for (int i = 1; i < min_int(palette->count, ASH_MAX_PALETTE_COLORS); i++) {
        uint8_t color[3];
        memcpy(color, palette->colors[i], sizeof color);
        int position = i;
        for (; position > 0 && lightness(palette->colors[position - 1]) > lightness(color);
             position--)
            memcpy(palette->colors[position], palette->colors[position - 1], sizeof color);
        memcpy(palette->colors[position], color, sizeof color);
    }
}

static void pick_color(uint8_t pixel[4], const ash_palette *palette, int heat, int max_heat) {
    const int last = palette->count - 1;
    const int position = heat * (palette->smooth ? last : palette->count);
    const int index = min_int(position / max_heat, last), next = min_int(index + 1, last);
    const int fraction = palette->smooth ? position % max_heat : 0;
    for (int i = 0; i < 3; i++) {
        const int sum =
            palette->colors[index][i] * (max_heat - fraction) + palette->colors[next][i] * fraction;
        pixel[i] = (uint8_t)((sum + max_heat / 2) / max_heat);
    }
    pixel[3] = 255;
}

// Finds the most transparent pixel that looks like this one over the background, so that a flame's
// dim edge is a faint bright color and not a dark fringe.
static void color_to_alpha(uint8_t pixel[4], const uint8_t background[3]) {
    int alpha = 0;
    for (int i = 0; i < 3; i++) {
        const int change = pixel[i] - background[i];
        const int room = change > 0 ? 255 - background[i] : -background[i];
        if (change) alpha = max_int(alpha, change * 255 / room);
    }
    for (int i = 0; i < 3 && alpha; i++)
        pixel[i] =
            (uint8_t)clamp_int(background[i] + (pixel[i] - background[i]) * 255 / alpha, 0, 255);
    pixel[3] = (uint8_t)alpha;
}

void ash_spread_palette(fire_colors *colors, const ash_palette *palette, int max_heat,
                        ash_fire_background background) {
    for (int heat = 0; heat < 256; heat++) {
        uint8_t *pixel = colors->pixels[heat];
        pick_color(pixel, palette, min_int(heat, max_heat), max_heat);
        if (background == ASH_FIRE_TRANSPARENT) {
            if (palette->translucent)
                color_to_alpha(pixel, palette->colors[0]);
            else if (memcmp(pixel, palette->colors[0], 3) == 0)
                pixel[3] = 0;
            if (pixel[3] == 0) memset(pixel, 0, 4);
        }
        for (int i = 0; i < 4; i++) colors->channels[i][heat] = pixel[i];
    }
}
