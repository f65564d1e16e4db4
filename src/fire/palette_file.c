// GIMP .gpl and Lospec .hex files. The first line tells them apart, whatever the file is called.
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "fire/palette.h"

#include <ctype.h>
#include <string.h>

typedef struct span {
    const char *start, *end;
} span;

typedef struct reader {
    span rest;
    span line; // Without the blanks at its ends.
    int line_number;
    const char *file;
    ash_error *error;
    ash_palette palette;
    int seen;  // How many colors have been read.
    int total; // How many the file has; 0 until they have been counted.
} reader;

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

static void skip_blanks(span *text) {
    while (text->start < text->end && is_blank(*text->start)) text->start++;
}

// Skips a prefix in any letter case, if it is there.
static bool take(span *text, const char *prefix) {
    const size_t size = strlen(prefix);
    if ((size_t)(text->end - text->start) < size) return false;
    // strncasecmp would follow the locale, and in Turkish "I" is no capital of "i".
    for (size_t i = 0; i < size; i++)
        if (lower_case(text->start[i]) != lower_case(prefix[i])) return false;
    text->start += size;
    return true;
}

static bool starts_with(span text, const char *prefix) {
    return take(&text, prefix);
}

// Moves to the next line that is not blank.
static bool next_line(reader *r) {
    while (r->rest.start < r->rest.end) {
        span line = {r->rest.start, r->rest.start};
        while (line.end < r->rest.end && *line.end != '\n' && *line.end != '\r') line.end++;
        r->rest.start = line.end;
        take(&r->rest, "\r");
        take(&r->rest, "\n");
        r->line_number++;
        skip_blanks(&line);
        while (line.start < line.end && is_blank(line.end[-1])) line.end--;
        r->line = line;
        if (line.start < line.end) return true;
    }
    return false;
}

static ash_status fail_for_line(const reader *r, const char *expected) {
    char quoted[41] = {0};
    for (int i = 0; i < min_int((int)(r->line.end - r->line.start), sizeof quoted - 1); i++) {
        const char character = r->line.start[i];
        quoted[i] = is_blank(character)                   ? ' '
                    : character > ' ' && character <= '~' ? character
                                                          : '?';
    }
    return ash_fail_at(r->error, ASH_ERROR_FORMAT, r->file, r->line_number,
                       "expected %s, not \"%s\"", expected, quoted);
}

// Of a file with more colors than a palette holds, it keeps evenly spaced ones, with both ends.
static void add_color(reader *r, uint32_t packed) {
    const int kept = r->palette.count, last = ASH_MAX_PALETTE_COLORS - 1;
    const int wanted = (kept * max_int(r->total - 1, last) + last / 2) / last;
    if (r->seen++ == wanted && kept <= last)
        set_packed_color(r->palette.colors[r->palette.count++], packed);
}

// Reads the digits at the start, and returns how many there were. A huge value stops growing, so
// that it cannot overflow.
static int take_number(span *text, uint32_t base, uint32_t *value) {
    const char *const first = text->start;
    for (*value = 0; text->start < text->end; text->start++) {
        const int character = (uint8_t)*text->start;
        if (!(base == 16 ? isxdigit(character) : isdigit(character))) break;
        const int digit = isdigit(character) ? character - '0' : (character | 0x20) - 'a' + 10;
        if (*value < 1 << 24) *value = *value * base + (uint32_t)digit;
    }
    return (int)(text->start - first);
}

static bool at_end_of_word(span text) {
    return text.start == text.end || is_blank(*text.start);
}

// Whatever follows the three numbers is the color's name, or Aseprite's alpha.
static ash_status read_gimp_line(reader *r) {
    static const char *const not_colors[] = {"#", "Name:", "Columns:", "Channels:"};
    for (int i = 0; i < ASH_COUNT_OF(not_colors); i++)
        if (starts_with(r->line, not_colors[i])) return ASH_OK;
    span text = r->line;
    uint32_t packed = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t channel;
        skip_blanks(&text);
        if (!take_number(&text, 10, &channel) || channel > 255 || !at_end_of_word(text))
            return fail_for_line(r, "red, green and blue from 0 to 255");
        packed = packed << 8 | channel;
    }
    add_color(r, packed);
    return ASH_OK;
}

// "#" starts a color, or a comment if it stands alone: "#ff00" is more likely a typo than a
// comment.
static ash_status read_hex_line(reader *r) {
    span text = r->line;
    if (take(&text, ";") || take(&text, "//") || (take(&text, "#") && at_end_of_word(text)))
        return ASH_OK;
    uint32_t packed;
    if (take_number(&text, 16, &packed) == 6 && at_end_of_word(text)) {
        add_color(r, packed);
        return ASH_OK;
    }
    return fail_for_line(r, r->palette.count ? "a color such as ff8800"
                                             : "\"GIMP Palette\" or a color such as ff8800");
}

static ash_status read_colors(reader *r) {
    take(&r->rest, "\xEF\xBB\xBF");
    bool gimp = false;
    while (next_line(r)) {
        if (!r->seen && starts_with(r->line, "GIMP Palette")) {
            gimp = true;
            continue;
        }
        const ash_status status = gimp ? read_gimp_line(r) : read_hex_line(r);
        if (status != ASH_OK) return status;
    }
    return ASH_OK;
}

// Narrows UTF-16 to ASCII. Only names and comments have other characters, and those are ignored.
static ash_status parse_utf16(ash_palette *palette, const uint8_t *bytes, size_t size,
                              const char *file, ash_error *error) {
    const size_t low = bytes[0] == 0xFE, length = size / 2 - 1;
    char *const text = ash_allocate(NULL, length, 1);
    if (!text) return ash_fail_memory(error);
    for (size_t i = 0; i < length; i++) {
        const uint8_t *const unit = bytes + 2 * (i + 1);
        text[i] = (char)(unit[!low] || unit[low] > 0x7F ? '?' : unit[low]);
    }
    const ash_status status = ash_palette_parse(palette, text, length, file, error);
    ash_release(NULL, text);
    return status;
}

ash_status ash_palette_parse(ash_palette *palette, const char *text, size_t size, const char *file,
                             ash_error *error) {
    if (!palette || !text)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no palette to read");
    if (!file) file = "palette";
    if (size > ASH_MAX_PALETTE_FILE)
        return ash_fail_at(error, ASH_ERROR_LIMIT, file, 0,
                           "a palette file can have at most %d bytes", ASH_MAX_PALETTE_FILE);
    const span all = {text, text + size};
    if (starts_with(all, "\xFF\xFE") || starts_with(all, "\xFE\xFF"))
        return parse_utf16(palette, (const uint8_t *)text, size, file, error);
    if (memchr(text, 0, size))
        return ash_fail_at(error, ASH_ERROR_FORMAT, file, 0,
                           "this is not text; a palette is a .gpl or .hex file in UTF-8");

    const reader start = {.rest = all, .file = file, .error = error};
    reader counted = start, r = start;
    const ash_status status = read_colors(&counted);
    if (status != ASH_OK) return status;
    r.total = counted.seen;
    read_colors(&r);
    if (r.palette.count < 2)
        return ash_fail_at(error, ASH_ERROR_FORMAT, file, 0,
                           "a palette needs at least 2 colors, and this has %d", r.palette.count);
    *palette = r.palette;
    return ASH_OK;
}
