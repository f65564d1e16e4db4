#include "media/screen.h"

#include "media/fail.h"
#include "media/picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CELL_BYTES = 64, // A move, two colors and a half block.
    BUDGET_BYTES = 78000,
    BUDGET_CELLS = 200 * 50, // A larger terminal gets a larger budget.
    MAX_TOLERANCE = 48,
};

// Equal to no color, since a color's top byte is either 0 or at least 16.
static const uint32_t UNKNOWN = 1 << 24;

bool screen_reset(screen *display, int columns, int rows, bool true_color, ash_error *error) {
    screen_free(display);
    const size_t cells = (size_t)columns * (size_t)rows;
    *display = (screen){.columns = columns, .rows = rows, .true_color = true_color};
    display->wanted = calloc(cells, sizeof(screen_cell));
    display->shown = calloc(cells, sizeof(screen_cell));
    display->trial = calloc(cells, sizeof(screen_cell));
    display->bytes = calloc(cells, MAX_CELL_BYTES);
    if (!display->wanted || !display->shown || !display->trial || !display->bytes)
        return fail_for_memory(error);
    for (size_t i = 0; i < cells; i++) display->shown[i] = (screen_cell){UNKNOWN, UNKNOWN};
    return true;
}

void screen_free(screen *display) {
    free(display->wanted);
    free(display->shown);
    free(display->trial);
    free(display->bytes);
}

// From xterm's 6×6×6 cube or its 24 grays. The first 16 colors differ from theme to theme.
static uint32_t nearest_of_256(uint32_t rgb) {
    uint32_t cube = 0;
    uint32_t cube_number = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int value = channel_of(rgb, channel);
        const uint32_t level = value < 48 ? 0 : value < 115 ? 1 : (uint32_t)(value - 35) / 40;
        cube = cube << 8 | (level ? 55 + 40 * level : 0);
        cube_number = cube_number * 6 + level;
    }
    const int step = (brightness_of(rgb) / TOTAL_WEIGHT - 3) / 10;
    const uint32_t gray_number = step > 23 ? 23 : (uint32_t)step;
    const uint32_t gray = (8 + 10 * gray_number) * 0x010101;
    return color_distance(rgb, gray) < color_distance(rgb, cube) ? (232 + gray_number) << 24 | gray
                                                                 : (16 + cube_number) << 24 | cube;
}

/// The terminal's state as a frame is written.
typedef struct cursor {
    char *out;
    int column, row;
    uint32_t foreground, background;
    int limit; ///< The largest color_distance that counts as equal.
    bool true_color;
} cursor;

// Black must be exact, or flames would leave smudges on the background.
static bool is_close(const cursor *c, uint32_t have, uint32_t want) {
    return have == want || (have != UNKNOWN && want != 0 && color_distance(have, want) <= c->limit);
}

static void put_text(cursor *c, const char *text) {
    while (*text) *c->out++ = *text++;
}

// This is the inner loop, where sprintf would take most of a frame's time.
static void put_number(cursor *c, int number, char after) {
    int unit = 1;
    while (unit * 10 <= number) unit *= 10;
    for (; unit; unit /= 10) *c->out++ = (char)('0' + number / unit % 10);
    *c->out++ = after;
}

static void put_color(cursor *c, const char *layer, uint32_t color, char after) {
    put_text(c, layer);
    put_text(c, c->true_color ? ";2;" : ";5;");
    if (c->true_color) {
        put_number(c, channel_of(color, 0), ';');
        put_number(c, channel_of(color, 1), ';');
    }
    put_number(c, c->true_color ? channel_of(color, 2) : (int)(color >> 24), after);
}

static void set_colors(cursor *c, uint32_t foreground, uint32_t background) {
    const bool new_foreground = !is_close(c, c->foreground, foreground);
    const bool new_background = !is_close(c, c->background, background);
    if (new_foreground || new_background) put_text(c, "\033[");
    if (new_foreground) put_color(c, "38", c->foreground = foreground, new_background ? ';' : 'm');
    if (new_background) put_color(c, "48", c->background = background, 'm');
}

