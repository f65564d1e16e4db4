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

// It equals no color: above the RGB, those have either 0 or a number from 16 up.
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
typedef struct pen {
    char *out;
    int column, row;
    uint32_t ink, paper;
    int limit; ///< The largest color_distance that passes for equal.
    bool true_color;
} pen;

// Nothing passes for black, or flames would leave smudges on the background.
static bool passes(const pen *p, uint32_t have, uint32_t want) {
    return have == want || (have != UNKNOWN && want != 0 && color_distance(have, want) <= p->limit);
}

static void put_text(pen *p, const char *text) {
    while (*text) *p->out++ = *text++;
}

// This is the inner loop, where sprintf would take most of a frame's time.
static void put_number(pen *p, int number, char after) {
    int unit = 1;
    while (unit * 10 <= number) unit *= 10;
    for (; unit; unit /= 10) *p->out++ = (char)('0' + number / unit % 10);
    *p->out++ = after;
}

static void put_color(pen *p, const char *layer, uint32_t color, char after) {
    put_text(p, layer);
    put_text(p, p->true_color ? ";2;" : ";5;");
    if (p->true_color) {
        put_number(p, channel_of(color, 0), ';');
        put_number(p, channel_of(color, 1), ';');
    }
    put_number(p, p->true_color ? channel_of(color, 2) : (int)(color >> 24), after);
}

static void set_colors(pen *p, uint32_t ink, uint32_t paper) {
    const bool new_ink = !passes(p, p->ink, ink);
    const bool new_paper = !passes(p, p->paper, paper);
    if (new_ink || new_paper) put_text(p, "\033[");
    if (new_ink) put_color(p, "38", p->ink = ink, new_paper ? ';' : 'm');
    if (new_paper) put_color(p, "48", p->paper = paper, 'm');
}

static void move_to(pen *p, int column, int row) {
    if (row != p->row) {
        put_text(p, "\033[");
        put_number(p, row + 1, ';');
        put_number(p, column + 1, 'H');
    } else if (column == p->column + 1) {
        put_text(p, "\033[C");
    } else if (column != p->column) {
        put_text(p, "\033[");
        put_number(p, column - p->column, 'C');
    }
    p->column = column;
    p->row = row;
}

// Returns what the cell now shows.
static screen_cell put_cell(pen *p, screen_cell want) {
    p->column++;
    const bool paper_on_top = passes(p, p->paper, want.top);
    const bool paper_below = passes(p, p->paper, want.bottom);
    const bool ink_on_top = passes(p, p->ink, want.top);
    const bool ink_below = passes(p, p->ink, want.bottom);
    const bool all_paper = paper_on_top && paper_below;
    const int kept_by_upper = ink_on_top + paper_below;
    const int kept_by_lower = paper_on_top + ink_below;
    if (!all_paper && ink_on_top && ink_below) {
        put_text(p, "█");
        return (screen_cell){p->ink, p->ink};
    }
    if (all_paper || (kept_by_upper < 2 && kept_by_lower < 2 && passes(p, want.top, want.bottom))) {
        if (!all_paper) set_colors(p, p->ink, paper_on_top ? want.bottom : want.top);
        put_text(p, " ");
        return (screen_cell){p->paper, p->paper};
    }
    if (kept_by_upper >= kept_by_lower) {
        set_colors(p, want.top, want.bottom);
        put_text(p, "▀");
        return (screen_cell){p->ink, p->paper};
    }
    set_colors(p, want.bottom, want.top);
    put_text(p, "▄");
    return (screen_cell){p->paper, p->ink};
}

// Writes the frame at the screen's tolerance, and what that would leave showing into `trial`.
static size_t try_frame(const screen *display, int first_row) {
    pen p = {.out = display->bytes,
             .row = -1,
             .ink = UNKNOWN,
             .paper = UNKNOWN,
             .limit = TOTAL_WEIGHT * display->tolerance * display->tolerance,
             .true_color = display->true_color};
    for (int row = 0, i = 0; row < display->rows; row++) {
        for (int column = 0; column < display->columns; column++, i++) {
            const screen_cell want = display->wanted[i];
            const screen_cell have = display->shown[i];
            if (row < first_row) {
                display->trial[i] = (screen_cell){UNKNOWN, UNKNOWN};
            } else if (passes(&p, have.top, want.top) && passes(&p, have.bottom, want.bottom)) {
                display->trial[i] = have;
            } else {
                move_to(&p, column, row);
                display->trial[i] = put_cell(&p, want);
            }
        }
    }
    return (size_t)(p.out - display->bytes);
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
