#include "cli/options.h"

#include "cli/values.h"
#include "media/export.h"
#include "media/fail.h"

#include <ashfall/suggest.h>

#include <getopt.h>
#include <string.h>

enum {
    FOR_WORLDS = FOR_RUN | FOR_RENDER | FOR_PLAY,
    FOR_FILES = FOR_RENDER | FOR_FIRE,
    FOR_LIVE = FOR_PLAY | FOR_FIRE,
    FOR_ALL = INT32_MAX,
    MAX_STEPS = 1000000000,
};

#define FIELD(field) .offset = offsetof(options, field)

static const option_spec SPECS[] = {
    {"--output", "FILE", read_text, FIELD(output), FOR_FILES,
     "write .png, frame-%04d.png, .gif, .mp4, .webm or .json", .letter = 'o'},
    {"--terminal", NULL, read_switch, FIELD(terminal), FOR_LIVE, "show it in the terminal"},
    {"--window", NULL, read_switch, FIELD(window), FOR_LIVE, "show it in a window"},
    {"--ticks", "N", read_count, FIELD(ticks), FOR_WORLDS, "how long to run, at 60 to the second",
     0, MAX_STEPS},
    {"--json", NULL, read_switch, FIELD(json), FOR_RUN, "report as one JSON object"},
    {"--cells", NULL, read_switch, FIELD(cells), FOR_RUN, "add every cell's material"},
    {"--temperatures", NULL, read_switch, FIELD(temperatures), FOR_RUN,
     "add every cell's temperature"},
    {"--markdown", NULL, read_switch, FIELD(markdown), FOR_MATERIALS,
     "print the list as a Markdown page"},
    {"--save", "FILE", read_text, FIELD(save), FOR_RUN,
     "save the world at the end, as an .ash file"},
    {"--yaml", NULL, read_switch, FIELD(yaml), FOR_MATERIALS,
     "print the built-in file, to start from"},
    {"--view", "X,Y,W,H", read_view, FIELD(view), FOR_RENDER | FOR_PLAY,
     "show only this part of the world"},
    {"--follow", "NAME|focus", read_text, FIELD(follow), FOR_RENDER | FOR_PLAY,
     "keep a character, or the focus, in the middle"},
    {"--no-glow", NULL, read_switch, FIELD(no_glow), FOR_RENDER | FOR_PLAY,
     "leave out the light around fire"},
    {"--thermal", NULL, read_switch, FIELD(thermal), FOR_RENDER | FOR_PLAY,
     "color matter by its temperature"},
    {"--layer", "NAME", read_layer, FIELD(layer), FOR_RENDER,
     "only the color, emission, light or occlusion"},

    {"--size", "WxH", read_size, FIELD(size), FOR_FIRE, "in pixels (640x480, or the terminal's)"},
    {"--frames", "N", read_count, FIELD(frames), FOR_FIRE, "how many frames (3 seconds in a file)",
     1, MAX_STEPS},
    {"--loop", NULL, read_switch, FIELD(loop), FOR_FIRE, "make the frames a seamless loop"},
    {"--text", "TEXT", read_text, FIELD(text), FOR_FIRE, "burn this text; \\n starts a new line"},
    {"--font", "NAME|FILE", read_text, FIELD(font), FOR_FIRE,
     "for the text: one of the system's, or a .ttf or .otf file"},
    {"--mask", "FILE", read_text, FIELD(mask), FOR_FIRE, "burn the shape in a PNG"},
    {"--palette", "NAME|FILE", read_text, FIELD(palette), FOR_FIRE,
     "a built-in palette, or a .gpl or .hex file"},
    {"--sort-palette", NULL, read_switch, FIELD(sort_palette), FOR_FIRE,
     "order the palette's colors from dark to light"},
    {"--height", "SHARE", read_height, FIELD(height), FOR_FIRE, "of the flames, up to 1 (0.7)"},
    {"--wind", "WIND", read_wind, FIELD(wind), FOR_FIRE, "none, left, right, or from -1 to 1"},
    {"--source-off", "N", read_count, FIELD(source_off), FOR_FIRE,
     "let the fire die down after N frames", 0, MAX_STEPS},
    {"--classic", NULL, read_switch, FIELD(classic), FOR_FIRE,
     "the original rule, from a cold start"},
    {"--matrix", NULL, read_switch, FIELD(matrix), FOR_FIRE, "print the last frame's heat values"},

    {"--scale", "N", read_count, FIELD(scale), FOR_FILES, "draw each cell as N by N pixels", 1,
     ASH_MAX_SCALE},
    {"--fps", "N", read_count, FIELD(fps), FOR_FILES | FOR_LIVE,
     "frames a second (60; 30 for GIF and sprite sheets)", 1, MAX_FPS},
    {"--transparent", NULL, read_switch, FIELD(transparent), FOR_FILES, "drop the background"},
    {"--colors", "256|true", read_colors, FIELD(colors), FOR_LIVE,
     "what the terminal can show (as $COLORTERM says)"},
    {"--seed", "N", read_count, FIELD(seed), FOR_WORLDS | FOR_FIRE, "for the random numbers", 0,
     UINT64_MAX},
    {"--threads", "N", read_count, FIELD(threads), FOR_WORLDS | FOR_FIRE,
     "how many to use (one for each processor)", 0, ASH_MAX_THREADS},
    {"--simd", "NAME", read_simd, FIELD(simd), FOR_WORLDS | FOR_FIRE,
     "an instruction set that --version lists (the fastest)"},
    {"--help", NULL, read_switch, FIELD(help), FOR_ALL, "show this", .letter = 'h'},
};