static void move_to(cursor *c, int column, int row) {
    if (row != c->row) {
        put_text(c, "\033[");
        put_number(c, row + 1, ';');
        put_number(c, column + 1, 'H');
    } else if (column == c->column + 1) {
        put_text(c, "\033[C");
    } else if (column != c->column) {
        put_text(c, "\033[");
        put_number(c, column - c->column, 'C');
    }
    c->column = column;
    c->row = row;
}

// Returns what the cell now shows.
static screen_cell put_cell(cursor *c, screen_cell want) {
    c->column++;
    const bool background_on_top = is_close(c, c->background, want.top);
    const bool background_below = is_close(c, c->background, want.bottom);
    const bool foreground_on_top = is_close(c, c->foreground, want.top);
    const bool foreground_below = is_close(c, c->foreground, want.bottom);
    const bool all_background = background_on_top && background_below;
    const int kept_by_upper = foreground_on_top + background_below;
    const int kept_by_lower = background_on_top + foreground_below;
    if (!all_background && foreground_on_top && foreground_below) {
        put_text(c, "█");
        return (screen_cell){c->foreground, c->foreground};
    }
    if (all_background ||
        (kept_by_upper < 2 && kept_by_lower < 2 && is_close(c, want.top, want.bottom))) {
        if (!all_background)
            set_colors(c, c->foreground, background_on_top ? want.bottom : want.top);
        put_text(c, " ");
        return (screen_cell){c->background, c->background};
    }
    if (kept_by_upper >= kept_by_lower) {
        set_colors(c, want.top, want.bottom);
        put_text(c, "▀");
        return (screen_cell){c->foreground, c->background};
    }
    set_colors(c, want.bottom, want.top);
    put_text(c, "▄");
    return (screen_cell){c->background, c->foreground};
}

// Encodes the frame at the current tolerance, and stores in `trial` what the terminal would then
// show.
static size_t try_frame(const screen *display, int first_row) {
    cursor c = {.out = display->bytes,
                .row = -1,
                .foreground = UNKNOWN,
                .background = UNKNOWN,
                .limit = TOTAL_WEIGHT * display->tolerance * display->tolerance,
                .true_color = display->true_color};
    for (int row = 0, i = 0; row < display->rows; row++) {
        for (int column = 0; column < display->columns; column++, i++) {
            const screen_cell want = display->wanted[i];
            const screen_cell have = display->shown[i];
            if (row < first_row) {
                display->trial[i] = (screen_cell){UNKNOWN, UNKNOWN};
            } else if (is_close(&c, have.top, want.top) && is_close(&c, have.bottom, want.bottom)) {
                display->trial[i] = have;
            } else {
                move_to(&c, column, row);
                display->trial[i] = put_cell(&c, want);
            }
        }
    }
    return (size_t)(c.out - display->bytes);
}

static uint32_t terminal_color(const screen *display, const uint32_t *pixel) {
    return display->true_color ? rgb_of(pixel) : nearest_of_256(rgb_of(pixel));
}

size_t screen_draw(screen *display, const picture *image, int first_row) {
    const int columns = display->columns;
    const int cells = columns * display->rows;
    for (int i = 0; i < cells; i++) {
        const uint32_t *top = &image->pixels[i + i / columns * columns];
        display->wanted[i] =
            (screen_cell){terminal_color(display, top), terminal_color(display, top + columns)};
    }

    const size_t budget =
        (size_t)(cells > BUDGET_CELLS ? cells : BUDGET_CELLS) * BUDGET_BYTES / BUDGET_CELLS;
    if (display->tolerance > 0) display->tolerance--;
    size_t count = try_frame(display, first_row);
    while (count > budget && display->tolerance < MAX_TOLERANCE) {
        display->tolerance++;
        count = try_frame(display, first_row);
    }
    screen_cell *old = display->shown;
    display->shown = display->trial;
    display->trial = old;
    return count;
}
