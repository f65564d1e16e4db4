#include "paint/palette.h"

#include "base/numbers.h"
#include "grid/marks.h"

// Straight alpha, with room to go past 255 on the way.
typedef struct tint {
    int r, g, b, a;
} tint;

// Goes `part` of `whole` of the way from one to the other.
static tint mix(tint from, tint to, int part, int whole) {
    return (tint){from.r + (to.r - from.r) * part / whole, from.g + (to.g - from.g) * part / whole,
                  from.b + (to.b - from.b) * part / whole, from.a + (to.a - from.a) * part / whole};
}

static tint look_color(const ash_look *look, int index) {
    const ash_color color = look->colors[clamp_int(index, 0, max_int(look->color_count - 1, 0))];
    return (tint){color.r, color.g, color.b, color.a};
}

// The color `part` of `whole` of the way along a material's range.
static tint along(const ash_look *look, int part, int whole) {
    const int place = part * max_int(look->color_count - 1, 0);
    return mix(look_color(look, place / whole), look_color(look, place / whole + 1), place % whole,
               whole);
}

// Highlights lean to warm and shadows to cool, as they do under a sky.
static tint brighten(tint color, int percent) {
    return (tint){color.r + color.r * percent / 92, color.g + color.g * percent / 100,
                  color.b + color.b * percent / 118, color.a};
}

static ash_pixel to_pixel(tint color, uint32_t flags) {
    const int alpha = clamp_int(color.a, 0, 255);
    const ash_pixel pixel = pixel_pack(clamp_int(color.r, 0, 255) * alpha / 255,
                                       clamp_int(color.g, 0, 255) * alpha / 255,
                                       clamp_int(color.b, 0, 255) * alpha / 255, alpha);
    return (pixel & ~(uint32_t)(PIXEL_MATTER | PIXEL_FLAME)) | flags;
}

// A flame is partly additive, so crowded flames add up to a brighter one.
static ash_pixel flame_pixel(tint color) {
    return (to_pixel(color, PIXEL_FLAME) & 0x00FFFFFF) | pixel_pack(0, 0, 0, color.a * 3 / 4);
}

static tint flame_tone(const ash_look *look, int full_life, int life) {
    if (full_life == 0) return look_color(look, 0);
    return along(look, max_int(full_life - life, 0), full_life);
}

// The fuel darkens to char as it is used up, and the flicker runs from there up the flame's colors.
static tint ember_tone(const ash_look *look, const ash_look *flame, int tone) {
    const int fuel = tone >> TONE_FUEL_SHIFT & 7, flicker = tone & TONE_MAX_LEVEL;
    const tint charred = mix((tint){30, 16, 16, 255}, along(look, 1, 2), fuel * fuel, 80);
    const int heat = flicker * (fuel + 9) / 8; // Up to 30.
    tint fire = along(flame, 40 - heat, 44);
    fire.a = 255;
    return mix(charred, fire, clamp_int(heat - 6, 0, 18), 18);
}

static tint gas_tone(const ash_look *look, int full_life, int tone) {
    const int billow = tone & 7, left = tone >> TONE_LEVEL_SHIFT;
    const int fade = full_life ? min_int(full_life, TONE_GAS_FADE) : TONE_GAS_FADE;
    const int full = fade * (TONE_MAX_LEVEL + 1) / (TONE_GAS_FADE + 1) + 1;
    tint color = along(look, billow, 7);
    color.a = color.a * min_int(left + 1, full) / full * (13 + billow) / 17;
    return color;
}

// The liquid's hue, lightened. The clearer the liquid and the less it glows, the whiter its foam.
static tint foam_of(const ash_look *look, tint color) {
    const int peak = max_int(max_int(color.r, color.g), max_int(color.b, 1));
    const int light = min_int(peak + 110, 255);
    const tint hue = {color.r * light / peak, color.g * light / peak, color.b * light / peak, 255};
    return mix(hue, (tint){light, light, light, 255},
               (255 - look->glow) * min_int(405 - color.a, 240), 255 * 255);
}

