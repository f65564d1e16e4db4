#include "cli/commands.h"
#include "cli/destination.h"
#include "cli/fire_source.h"
#include "cli/numbers.h"
#include "media/fail.h"
#include "media/terminal.h"

#include <stdlib.h>
#include <strings.h>

enum { DEFAULT_SECONDS = 3 };

static const char *conflict_in(const options *given) {
    if (given->text && given->mask) return "give --text or --mask, not both";
    if (given->font && !given->text) return "--font needs a --text";
    if (given->matrix && given->terminal) return "give --matrix or --terminal, not both";
    if (given->loop && given->source_off.given) return "a fire that dies down cannot --loop";
    if (given->sort_palette && !given->palette) return "--sort-palette needs a --palette";
    if (given->classic && (given->height.given || given->wind.given))
        return "the --classic rule has no --height or --wind";
    return NULL;
}

static bool choose_kind(const char *name, ash_fire_kind *kind, ash_error *error) {
    static const char *const names[] = {[ASH_FIRE_DOOM] = "doom", [ASH_FIRE_BLUR] = "blur"};
    const int count = sizeof names / sizeof *names;
    if (!name) return true;
    for (int i = 0; i < count; i++) {
        *kind = (ash_fire_kind)i;
        if (!strcasecmp(name, names[i])) return true;
    }
    return fail_unknown(error, ASH_ERROR_ARGUMENT, "fire", name, names, count,
                        "there are doom and blur");
}

static ash_fire_def define_fire(const options *given, int fps, int frames) {
    ash_fire_def def = ash_default_fire_def();
    if (given->size.given) {
        def.width = given->size.width;
        def.height = given->size.height;
    }
    if (given->seed.given) def.seed = given->seed.value;
    if (given->height.given) def.flame_height = (float)given->height.value;
    def.wind = (float)given->wind.value;
    def.classic = given->classic;
    def.rate = fps < ASH_MAX_FIRE_RATE ? fps : ASH_MAX_FIRE_RATE;
    def.loop = given->loop ? frames : 0;
    def.threads = (int)given->threads.value;
    def.simd = given->simd;
    return def;
}

static bool print_matrix(fire_source *self, int frames, ash_error *error) {
    while (self->steps < frames) // An export has already taken these steps.
        if (!self->source.step(&self->source, error)) return false;
    const size_t width = (size_t)self->def.width;
    const size_t height = (size_t)self->def.height;
    uint8_t *heat = calloc(width, height);
    if (!heat) return fail_for_memory(error);
    ash_fire_read_heat(self->fire, heat, width);
    uint16_t row[ASH_MAX_FIRE_SIDE];
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) row[x] = heat[y * width + x];
        print_numbers(row, (int)width, ' ');
        putchar('\n');
    }
    free(heat);
    return true;
}

bool command_fire(const options *given, ash_error *error) {
    const char *conflict = conflict_in(given);
    if (conflict) return fail(error, ASH_ERROR_ARGUMENT, "%s", conflict);
    destination to;
    if (!choose_destination(given, &to, error)) return false;
    const int frames = (int)count_or(given->frames, DEFAULT_SECONDS * to.fps);
    ash_fire_def def = define_fire(given, to.fps, frames);
    if (!choose_kind(given->operand, &def.kind, error)) return false;

    const bool live = !given->output && !given->matrix;
    const bool endless = live && (given->loop || !given->frames.given);
    const timeline time = {endless ? ENDLESS_STEPS : frames, to.fps, to.fps};
    const bool starts_burning = given->loop || ((!live || given->window) && !given->classic);
    fire_source self;
    bool ok = fire_source_open(&self, &def, starts_burning, given, error);
    if (ok && live && !given->window)
        ok = require_terminal("to write a file, add -o FILE, as in -o fire.gif", error);
    if (ok && (live || to.format)) ok = send_frames(&self.source, time, 1, &to, given, error);
    if (ok && given->matrix) ok = print_matrix(&self, frames, error);
    fire_source_close(&self);
    return ok;
}
