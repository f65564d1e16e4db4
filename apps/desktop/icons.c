// Icons are outlines on a grid of 24. "M" starts a line and "F" a filled shape, pairs of numbers
// are its points, "A" adds an arc (center, radius, and from and to in degrees), and "Z" closes it.
#include "desktop/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FLAME "11.5 2.5 A9 11 8 -65 -30 16.6 10.5 18 9 A12 14.7 6.8 -25 205 8 8.2 10.5 5.8 Z"
#define TRAY "M4 15 4 20 20 20 20 15"

static const struct {
    const char *name, *path;
} ICONS[] = {
    {"brush", "M4 20 5 15.5 16.5 4 20 7.5 8.5 19 Z M14 6.5 17.5 10"},
    {"erase", "M8.5 20 3.5 15 14 4.5 20.5 11 11.5 20 Z M8 10.5 14.5 17 M11 20 21 20"},
    {"line", "M5 19 19 5 F A5 19 1.5 0 360 F A19 5 1.5 0 360"},
    {"rectangle", "M4 6 20 6 20 18 4 18 Z"},
    {"fill", "M10.5 4.5 18 12 10.5 19.5 3 12 Z M7.5 2 10.5 4.5 F4 12.5 17 12.5 10.5 19 Z "
             "F20.5 16 A20.5 19.3 1.2 -20 200 Z"},
    {"picker", "M4 20 4.5 16.5 13 8 16 11 7.5 19.5 Z M11.5 6.5 17.5 12.5 F14 7.5 A18.3 5.7 1.7 "
               "-135 45 16.5 10 Z"},
    {"ignite", "M" FLAME " F12 14.5 A12 17.3 1.3 -30 210 Z"},
    {"flame", "F" FLAME},
    {"tap",
     "M3 8 A13 13 5 -90 0 18 14 14 14 14 12 3 12 M9 8 9 4 M6 4 12 4 F16 17.5 A16 20.3 1 -20 200 Z"},
    {"grab",
     "M8 14 A9.5 6 1.5 180 360 11 11 A12.5 4.5 1.5 180 360 14 11 A15.5 6 1.5 180 360 17 12 "
     "A18.5 9 1.5 180 360 A14 15.5 6 0 90 A12.5 15.5 6 90 145 3.8 13.8 A5 12.8 1.5 140 320 8 14"},
    {"heat", "M A12 12 4 0 360 M12 2.5 12 4.5 M12 19.5 12 21.5 M2.5 12 4.5 12 M19.5 12 21.5 12 "
             "M5.3 5.3 6.7 6.7 M17.3 17.3 18.7 18.7 M5.3 18.7 6.7 17.3 M17.3 6.7 18.7 5.3"},
    {"cool", "M12 2.5 12 21.5 M3.8 7.2 20.2 16.8 M3.8 16.8 20.2 7.2 M9.5 4 12 6.5 14.5 4 M9.5 20 "
             "12 17.5 14.5 20 "
             "M3.8 10.2 7.2 9.2 6.3 5.8 M20.2 13.8 16.8 14.8 17.7 18.2 M3.8 13.8 7.2 14.8 6.3 18.2 "
             "M20.2 10.2 16.8 9.2 17.7 5.8"},
    {"blast", "M12 2.5 14 8 20 5 17 11 21.5 14 16 15.5 17 21 12 17.5 8 21.5 7.5 15.5 2.5 14 7 11 4 "
              "5.5 10 8 Z"},
    {"fan", "M3 8.5 A11 6 2.5 90 -160 M3 12.5 A18 9.5 3 90 -160 M3 16.5 A14 19 2.5 -90 160"},
    {"lamp", "M9.5 16.5 A12 9.5 6 120 420 14.5 16.5 Z M10 20 14 20"},
    {"time_of_day",
     "M3 17 21 17 M A12 17 5 180 360 M12 8 12 5.5 M5.5 10.5 4 9 M18.5 10.5 20 9 M8 20.5 16 20.5"},
    {"stir", "M A11 12 2 0 180 A12.5 12 3.5 180 360 A10.5 12 5.5 0 180 A12.75 12 7.75 180 375 "
             "M17.3 11.5 20.2 14.5 22.8 11.2"},
    {"select", "M4 8 4 4 8 4 M16 4 20 4 20 8 M20 16 20 20 16 20 M8 20 4 20 4 16 M11.5 4 12.5 4 "
               "M11.5 20 12.5 20 M4 11.5 4 12.5 M20 11.5 20 12.5"},
    {"joint", "M A12 8 3 0 360 M10 10.5 4 20 M14 10.5 20 20"},
    {"wire", "M A4 7 2 0 360 12 7 12 17 A20 17 2 180 540"},
    {"spell",
     "M4 20 15 9 M16 3 16 5 M21 8 19 8 M20 4 18.5 5.5 M11.5 4.5 12.5 5.5 M19.5 12.5 18.5 11.5"},
    {"new_world", "M4 4 20 4 20 20 4 20 Z M8 12 16 12 M12 8 12 16"},
    {"export_clip", "M3 7 15.5 7 15.5 17 3 17 Z M15.5 11 21 7.5 21 16.5 15.5 13"},
    {"play", "F8 5.5 18.5 12 8 18.5 Z"},
    {"pause", "F7.5 6 9.5 6 9.5 18 7.5 18 Z F14.5 6 16.5 6 16.5 18 14.5 18 Z"},
    {"step", "M6 6 14.5 12 6 18 Z M18 6 18 18"},
    {"slower", "M11.5 7 6.5 12 11.5 17 M17.5 7 12.5 12 17.5 17"},
    {"faster", "M12.5 7 17.5 12 12.5 17 M6.5 7 11.5 12 6.5 17"},
    {"undo", "M8.5 4.5 4 9 8.5 13.5 M4 9 A14.5 14.2 5.2 -90 90 10 19.4"},
    {"redo", "M15.5 4.5 20 9 15.5 13.5 M20 9 A9.5 14.2 5.2 -90 -270 14 19.4"},
    {"restart", "M A12 12 8 170 -150 4 9.5 M4 4.5 4 9.5 9 9.5"},
    {"clear", "M4 7 20 7 M9 7 9 4 15 4 15 7 M6 7 7 20 17 20 18 7 M10 11 10 16 M14 11 14 16"},
    {"respawn", "M A12 7.5 3.5 0 360 M A12 21 7 185 355"},
    {"fit", "M4 9 4 4 9 4 M15 4 20 4 20 9 M20 15 20 20 15 20 M9 20 4 20 4 15"},
    {"thermal", "M A12 5 2.2 180 360 A12 17.3 4.2 -58 238 Z F A12 17.3 0.8 0 360 M12 17 12 11"},
    {"flow_view", "M3 6 13 6 M10.5 3.5 13 6 10.5 8.5 M7 12 21 12 M18.5 9.5 21 12 18.5 14.5 M3 18 "
                  "13 18 M10.5 15.5 13 18 10.5 20.5"},
    {"overlay", "M2.5 12 6.5 12 9.5 4.5 14.5 19.5 17.5 12 21.5 12"},
    {"open", "M3 5 9.5 5 11.5 8 21 8 21 19 3 19 Z"},
    {"file", "M6 3 14 3 19 8 19 21 6 21 Z M14 3 14 8 19 8"},
    {"save", TRAY " M12 4 12 15 M7.5 10.5 12 15 16.5 10.5"},
    {"export_picture",
     "M3.5 5 20.5 5 20.5 19 3.5 19 Z M3.5 17 9 11.5 14 16.5 16.5 14 20.5 18 F A15.5 9.3 0.7 0 360"},
    {"export_replay", "M3.5 5 20.5 5 20.5 19 3.5 19 Z F10.5 9.5 14.5 12 10.5 14.5 Z"},
    {"search", "M A10.5 10.5 6 0 360 M15 15 20 20"},
    {"gallery", "M4 4 10 4 10 10 4 10 Z M14 4 20 4 20 10 14 10 Z M4 14 10 14 10 20 4 20 Z M14 14 "
                "20 14 20 20 14 20 Z"},
    {"my_worlds",
     "M3.5 9 20.5 9 20.5 20 3.5 20 Z M6 5 18 5 M3.5 18 9 13.5 13 17 15.5 15 20.5 18.5"},
    {"help", "M A12 12 9 0 360 M A12 9.8 2.6 190 420 12 13 12 13.5 M12 16.8 12 16.9"},
    {"close", "M6 6 18 18 M18 6 6 18"},
    {"up", "M12 19 12 5 M6 11 12 5 18 11"},
};

