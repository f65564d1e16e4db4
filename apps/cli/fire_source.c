#include "cli/fire_source.h"

#include "media/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_caption(fire_source *burner) {
    char shape[64] = "";
    if (!burner->def.classic)
        snprintf(shape, sizeof shape, "  arrows: height %ld%% wind %+ld",
                 lroundf(burner->def.flame_height * 100), lroundf(burner->def.wind * 4));
    snprintf(burner->source.caption, sizeof burner->source.caption, "c colors  space %s%s",
             burner->lit ? "off" : "on", shape);
}

static void switch_source(fire_source *burner, bool on) {
    burner->lit = on;
    ash_fire_set_source(burner->fire, on);
    write_caption(burner);
}

static bool apply_mask(fire_source *burner, ash_error *error) {
    const fuel_mask *mask = &burner->mask;
    ash_error cause;
    return ash_fire_set_mask(burner->fire, mask->fuel, mask->width, mask->height,
                             (size_t)mask->width, &cause) == ASH_OK ||
           fail(error, ASH_ERROR_FORMAT, "%s: %s", burner->given->mask, cause.message);
}

static bool light(fire_source *burner, bool burning, ash_error *error) {
    ash_fire_destroy(burner->fire);
    ash_fire *fire = burner->fire = ash_fire_create(&burner->def, error);
    if (!fire) return false;
    if (burner->palette.count && ash_fire_set_palette(fire, &burner->palette, error) != ASH_OK)
        return false;
    if (burner->text && ash_fire_set_text(fire, burner->text, error) != ASH_OK) return false;
    if (burner->mask.fuel && !apply_mask(burner, error)) return false;
    switch_source(burner, burner->lit);
    if (burning) ash_fire_settle(fire);
    burner->source.width = burner->def.width;
    burner->source.height = burner->def.height;
    return true;
}

static bool step(frame_source *source, ash_error *error) {
    (void)error;
    fire_source *burner = (fire_source *)source;
    if (burner->steps++ == count_or(burner->given->source_off, -1)) switch_source(burner, false);
    ash_fire_step(burner->fire);
    return true;
}

static bool paint(frame_source *source, uint32_t *pixels, ash_error *error) {
    const ash_status status = ash_fire_paint(
        ((fire_source *)source)->fire, source->transparent ? ASH_FIRE_TRANSPARENT : ASH_FIRE_OPAQUE,
        (uint8_t *)pixels, (size_t)source->width * sizeof *pixels);
    return status == ASH_OK || fail(error, status, "cannot paint: %s", ash_status_text(status));
}

static bool rewind_fire(frame_source *source, ash_error *error) {
    fire_source *burner = (fire_source *)source;
    burner->steps = 0;
    burner->lit = true;
    return light(burner, burner->starts_burning, error);
}

static bool fit(frame_source *source, int width, int height, ash_error *error) {
    fire_source *burner = (fire_source *)source;
    if (burner->given->size.given || (width == source->width && height == source->height))
        return true;
    burner->def.width = width;
    burner->def.height = height;
    return light(burner, burner->starts_burning || burner->steps > 0, error);
}

// One that is showing already is passed over, or the key would seem to do nothing.
static bool use_next_palette(fire_source *burner, ash_error *error) {
    uint8_t before[256 * 4], after[256 * 4];
    ash_fire_get_colors(burner->fire, ASH_FIRE_OPAQUE, before);
    do {
        if (!ash_palette_name(burner->next_palette)) burner->next_palette = 0;
        const char *name = ash_palette_name(burner->next_palette++);
        if (ash_palette_named(&burner->palette, name, error) != ASH_OK ||
            ash_fire_set_palette(burner->fire, &burner->palette, error) != ASH_OK)
            return false;
        ash_fire_get_colors(burner->fire, ASH_FIRE_OPAQUE, after);
    } while (!memcmp(before, after, sizeof before));
    return true;
}

static float nudge(float value, int direction, float stride, float low) {
    return direction ? fminf(fmaxf(value + (float)direction * stride, low), 1) : value;
}

static bool press(frame_source *source, int key, ash_error *error) {
    fire_source *burner = (fire_source *)source;
    ash_fire_def *def = &burner->def;
    if (key == 'c') return use_next_palette(burner, error);
    if (key == ' ') switch_source(burner, !burner->lit);
    def->flame_height = nudge(def->flame_height, (key == KEY_UP) - (key == KEY_DOWN), 0.1F, 0.1F);
    def->wind = nudge(def->wind, (key == KEY_RIGHT) - (key == KEY_LEFT), 0.25F, -1);
    write_caption(burner);
    return ash_fire_set_flame_height(burner->fire, def->flame_height, error) == ASH_OK &&
           ash_fire_set_wind(burner->fire, def->wind, error) == ASH_OK;
}

// A real line break is awkward to type in a shell.
static char *with_line_breaks(const char *text) {
    char *copy = strdup(text);
    for (char *mark = copy; mark && (mark = strstr(mark, "\\n"));) {
        *mark = '\n';
        memmove(mark + 1, mark + 2, strlen(mark + 2) + 1);
    }
    return copy;
}

bool fire_source_open(fire_source *burner, const ash_fire_def *def, bool starts_burning,
                      const options *given, ash_error *error) {
    *burner = (fire_source){
        .source = {.inputs = &burner->inputs,
                   .transparent = given->transparent,
                   .step = step,
                   .paint = paint,
                   .rewind = rewind_fire,
                   .fit = fit,
                   .press = press},
        .given = given,
        .def = *def,
        .text = given->text ? with_line_breaks(given->text) : NULL,
        .starts_burning = starts_burning,
    };
    if (given->text && !burner->text) return fail_for_memory(error);
    if (given->palette && !load_palette(given->palette, &burner->palette, &burner->inputs, error))
        return false;
    if (given->sort_palette) ash_palette_sort(&burner->palette);
    if (given->mask && !load_mask(given->mask, &burner->mask, &burner->inputs, error)) return false;
    return rewind_fire(&burner->source, error);
}

void fire_source_close(fire_source *burner) {
    ash_fire_destroy(burner->fire);
    free(burner->mask.fuel);
    free(burner->text);
    inputs_free(&burner->inputs);
}
