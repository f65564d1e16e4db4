#include "cli/fire_source.h"

#include "cli/modules.h"
#include "media/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_caption(fire_source *self) {
    char shape[64] = "";
    if (!self->def.classic)
        snprintf(shape, sizeof shape, "  arrows: height %ld%% wind %+ld",
                 lroundf(self->def.flame_height * 100), lroundf(self->def.wind * 4));
    snprintf(self->source.caption, sizeof self->source.caption, "c colors  space %s%s",
             self->source_on ? "off" : "on", shape);
}

static void switch_source(fire_source *self, bool on) {
    self->source_on = on;
    ash_fire_set_source(self->fire, on);
    write_caption(self);
}

static bool apply_mask(fire_source *self, ash_error *error) {
    const fuel_mask *mask = &self->mask;
    ash_error cause;
    return ash_fire_set_mask(self->fire, mask->fuel, mask->width, mask->height, (size_t)mask->width,
                             &cause) == ASH_OK ||
           fail(error, ASH_ERROR_FORMAT, "%s: %s", self->given->mask, cause.message);
}

// The built-in font is tried first in any case, for its checks of the text.
static bool apply_text(fire_source *self, ash_error *error) {
    const ash_status status = ash_fire_set_text(self->fire, self->text, error);
    if (status != ASH_ERROR_UNSUPPORTED && (status || !self->given->font)) return !status;
    const lettering *module = load_lettering(error);
    fuel_mask mask = {0};
    const bool ok = module &&
                    module->draw(self->text, self->given->font, self->def.width, self->def.height,
                                 &mask, error) &&
                    ash_fire_set_mask(self->fire, mask.fuel, mask.width, mask.height,
                                      (size_t)mask.width, error) == ASH_OK;
    free(mask.fuel);
    return ok;
}

static bool create_fire(fire_source *self, bool burning, ash_error *error) {
    ash_fire_destroy(self->fire);
    ash_fire *fire = self->fire = ash_fire_create(&self->def, error);
    if (!fire) return false;
    if (self->palette.count && ash_fire_set_palette(fire, &self->palette, error) != ASH_OK)
        return false;
    if (self->text && !apply_text(self, error)) return false;
    if (self->mask.fuel && !apply_mask(self, error)) return false;
    switch_source(self, self->source_on);
    if (burning) ash_fire_settle(fire);
    self->source.width = self->def.width;
    self->source.height = self->def.height;
    return true;
}

static bool step(frame_source *source, ash_error *error) {
    (void)error;
    fire_source *self = (fire_source *)source;
    if (self->steps++ == count_or(self->given->source_off, -1)) switch_source(self, false);
    ash_fire_step(self->fire);
    return true;
}

static bool paint(frame_source *source, uint32_t *pixels, ash_error *error) {
    const ash_status status = ash_fire_paint(
        ((fire_source *)source)->fire, source->transparent ? ASH_FIRE_TRANSPARENT : ASH_FIRE_OPAQUE,
        (uint8_t *)pixels, (size_t)source->width * sizeof *pixels);
    return status == ASH_OK || fail(error, status, "cannot paint: %s", ash_status_text(status));
}

static bool rewind_fire(frame_source *source, ash_error *error) {
    fire_source *self = (fire_source *)source;
    self->steps = 0;
    self->source_on = true;
    return create_fire(self, self->starts_burning, error);
}

static bool fit(frame_source *source, int width, int height, ash_error *error) {
    fire_source *self = (fire_source *)source;
    if (self->given->size.given || (width == source->width && height == source->height))
        return true;
    self->def.width = width;
    self->def.height = height;
    return create_fire(self, self->starts_burning || self->steps > 0, error);
}

// Skips a palette that looks like the current one, or the key would seem to do nothing.
static bool use_next_palette(fire_source *self, ash_error *error) {
    uint8_t before[256 * 4], after[256 * 4];
    ash_fire_get_colors(self->fire, ASH_FIRE_OPAQUE, before);
    do {
        if (!ash_palette_name(self->next_palette)) self->next_palette = 0;
        const char *name = ash_palette_name(self->next_palette++);
        if (ash_palette_named(&self->palette, name, error) != ASH_OK ||
            ash_fire_set_palette(self->fire, &self->palette, error) != ASH_OK)
            return false;
        ash_fire_get_colors(self->fire, ASH_FIRE_OPAQUE, after);
    } while (!memcmp(before, after, sizeof before));
    return true;
}

static float adjust(float value, int direction, float stride, float low) {
    return direction ? fminf(fmaxf(value + (float)direction * stride, low), 1) : value;
}

static bool press(frame_source *source, int key, ash_error *error) {
    fire_source *self = (fire_source *)source;
    ash_fire_def *def = &self->def;
    if (key == 'c') return use_next_palette(self, error);
    if (key == ' ') switch_source(self, !self->source_on);
    def->flame_height = adjust(def->flame_height, (key == KEY_UP) - (key == KEY_DOWN), 0.1F, 0.1F);
    def->wind = adjust(def->wind, (key == KEY_RIGHT) - (key == KEY_LEFT), 0.25F, -1);
    write_caption(self);
    return ash_fire_set_flame_height(self->fire, def->flame_height, error) == ASH_OK &&
           ash_fire_set_wind(self->fire, def->wind, error) == ASH_OK;
}

// Copies the text with each \n as a line break, since a real one is awkward to type in a shell.
static char *with_line_breaks(const char *text) {
    char *copy = strdup(text);
    for (char *mark = copy; mark && (mark = strstr(mark, "\\n"));) {
        *mark = '\n';
        memmove(mark + 1, mark + 2, strlen(mark + 2) + 1);
    }
    return copy;
}

bool fire_source_open(fire_source *self, const ash_fire_def *def, bool starts_burning,
                      const options *given, ash_error *error) {
    *self = (fire_source){
        .source = {.inputs = &self->inputs,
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
    if (given->text && !self->text) return fail_for_memory(error);
    if (given->palette && !load_palette(given->palette, &self->palette, &self->inputs, error))
        return false;
    if (given->font) inputs_add(&self->inputs, given->font);
    if (given->sort_palette) ash_palette_sort(&self->palette);
    if (given->mask && !load_mask(given->mask, &self->mask, &self->inputs, error)) return false;
    return rewind_fire(&self->source, error);
}

void fire_source_close(fire_source *self) {
    ash_fire_destroy(self->fire);
    free(self->mask.fuel);
    free(self->text);
    inputs_free(&self->inputs);
}
