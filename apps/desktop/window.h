// A window, and drawing in it. Places are in points, so that one layout is sharp at every density.
//
// Smooth shapes and text are white masks, made once at the screen's density and tinted as they are
// drawn. Colors are 0xRRGGBBAA.
#pragma once

#include <ashfall/base.h>

#include <SDL.h>
#include <SDL_ttf.h>

typedef SDL_FRect rect;

typedef enum font { FONT_SMALL, FONT_BODY, FONT_STRONG, FONT_TITLE, FONT_COUNT } font;

enum { MASK_SLOTS = 2048 };

typedef struct mask {
    char *key; // NULL for a free slot.
    int variant;
    SDL_Texture *texture;
    int width, height;
} mask;

typedef struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    bool is_software;
    float width, height;
    float ratio;       // Pixels per point.
    float mouse_scale; // Points per unit of SDL's mouse events.
    float forced_ratio;

    TTF_Font *fonts[FONT_COUNT];
    float font_ratio;
    mask masks[MASK_SLOTS];
    int mask_count;
    SDL_Texture *picture, *enlarged;
} window;

// window.c

// The window gets the `large` size if the screen has room. Close it afterwards, even if this fails.
bool window_open(window *w, const char *title, SDL_Point size, SDL_Point large, ash_error *error);
void window_close(window *w);

// Reads the window's size and density. Returns whether they have changed.
bool window_measure(window *w);

bool window_is_full_screen(const window *w);
void window_toggle_full_screen(window *w);
bool window_is_visible(const window *w);
double clock_ms(void);

// Pixels are RGBA, with no gaps between rows.
SDL_Texture *make_texture(window *w, const void *pixels, int width, int height);

// Only the `changed` part is read, unless that is NULL or the size is new.
void window_set_picture(window *w, const void *pixels, int width, int height,
                        const SDL_Rect *changed);
void window_draw_picture(window *w, rect place);

// draw.c

const mask *find_mask(window *w, const char *key, int variant);

// Caches a white surface as a texture, and frees the surface. NULL on failure.
const mask *add_mask(window *w, const char *key, int variant, SDL_Surface *surface);
void free_masks(window *w);
void draw_mask(window *w, const mask *m, float x, float y, uint32_t color);

// A white square. `cover` gives its opacity, from 0 to 1, at the middle of each pixel.
SDL_Surface *make_mask(int side, float (*cover)(float x, float y, const void *shape),
                       const void *shape);

SDL_Rect to_pixels(const window *w, rect r);
void clear(window *w, uint32_t color);
void clip(window *w, const rect *r); // NULL for none.
void fill(window *w, rect r, uint32_t color);
void fill_shaded(window *w, rect place, uint32_t left, uint32_t right);
void fill_round(window *w, rect place, float radius, uint32_t color);
void draw_line(window *w, SDL_FPoint from, SDL_FPoint to, uint32_t color);
void draw_ring(window *w, SDL_FPoint center, float radius, uint32_t color);

// icons.c. Icons have the names of the tools and actions that they stand for.

void draw_icon(window *w, const char *name, rect within, float size, uint32_t color);

// text.c

bool load_fonts(window *w, ash_error *error);
void free_fonts(window *w);
float text_width(window *w, font f, const char *text);
float line_height(const window *w, font f);

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } alignment;

// One line, in the middle of the rectangle's height. What does not fit ends in an ellipsis.
void draw_text(window *w, font f, const char *text, rect r, alignment align, uint32_t color);

// Wraps text into as many lines as fit, and returns their height. With color 0 it only measures.
float draw_paragraph(window *w, font f, const char *text, rect r, uint32_t color);

// Where the next letter of UTF-8 text starts. The text must not be at its end.
static inline const char *next_letter(const char *text) {
    do text++;
    while ((*text & 0xC0) == 0x80);
    return text;
}

static inline rect inset(rect r, float x, float y) {
    return (rect){r.x + x, r.y + y, r.w - 2 * x, r.h - 2 * y};
}

static inline rect centered(rect r, float width, float height) {
    return inset(r, (r.w - width) / 2, (r.h - height) / 2);
}

static inline bool contains(rect r, SDL_FPoint p) {
    return p.x >= r.x && p.y >= r.y && p.x < r.x + r.w && p.y < r.y + r.h;
}

// Each takes a strip off one side of a rectangle, and returns the strip.

static inline rect cut_left(rect *r, float size) {
    *r = (rect){r->x + size, r->y, r->w - size, r->h};
    return (rect){r->x - size, r->y, size, r->h};
}

static inline rect cut_right(rect *r, float size) {
    r->w -= size;
    return (rect){r->x + r->w, r->y, size, r->h};
}

static inline rect cut_top(rect *r, float size) {
    *r = (rect){r->x, r->y + size, r->w, r->h - size};
    return (rect){r->x, r->y - size, r->w, size};
}

static inline rect cut_bottom(rect *r, float size) {
    r->h -= size;
    return (rect){r->x, r->y + r->h, r->w, size};
}