enum {
    SPEC_COUNT = sizeof SPECS / sizeof *SPECS,
    OPERAND = 1,     // What getopt_long returns for an argument that is no option.
    FIRST_CODE = 256 // For a long option, it returns this plus the index in SPECS.
};

bool fail_unknown(ash_error *error, ash_status status, const char *kind, const char *word,
                  const char *const *names, int count, const char *hint) {
    const char *near = ash_suggest(word, names, count);
    if (near) return fail(error, status, "unknown %s '%s'; did you mean '%s'?", kind, word, near);
    return fail(error, status, "unknown %s '%s'; %s", kind, word, hint);
}

static const option_spec *spec_of(int code, command_set command) {
    for (int i = 0; i < SPEC_COUNT && code; i++)
        if (SPECS[i].commands & command && (code == FIRST_CODE + i || code == SPECS[i].letter))
            return &SPECS[i];
    return NULL;
}

static bool fail_unknown_option(const char *argument, const char *command_name, command_set command,
                                ash_error *error) {
    char word[64];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(argument, "="), argument);
    char hint[64];
    snprintf(hint, sizeof hint, "see 'ashfall %s --help'", command_name);
    const char *names[SPEC_COUNT];
    for (int i = 0; i < SPEC_COUNT; i++) {
        names[i] = SPECS[i].commands & command ? SPECS[i].name : NULL;
        if (!strcmp(word, SPECS[i].name))
            return fail(error, ASH_ERROR_ARGUMENT, "'%s' has no option %s; %s", command_name, word,
                        hint);
    }
    return fail_unknown(error, ASH_ERROR_ARGUMENT, "option", word, names, SPEC_COUNT, hint);
}

static bool take_operand(const char *text, options *given, ash_error *error) {
    if (given->operand)
        return fail(error, ASH_ERROR_ARGUMENT, "unexpected argument '%s' after '%s'", text,
                    given->operand);
    given->operand = text;
    return true;
}

static void describe_for_getopt(command_set command, struct option *longs, char *letters) {
    for (int i = 0; i < SPEC_COUNT; i++) {
        const option_spec *spec = &SPECS[i];
        if (!(spec->commands & command)) continue;
        *longs++ = (struct option){spec->name + 2, spec->value ? required_argument : no_argument,
                                   NULL, FIRST_CODE + i};
        if (spec->letter) *letters++ = spec->letter;
        if (spec->letter && spec->value) *letters++ = ':';
    }
}

bool parse_options(int count, char **arguments, command_set command, options *given,
                   ash_error *error) {
    struct option longs[SPEC_COUNT + 1] = {0};
    char letters[2 * SPEC_COUNT + 3] = "-:"; // Operands come in order, and getopt prints nothing.
    describe_for_getopt(command, longs, letters + 2);
    for (int at = optind, code; (code = getopt_long(count, arguments, letters, longs, NULL)) != -1;
         at = optind) {
        if (code == OPERAND) {
            if (!take_operand(optarg, given, error)) return false;
            continue;
        }
        const bool misused = code == '?' || code == ':';
        const option_spec *spec = spec_of(misused ? optopt : code, command);
        if (!spec) return fail_unknown_option(arguments[at], arguments[0], command, error);
        if (misused)
            return fail(error, ASH_ERROR_ARGUMENT, "%s %s", spec->name,
                        spec->value ? "needs a value" : "takes no value");
        if (!spec->read(spec, optarg, (char *)given + spec->offset, error)) return false;
    }
    for (int i = optind; i < count; i++)
        if (!take_operand(arguments[i], given, error)) return false;
    return true;
}

void print_options(command_set command) {
    for (const option_spec *spec = SPECS; spec < SPECS + SPEC_COUNT; spec++) {
        if (!(spec->commands & command)) continue;
        const char letter[] = {'-', spec->letter, ',', ' ', '\0'};
        char usage[48];
        snprintf(usage, sizeof usage, "%s%s %s", spec->letter ? letter : "", spec->name,
                 spec->value ? spec->value : "");
        printf("  %-21s %s\n", usage, spec->help);
    }
}