enum { MAX_POINTS = 256, ARC_STEPS = 16, GRID = 24 };

static const float HALF_STROKE = 0.88F;

typedef struct outline {
    SDL_FPoint points[MAX_POINTS];
    int first[MAX_POINTS]; // For each point, the index of the first point of its line.
    bool filled[MAX_POINTS];
    int count;
    float scale;
} outline;

static void add_point(outline *o, SDL_FPoint p, int first, bool filled) {
    if (o->count == MAX_POINTS) return;
    o->first[o->count] = first;
    o->filled[o->count] = filled;
    o->points[o->count++] = p;
}

static void read_numbers(const char **path, float *numbers, int count) {
    for (int i = 0; i < count; i++) numbers[i] = (float)SDL_strtod(*path, (char **)path);
}

static void parse(outline *o, const char *path) {
    int first = 0;
    bool filled = false;
    float n[5];
    while (*path) {
        if (!strchr("MFZA ", *path)) {
            read_numbers(&path, n, 2);
            add_point(o, (SDL_FPoint){n[0], n[1]}, first, filled);
            continue;
        }
        const char letter = *path++;
        if (letter == 'M' || letter == 'F') first = o->count, filled = letter == 'F';
        if (letter == 'Z') add_point(o, o->points[first], first, filled);
        if (letter != 'A') continue;
        read_numbers(&path, n, 5);
        for (int i = 0; i <= ARC_STEPS; i++) {
            const float angle = (n[3] + (n[4] - n[3]) * (float)i / ARC_STEPS) * (float)M_PI / 180;
            add_point(o, (SDL_FPoint){n[0] + n[2] * cosf(angle), n[1] + n[2] * sinf(angle)}, first,
                      filled);
        }
    }
}

