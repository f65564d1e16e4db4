#include "cli/values.h"

#include "media/fail.h"

#include <ashfall/commands.h>
#include <ashfall/fire.h>
#include <ashfall/world.h>

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool fail_for_value(const option_spec *spec, const char *text, const char *wanted,
                           ash_error *error) {
    return fail(error, ASH_ERROR_ARGUMENT, "%s takes %s, not '%s'", spec->name, wanted, text);
}

// Reads a number that is followed by one of `terminators` or, if that is empty, by the text's end.
static bool take_number(const char **text, const char *terminators, uint64_t min, uint64_t max,
                        uint64_t *number) {
    if (!isdigit((unsigned char)**text)) return false;
    char *end;
    errno = 0;
    *number = strtoull(*text, &end, 10);
    *text = end + 1;
    const bool ends_well = *end ? strchr(terminators, *end) != NULL : !*terminators;
    return ends_well && !errno && *number >= min && *number <= max;
}

static bool take_int(const char **text, const char *terminators, uint64_t min, uint64_t max,
                     int *to) {
    uint64_t number = 0;
    const bool taken = take_number(text, terminators, min, max, &number);
    *to = (int)number;
    return taken;
}

// A comma follows it.
static bool take_position(const char **text, int *to) {
    const bool negative = **text == '-';
    *text += negative;
    const bool taken = take_int(text, ",", 0, ASH_MAX_COORDINATE, to);
    if (negative) *to = -*to;
    return taken;
}

bool read_switch(const option_spec *spec, const char *text, void *field, ash_error *error) {
    (void)spec, (void)text, (void)error;
    return *(bool *)field = true;
}

bool read_text(const option_spec *spec, const char *text, void *field, ash_error *error) {
    *(const char **)field = text;
    return *text || fail(error, ASH_ERROR_ARGUMENT, "%s is empty", spec->name);
}

bool read_count(const option_spec *spec, const char *text, void *field, ash_error *error) {
    count_option *count = field;
    const char *rest = text;
    count->given = take_number(&rest, "", spec->min, spec->max, &count->value);
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRIu64 " to %" PRIu64, spec->min,
             spec->max);
    return count->given || fail_for_value(spec, text, wanted, error);
}

bool read_size(const option_spec *spec, const char *text, void *field, ash_error *error) {
    area_option *size = field;
    const char *rest = text;
    size->given = take_int(&rest, "xX", 1, ASH_MAX_FIRE_SIDE, &size->width) &&
                  take_int(&rest, "", 1, ASH_MAX_FIRE_SIDE, &size->height);
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a size such as 640x480, from 1 to %d a side",
             ASH_MAX_FIRE_SIDE);
    return size->given || fail_for_value(spec, text, wanted, error);
}

bool read_view(const option_spec *spec, const char *text, void *field, ash_error *error) {
    area_option *view = field;
    const char *rest = text;
    view->given = take_position(&rest, &view->x) && take_position(&rest, &view->y) &&
                  take_int(&rest, ",xX", 1, ASH_MAX_WORLD_SIDE, &view->width) &&
                  take_int(&rest, "", 1, ASH_MAX_WORLD_SIDE, &view->height);
    return view->given ||
           fail_for_value(spec, text, "x,y,width,height, such as 0,0,320,180", error);
}

// A number, or a percentage. NaN is refused by the callers' ranges.
static bool parse_fraction(const char *text, double *fraction) {
    char *end;
    *fraction = strtod(text, &end);
    const bool percent = !strcmp(end, "%");
    if (percent) *fraction /= 100;
    return end != text && (percent || !*end);
}

bool read_height(const option_spec *spec, const char *text, void *field, ash_error *error) {
    real_option *height = field;
    height->given = parse_fraction(text, &height->value) && height->value > 0 && height->value <= 1;
    return height->given ||
           fail_for_value(spec, text, "a share above 0 and up to 1, such as 0.7 or 70%", error);
}

bool read_wind(const option_spec *spec, const char *text, void *field, ash_error *error) {
    static const char *const words[] = {"left", "none", "right"};
    real_option *wind = field;
    wind->given = parse_fraction(text, &wind->value) && wind->value >= -1 && wind->value <= 1;
    for (int i = 0; i < 3; i++)
        if (!strcasecmp(text, words[i])) *wind = (real_option){true, (i - 1) * 0.5};
    return wind->given ||
           fail_for_value(spec, text, "none, left, right or a number from -1 to 1", error);
}

void list_instruction_sets(char *text, size_t size) {
    size_t used = 0;
    for (ash_simd simd = ASH_SIMD_BEST + 1; simd < ASH_SIMD_COUNT && used < size; simd++)
        if (ash_simd_available(simd))
            used += (size_t)snprintf(text + used, size - used, "%s%s", used ? " " : "",
                                     ash_simd_name(simd));
}

bool read_simd(const option_spec *spec, const char *text, void *field, ash_error *error) {
    for (ash_simd simd = ASH_SIMD_BEST; simd < ASH_SIMD_COUNT; simd++) {
        if (!ash_simd_available(simd) || strcasecmp(text, ash_simd_name(simd)) != 0) continue;
        *(ash_simd *)field = simd;
        return true;
    }
    char names[64];
    list_instruction_sets(names, sizeof names);
    char wanted[128];
    snprintf(wanted, sizeof wanted, "an instruction set of this processor (%s)", names);
    return fail_for_value(spec, text, wanted, error);
}

bool read_layer(const option_spec *spec, const char *text, void *field, ash_error *error) {
    static const char *const names[] = {[ASH_LAYER_PICTURE] = "picture",
                                        [ASH_LAYER_COLOR] = "color",
                                        [ASH_LAYER_EMISSION] = "emission",
                                        [ASH_LAYER_LIGHT] = "light",
                                        [ASH_LAYER_OCCLUSION] = "occlusion"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        *(ash_layer *)field = (ash_layer)i;
        if (!strcasecmp(text, names[i])) return true;
    }
    return fail_for_value(spec, text, "picture, color, emission, light or occlusion", error);
}

bool read_colors(const option_spec *spec, const char *text, void *field, ash_error *error) {
    int *colors = field;
    *colors = !strcmp(text, "256") ? 256 : !strcasecmp(text, "true") ? 1 << 24 : 0;
    return *colors || fail_for_value(spec, text, "256 or true", error);
}
