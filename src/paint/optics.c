#include "paint/optics.h"

#include "base/numbers.h"

static float default_opacity(ash_phase phase, ash_color color) {
    const float alpha = (float)color.a / 255, squared = alpha * alpha;
    if (phase == ASH_GAS) return 0.07f * squared;
    if (phase == ASH_LIQUID) return 0.04f * alpha + 0.2f * squared * squared * squared * squared;
    return color.a == 255 ? 1 : 0.25f * alpha;
}

// Gas dims every color alike. Other matter lets most of its own hue through.
static float passed_share(const ash_look *look, ash_phase phase, int channel) {
    const ash_color filter = look->filter, own = look->colors[0];
    if (filter.a) return (float)(int[]){filter.r, filter.g, filter.b}[channel] / 255;
    if (phase == ASH_GAS || look->opacity >= 1) return 0;
    const float hue = (float)(int[]){own.r, own.g, own.b}[channel] /
                      (float)max_int(max_int(own.r, own.g), max_int(own.b, 1));
    return 0.85f * hue;
}

ash_optics ash_optics_of(const ash_materials *materials, ash_material material) {
    const ash_look *look = &materials->looks[material];
    const ash_phase phase = rank_phase(materials->properties[material].rank);
    const float opacity =
        look->opacity < 0 ? default_opacity(phase, look->colors[0]) : look->opacity;
    ash_optics optics = {.opaque = opacity >= 1 && !look->filter.a && !look->glow};
    for (int c = 0; c < 3 && !optics.opaque; c++) {
        const float stopped = opacity * (1 - passed_share(look, phase, c));
        // This is close to -ln(1 - stopped), and the same on every platform.
        const float depth = stopped * (1 - stopped / 6) / (1 - stopped * 0.78f);
        optics.depth[c] =
            (uint16_t)min_int((int)(depth * DEPTH_ONE), look->glow ? GLOWING_DEPTH : DEPTH_MOST);
    }
    if (tag_is_flame(materials->properties[material].tag) && look->opacity < 0)
        optics.depth[0] = optics.depth[1] = optics.depth[2] = GLOWING_DEPTH;
    return optics;
}