static float cover(float x, float y, const void *shape) {
    const outline *o = shape;
    x /= o->scale;
    y /= o->scale;
    float nearest = GRID;
    bool inside = false;
    for (int i = 1; i < o->count; i++) {
        if (o->first[i] == i) continue;
        const SDL_FPoint a = o->points[i - 1], way = {o->points[i].x - a.x, o->points[i].y - a.y};
        const float along =
            ((x - a.x) * way.x + (y - a.y) * way.y) / (way.x * way.x + way.y * way.y);
        const float t = fminf(fmaxf(along, 0), 1);
        nearest = fminf(nearest, hypotf(x - a.x - way.x * t, y - a.y - way.y * t));
        if (o->filled[i] && (a.y > y) != (o->points[i].y > y) &&
            x < a.x + (y - a.y) / way.y * way.x)
            inside = !inside;
    }
    return inside ? 1 : (HALF_STROKE - nearest) * o->scale + 0.5F;
}

void draw_icon(window *w, const char *name, rect within, float size, uint32_t color) {
    const int side = (int)roundf(size * w->ratio);
    const mask *m = find_mask(w, name, -side);
    for (size_t i = 0; !m && i < SDL_arraysize(ICONS); i++) {
        if (strcmp(name, ICONS[i].name) != 0) continue;
        outline o = {.scale = (float)side / GRID};
        parse(&o, ICONS[i].path);
        m = add_mask(w, name, -side, make_mask(side, cover, &o));
    }
    const rect place = centered(within, size, size);
    draw_mask(w, m, place.x, place.y, color);
}
