// Text as a source: checked, broken into lines, and drawn with a round pen.
#include "base/error.h"
#include "fire/fire.h"
#include "fire/font.h"
#include "fire/source.h"

#include <math.h>
#include <string.h>

// In the font's units.
static const float pen_radius = 0.85f;
enum { LETTER_GAP = 3, LINE_GAP = 3, MIN_LINE_PITCH = FONT_HEIGHT + 5 };

typedef struct measured_text {
    int length;
    int top, bottom; // The extent of its highest and its lowest glyph.
    char text[ASH_MAX_FIRE_TEXT + 1];
    uint8_t advances[ASH_MAX_FIRE_TEXT];
} measured_text;

typedef struct line {
    int start, end, width;
    int next; // Where the line after it starts.
} line;

typedef struct layout {
    int limit; // The width past which a line breaks at a space.
    int width, lines;
    fire_placement place;
} layout;

static ash_status fail_for_character(const char *text, ash_error *error) {
    const uint8_t *bytes = (const uint8_t *)text;
    const int size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : bytes[0] >= 0xC2 ? 2 : 1;
    unsigned code = size == 1 ? bytes[0] : bytes[0] & (0x7Fu >> size);
    int read = 1;
    for (; read < size && (bytes[read] & 0xC0) == 0x80; read++)
        code = code << 6 | (bytes[read] & 0x3Fu);
    if (read < size || (size == 1 && code >= 0x80))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the text is not UTF-8");
    const bool printable = code >= 0xA0;
    return ash_fail(error, ASH_ERROR_UNSUPPORTED,
                    "the font has no %.*s%sU+%04X: it has printable ASCII; use a mask for the rest",
                    printable ? size : 0, text, printable ? ", " : "", code);
}

static bool is_blank(char character) {
    return character && strchr(" \t\r\n", character);
}

static ash_status measure_text(measured_text *p, const char *text, ash_error *error) {
    if (!text) return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no text");
    size_t size = strlen(text);
    if (size > ASH_MAX_FIRE_TEXT)
        return ash_fail(error, ASH_ERROR_LIMIT, "the text has %zu bytes, and the limit is %d", size,
                        ASH_MAX_FIRE_TEXT);
    while (size && is_blank(text[size - 1])) size--;
    for (; size && is_blank(*text); size--) text++;
    if (!size) return ash_fail(error, ASH_ERROR_ARGUMENT, "the text has nothing to burn");
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = (uint8_t)text[i];
        if (!is_blank(text[i]) && (byte < ' ' || byte > '~'))
            return fail_for_character(text + i, error);
        if (byte == '\r') continue;
        font_glyph glyph;
        ash_font_glyph(&glyph, is_blank(text[i]) ? ' ' : text[i]);
        p->top = min_int(p->top, glyph.top);
        p->bottom = max_int(p->bottom, glyph.bottom);
        p->advances[p->length] = (uint8_t)(glyph.width + LETTER_GAP);
        p->text[p->length++] = byte == '\t' ? ' ' : text[i];
    }
    return ASH_OK;
}

static int line_pitch(const measured_text *p) {
    return max_int(p->bottom - p->top + LINE_GAP, MIN_LINE_PITCH);
}

static line take_line(const measured_text *p, int start, int limit) {
    line fitting = {0};
    int width = -LETTER_GAP;
    for (int i = start;; i++) {
        const bool last = i == p->length || p->text[i] == '\n';
        if (last || p->text[i] == ' ') {
            if (width > limit && fitting.next) return fitting;
            fitting = (line){start, i, max_int(width, 0), i + 1};
        }
        if (last) return fitting;
        width += p->advances[i];
    }
}

static layout lay_out(const ash_fire *fire, const measured_text *p, int limit) {
    layout result = {.limit = limit};
    for (int start = 0; start < p->length; result.lines++) {
        const line l = take_line(p, start, limit);
        result.width = max_int(result.width, l.width);
        start = l.next;
    }
    const int height = (result.lines - 1) * line_pitch(p) + p->bottom - p->top;
    result.place =
        ash_fire_fit(fire, (float)result.width + 2 * pen_radius, (float)height + 2 * pen_radius);
    return result;
}

// Chooses where lines wrap. A line's flames hide the line above, so more lines are used only if the
// letters become clearly larger.
static layout best_layout(const ash_fire *fire, const measured_text *p) {
    layout best = lay_out(fire, p, INT32_MAX);
    for (int limit = best.width; limit > 0; limit -= 1 + limit / 32) {
        const layout tried = lay_out(fire, p, limit);
        const float needed = tried.lines == best.lines ? 1 : best.lines == 1 ? 2.2f : 1.1f;
        if (tried.place.scale > best.place.scale * needed) best = tried;
    }
    return best;
}

static float distance_to_line(font_point p, font_point a, font_point b) {
    const float dx = b.x - a.x, dy = b.y - a.y, px = p.x - a.x, py = p.y - a.y;
    const float squared = dx * dx + dy * dy;
    const float along = squared > 0 ? fminf(fmaxf((px * dx + py * dy) / squared, 0), 1) : 0;
    const float x = px - along * dx, y = py - along * dy;
    return sqrtf(x * x + y * y);
}

static void draw_stroke(const ash_fire *fire, uint8_t *fuel, font_point a, font_point b,
                        float radius) {
    const float reach = radius + 0.5f;
    const int left = max_int((int)(fminf(a.x, b.x) - reach), 0);
    const int right = min_int((int)(fmaxf(a.x, b.x) + reach), fire->columns - 1);
    const int top = max_int((int)(fminf(a.y, b.y) - reach), 0);
    const int bottom = min_int((int)(fmaxf(a.y, b.y) + reach), fire->rows - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const font_point center = {(float)x + 0.5f, (float)y + 0.5f};
            const int cover = (int)((reach - distance_to_line(center, a, b)) * 255);
            uint8_t *cell = &fuel[y * fire->stride + x];
            *cell = (uint8_t)clamp_int(cover, *cell, 255);
        }
    }
}

static font_point in_grid(fire_placement place, font_point origin, font_point point) {
    return (font_point){place.x + (origin.x + point.x + pen_radius) * place.scale,
                        place.y + (origin.y + point.y + pen_radius) * place.scale};
}

static void draw_character(const ash_fire *fire, uint8_t *fuel, fire_placement place,
                           font_point origin, char character) {
    font_glyph glyph;
    ash_font_glyph(&glyph, character);
    for (int i = 0; i < glyph.count; i++)
        draw_stroke(fire, fuel, in_grid(place, origin, glyph.lines[i][0]),
                    in_grid(place, origin, glyph.lines[i][1]), pen_radius * place.scale);
}

ash_status ash_fire_set_text(ash_fire *fire, const char *text, ash_error *error) {
    measured_text p = {0};
    const ash_status status = measure_text(&p, text, error);
    if (status != ASH_OK) return status;
    uint8_t *fuel = ash_fire_new_fuel(fire);
    if (!fuel) return ash_fail_memory(error);

    const layout chosen = best_layout(fire, &p);
    for (int row = 0, start = 0; row < chosen.lines; row++) {
        const line l = take_line(&p, start, chosen.limit);
        font_point origin = {(float)(chosen.width - l.width) / 2,
                             (float)(row * line_pitch(&p) - p.top)};
        for (int i = l.start; i < l.end; i++) {
            draw_character(fire, fuel, chosen.place, origin, p.text[i]);
            origin.x += (float)p.advances[i];
        }
        start = l.next;
    }
    ash_fire_use_fuel(fire, fuel);
    return ASH_OK;
}
