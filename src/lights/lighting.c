// The ambient light and the sky, and their fades.
#include "lights/lights.h"

static ash_lighting first_lighting(const ash_lights *lights, const ash_world_def *def) {
    return (ash_lighting){.ambient = def->ambient,
                          .sky = def->sky,
                          .ambient_color = WHITE,
                          .sky_color = WHITE,
                          .sky_top = {0x4C, 0x8C, 0xDC, 0xFF},
                          .sky_bottom = {0xB4, 0xD8, 0xF0, 0xFF},
                          .horizon = lights->first_horizon};
}

static uint8_t mix_channel(int from, int to, double share) {
    return (uint8_t)(from + (to - from) * share + 0.5);
}

static ash_color mix_colors(ash_color from, ash_color to, double share) {
    return (ash_color){mix_channel(from.r, to.r, share), mix_channel(from.g, to.g, share),
                       mix_channel(from.b, to.b, share), mix_channel(from.a, to.a, share)};
}

static float mix_levels(double from, double to, double share) {
    return (float)(from + (to - from) * share);
}

ash_lighting ash_lighting_at(const ash_lights *lights, const ash_world_def *def, int64_t tick) {
    if (!lights->lighting_set) return first_lighting(lights, def);
    const ash_lighting from = lights->from, to = lights->to;
    const int64_t passed = tick - lights->fade_start;
    if (passed < 0 || passed >= lights->fade_ticks) return to;
    const double share = (double)passed / lights->fade_ticks;
    return (ash_lighting){.ambient = mix_levels(from.ambient, to.ambient, share),
                          .sky = mix_levels(from.sky, to.sky, share),
                          .ambient_color = mix_colors(from.ambient_color, to.ambient_color, share),
                          .sky_color = mix_colors(from.sky_color, to.sky_color, share),
                          .sky_top = mix_colors(from.sky_top, to.sky_top, share),
                          .sky_bottom = mix_colors(from.sky_bottom, to.sky_bottom, share),
                          .horizon = to.horizon};
}

// What the order leaves out goes on to where it was heading.
void ash_lighting_change(ash_lights *lights, const ash_world_def *def, int64_t tick,
                         const ash_lighting_order *order) {
    lights->from = ash_lighting_at(lights, def, tick);
    if (!lights->lighting_set) lights->to = lights->from;
    if (order->has_ambient) lights->to.ambient = order->to.ambient;
    if (order->has_sky) lights->to.sky = order->to.sky;
    if (order->has_ambient_color) lights->to.ambient_color = order->to.ambient_color;
    if (order->has_sky_color) lights->to.sky_color = order->to.sky_color;
    if (order->has_sky_top) lights->to.sky_top = order->to.sky_top;
    if (order->has_sky_bottom) lights->to.sky_bottom = order->to.sky_bottom;
    if (order->has_horizon) lights->to.horizon = order->to.horizon;
    lights->lighting_set = true;
    lights->fade_start = tick;
    lights->fade_ticks = order->fade;
}

bool ash_lights_are_needed(const ash_lights *lights, const ash_world_def *def, int64_t tick) {
    const ash_lighting now = ash_lighting_at(lights, def, tick);
    const ash_color color = now.ambient_color;
    return now.ambient < 1 || now.sky > 0 || (color.r & color.g & color.b) != 255 ||
           lights->lamps.count;
}
