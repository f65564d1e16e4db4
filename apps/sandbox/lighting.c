#include "sandbox/lighting.h"

#include "sandbox/draw.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

#include <stdlib.h>

static const float LAMP_CONE = 0.7F;

// clang-format off
static const ash_lighting TIMES[] = {
    {0.2F, 0.3F, {132, 148, 255, 255}, {128, 152, 255, 255}, {8, 12, 48, 255}, {48, 56, 128, 255}, 0},
    {0.5F, 0.7F, {168, 168, 255, 255}, {255, 196, 160, 255}, {24, 32, 88, 255}, {255, 150, 104, 255}, 0},
    {0.7F, 1, {240, 244, 255, 255}, {96, 92, 80, 255}, {76, 140, 220, 255}, {180, 216, 240, 255}, 0},
};
// clang-format on

double daylight_of(const sandbox *box) {
    const double ambient = ash_world_lighting(box->world).ambient;
    const ash_lighting *from = &TIMES[ambient > TIMES[1].ambient];
    const double share = (ambient - from->ambient) / (from[1].ambient - from->ambient);
    return clamp(((double)(from - TIMES) + share) / 2, 0, 1);
}

static float mix(double from, double to, double share) {
    return (float)(from + (to - from) * share);
}

static ash_color mix_colors(ash_color from, ash_color to, double share) {
    return (ash_color){(uint8_t)mix(from.r, to.r, share), (uint8_t)mix(from.g, to.g, share),
                       (uint8_t)mix(from.b, to.b, share), 255};
}

bool set_daylight(sandbox *box, double daylight) {
    const ash_lighting *from = &TIMES[daylight > 0.5], *to = from + 1;
    const double share = daylight * 2 - (double)(from - TIMES);
    const ash_lighting lighting = {mix(from->ambient, to->ambient, share),
                                   mix(from->sky, to->sky, share),
                                   mix_colors(from->ambient_color, to->ambient_color, share),
                                   mix_colors(from->sky_color, to->sky_color, share),
                                   mix_colors(from->sky_top, to->sky_top, share),
                                   mix_colors(from->sky_bottom, to->sky_bottom, share),
                                   ash_world_lighting(box->world).horizon};
    return ash_set_lighting(box->world, lighting, 0) == ASH_OK;
}

// The caller frees the list, which is NULL if there are none.
static ash_light *list_lamps(const sandbox *box, int *count) {
    *count = ash_world_lights(box->world, NULL, 0);
    ash_light *const lamps = *count ? calloc((size_t)*count, sizeof *lamps) : NULL;
    *count = lamps ? ash_world_lights(box->world, lamps, *count) : 0;
    return lamps;
}

int find_lamps(const sandbox *box, point *places, int capacity) {
    int count, found = 0;
    ash_light *const lamps = list_lamps(box, &count);
    for (int i = 0; i < count && found < capacity; i++) {
        const ash_light_info lamp = ash_light_get(box->world, lamps[i]);
        const point place = {lamp.x, lamp.y};
        if (lamp.shining && area_contains(box->picture.view, cell_of(place)))
            places[found++] = place;
    }
    free(lamps);
    return found;
}

void remove_lamps(sandbox *box, ash_shape shape) {
    int count;
    ash_light *const lamps = list_lamps(box, &count);
    ash_command command = ash_default_command(ASH_COMMAND_DESTROY_LIGHT, (ash_shape){0});
    for (int i = 0; i < count; i++) {
        const ash_light_info lamp = ash_light_get(box->world, lamps[i]);
        command.light.target.handle = lamps[i];
        if (lamp.shining && shape_contains(&shape, cell_of((point){lamp.x, lamp.y})))
            apply_command(box, &command);
    }
    free(lamps);
}

// The chosen material's hue, as a pale light.
static ash_color lamp_color(const sandbox *box) {
    const ash_color own = ash_materials_info(materials_of(box), box->material).colors[0];
    const int peak = max_int(max_int(own.r, own.g), max_int(own.b, 1));
    return (ash_color){(uint8_t)(55 + 200 * own.r / peak), (uint8_t)(55 + 200 * own.g / peak),
                       (uint8_t)(55 + 200 * own.b / peak), 255};
}

void lamp_release(sandbox *box) {
    const stroke *s = &box->stroke;
    const point at = middle_of(s->start), to = middle_of(s->at);
    const bool is_aimed = !stroke_is_click(box);
    if (!is_aimed) remove_lamps(box, stroke_click_shape(box));
    if (s->changed || !area_contains(world_area(box), s->start)) return;
    ash_command command = ash_default_command(ASH_COMMAND_MAKE_LIGHT, (ash_shape){0});
    command.light.x = (float)at.x;
    command.light.y = (float)at.y;
    command.body.target.handle = ash_body_at(box->world, s->start.x, s->start.y);
    ash_light_traits *const traits = &command.light.traits;
    traits->color = lamp_color(box);
    traits->reach = (float)fmin(80 + 6 * box->radius + 2 * distance(at, to), ASH_MAX_LIGHT_REACH);
    traits->cone = is_aimed ? LAMP_CONE : 0;
    traits->angle = is_aimed ? (float)atan2(to.y - at.y, to.x - at.x) : 0;
    if (apply_command(box, &command) && daylight_of(box) > 0.9 &&
        ash_world_lights(box->world, NULL, 0) == 1)
        show_message(box, "Lamps show best after dark. Change the time of day to see.");
}