// Deep liquid keeps most of its strongest channel, so its hue deepens, and less shows through it.
static tint depths_of(const ash_look *look, tint color) {
    const int peak = max_int(max_int(color.r, color.g), max_int(color.b, 1));
    const tint deep = {color.r * (peak + color.r) / (4 * peak),
                       color.g * (peak + color.g) / (4 * peak),
                       color.b * (peak + color.b) / (4 * peak), (color.a + 3 * 255) / 4};
    return mix(deep, color, look->glow, 2 * 255);
}

// Below the plain level are the depths. Above it is the surface, which is paler and hides more of
// what is behind it, and above that is foam.
static tint liquid_tone(const ash_look *look, tint color, int level) {
    enum { SURFACE = 3, TOP = TONE_MAX_LEVEL - TONE_PLAIN };
    if (level <= 0) return mix(color, depths_of(look, color), -level, TONE_PLAIN);
    const tint pale = {color.r * 3 / 2 + 80, color.g * 3 / 2 + 80, color.b * 3 / 2 + 80, 255};
    const tint surface = mix(color, pale, min_int(level * level + level, 12), 22);
    if (level <= SURFACE) return surface;
    return mix(surface, foam_of(look, color), level - SURFACE, TOP - SURFACE);
}

// Shows its edges, damage and glints, but not the pattern that the middle levels carry.
static tint clear_solid_tone(tint color, int level, bool glint) {
    const int shine = max_int(level - 2, 0) * 2 + (glint ? 3 : 0);
    const int crack = max_int(-level - 3, 0);
    color = mix(color, (tint){255, 255, 255, 255}, shine, 20);
    return mix(color, (tint){color.r / 2, color.g / 2, color.b / 2, 255}, crack, 10);
}

static tint matter_tone(const ash_look *look, ash_phase phase, int tone) {
    const tint color = along(look, tone & TAG_SHADE, TAG_SHADE);
    const int level = (tone >> TONE_LEVEL_SHIFT & TONE_MAX_LEVEL) - TONE_PLAIN;
    if (phase == ASH_LIQUID) return liquid_tone(look, color, level);
    if (phase == ASH_POWDER) return brighten(color, level * 3);
    if (color.a < 255) return clear_solid_tone(color, level, tone & TONE_GLINT);
    return brighten(color, level * 7);
}

static ash_pixel tone_pixel(const ash_materials *materials, int material, int tone) {
    const ash_material_props *props = &materials->properties[material];
    const ash_look *look = &materials->looks[material];
    if (tag_is_flame(props->tag)) return flame_pixel(flame_tone(look, props->life, tone));
    if (props->tag & TAG_FUEL && tone & TONE_ALIGHT) {
        const ash_material flame = props->burns.flame;
        const bool has_flame =
            flame < materials->count && tag_is_flame(materials->properties[flame].tag);
        const ash_look *flame_look = &materials->looks[has_flame ? flame : materials->first_flame];
        return to_pixel(ember_tone(look, flame_look, tone), PIXEL_MATTER);
    }
    const ash_phase phase = rank_phase(props->rank);
    if (phase == ASH_GAS) return to_pixel(gas_tone(look, props->life, tone), 0);
    return to_pixel(matter_tone(look, phase, tone), PIXEL_MATTER);
}

void ash_cell_palette_fill(ash_cell_palette *palette, const ash_materials *materials) {
    for (int mark = MARK_LEVEL_ONE; mark < ASH_COUNT_OF(palette->stains); mark++) {
        const ash_color color = materials->stains[mark & STAIN_INDEX_BITS].color;
        palette->stains[mark] =
            pixel_pack(color.r, color.g, color.b,
                       color.a * ((mark >> MARK_LEVEL_SHIFT) + 1) / (MARK_MOST_LEVEL + 1));
    }
    for (int material = ASH_AIR + 1; material < materials->count; material++) {
        for (int tone = 0; tone < TONE_COUNT; tone++)
            palette->swatches[material].tones[tone] = tone_pixel(materials, material, tone);
        const ash_look *look = &materials->looks[material];
        const tint hue = along(look, 1, 3);
        palette->emissions[material] = emission_of(
            (ash_color){(uint8_t)hue.r, (uint8_t)hue.g, (uint8_t)hue.b, 255}, look->glow);
        if (look->glow) filter_add(&palette->emitters, material);
    }
}
