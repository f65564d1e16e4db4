// Drawing shapes, and the cache of mask textures.
#include "desktop/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RING_POINTS = 128 };

static const float LINE_WIDTH = 1.3F;

static mask *slot_for(window *w, const char *key, int variant) {
    size_t at = SDL_crc32((Uint32)variant, key, strlen(key));
    for (;; at++) {
        mask *m = &w->masks[at % MASK_SLOTS];
        if (!m->key || (m->variant == variant && !strcmp(m->key, key))) return m;
    }
}

const mask *find_mask(window *w, const char *key, int variant) {
    const mask *m = slot_for(w, key, variant);
    return m->key ? m : NULL;
}

void free_masks(window *w) {
    for (mask *m = w->masks; m < w->masks + MASK_SLOTS; m++) {
        if (m->key) SDL_DestroyTexture(m->texture);
        free(m->key);
        m->key = NULL;
    }
    w->mask_count = 0;
}

// Changing numbers fill the cache with texts that are never drawn again, so a full cache is
// emptied.
const mask *add_mask(window *w, const char *key, int variant, SDL_Surface *surface) {
    if (!surface) return NULL;
    if (w->mask_count > MASK_SLOTS * 3 / 4) free_masks(w);
    mask *m = slot_for(w, key, variant);
    *m = (mask){NULL, variant, SDL_CreateTextureFromSurface(w->renderer, surface), surface->w,
                surface->h};
    SDL_FreeSurface(surface);
    if (m->texture) m->key = strdup(key);
    w->mask_count++;
    return m->key ? m : NULL;
}

SDL_Surface *make_mask(int side, float (*cover)(float x, float y, const void *shape),
                       const void *shape) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, side, side, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; surface && y < side; y++) {
        Uint32 *row = (Uint32 *)((char *)surface->pixels + y * surface->pitch);
        for (int x = 0; x < side; x++) {
            const float share = fminf(fmaxf(cover((float)x + 0.5F, (float)y + 0.5F, shape), 0), 1);
            row[x] = (Uint32)(share * 255) << 24 | 0xFFFFFF;
        }
    }
    return surface;
}

static SDL_Color parts_of(uint32_t color) {
    return (SDL_Color){(Uint8)(color >> 24), (Uint8)(color >> 16), (Uint8)(color >> 8),
                       (Uint8)color};
}

static void tint(const mask *m, uint32_t color) {
    const SDL_Color c = parts_of(color);
    SDL_SetTextureColorMod(m->texture, c.r, c.g, c.b);
    SDL_SetTextureAlphaMod(m->texture, c.a);
}

static void use_color(window *w, uint32_t color) {
    const SDL_Color c = parts_of(color);
    SDL_SetRenderDrawColor(w->renderer, c.r, c.g, c.b, c.a);
    SDL_SetRenderDrawBlendMode(w->renderer, c.a == 0xFF ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
}

SDL_Rect to_pixels(const window *w, rect r) {
    const int x = (int)roundf(r.x * w->ratio), y = (int)roundf(r.y * w->ratio);
    return (SDL_Rect){x, y, (int)roundf((r.x + r.w) * w->ratio) - x,
                      (int)roundf((r.y + r.h) * w->ratio) - y};
}

void draw_mask(window *w, const mask *m, float x, float y, uint32_t color) {
    if (!m) return;
    const SDL_Rect corner = to_pixels(w, (rect){x, y, 0, 0});
    tint(m, color);
    SDL_RenderCopy(w->renderer, m->texture, NULL,
                   &(SDL_Rect){corner.x, corner.y, m->width, m->height});
}

void clear(window *w, uint32_t color) {
    use_color(w, color);
    SDL_RenderClear(w->renderer);
}

void clip(window *w, const rect *r) {
    const SDL_Rect pixels = r ? to_pixels(w, *r) : (SDL_Rect){0};
    SDL_RenderSetClipRect(w->renderer, r ? &pixels : NULL);
}

static void fill_pixels(window *w, SDL_Rect r) {
    if (r.w > 0 && r.h > 0) SDL_RenderFillRect(w->renderer, &r);
}

void fill(window *w, rect r, uint32_t color) {
    use_color(w, color);
    fill_pixels(w, to_pixels(w, r));
}

void fill_shaded(window *w, rect place, uint32_t left, uint32_t right) {
    const SDL_Rect r = to_pixels(w, place);
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const SDL_FPoint at = {(float)(i & 1 ? r.x + r.w : r.x), (float)(i & 2 ? r.y + r.h : r.y)};
        corners[i] = (SDL_Vertex){.position = at, .color = parts_of(i & 1 ? right : left)};
    }
    SDL_RenderGeometry(w->renderer, NULL, corners, 4, (const int[]){0, 1, 2, 1, 3, 2}, 6);
}

static float cover_disc(float x, float y, const void *shape) {
    const float radius = (float)*(const int *)shape;
    return radius + 0.5F - hypotf(x - radius, y - radius);
}

void fill_round(window *w, rect place, float radius, uint32_t color) {
    const SDL_Rect r = to_pixels(w, place);
    const int c = SDL_min((int)roundf(radius * w->ratio), SDL_min(r.w, r.h) / 2);
    if (c < 0) return;
    use_color(w, color);
    fill_pixels(w, (SDL_Rect){r.x + c, r.y, r.w - 2 * c, c});
    fill_pixels(w, (SDL_Rect){r.x, r.y + c, r.w, r.h - 2 * c});
    fill_pixels(w, (SDL_Rect){r.x + c, r.y + r.h - c, r.w - 2 * c, c});
    const mask *disc = find_mask(w, "", -c); // No text or icon has this key.
    if (!disc && c) disc = add_mask(w, "", -c, make_mask(2 * c, cover_disc, &c));
    if (!disc) return;
    tint(disc, color);
    for (int i = 0; i < 4; i++) {
        const int right = i % 2, low = i / 2;
        SDL_RenderCopy(w->renderer, disc->texture, &(SDL_Rect){right * c, low * c, c, c},
                       &(SDL_Rect){r.x + right * (r.w - c), r.y + low * (r.h - c), c, c});
    }
}

// An antialiased line through the points: a triangle strip that fades over a pixel on each side.
static void draw_strip(window *w, const SDL_FPoint *points, const SDL_FPoint *normals, int count,
                       uint32_t color) {
    SDL_Vertex vertices[4 * (MAX_RING_POINTS + 1)];
    int indices[18 * MAX_RING_POINTS], used = 0;
    const float core = fmaxf(LINE_WIDTH * w->ratio - 1, 0) / 2;
    const float offsets[4] = {-core - 1, -core, core, core + 1};
    for (int i = 0; i < 4 * count; i++) {
        const SDL_FPoint p = points[i / 4], n = normals[i / 4];
        const int lane = i & 3;
        vertices[i] = (SDL_Vertex){
            {p.x * w->ratio + n.x * offsets[lane], p.y * w->ratio + n.y * offsets[lane]},
            parts_of(lane % 3 ? color : color & ~0xFFU),
            {0, 0}};
        const int quad[6] = {i - 5, i - 4, i, i - 5, i, i - 1};
        for (int k = 0; k < 6 && i > 4 && lane; k++) indices[used++] = quad[k];
    }
    SDL_SetRenderDrawBlendMode(w->renderer, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(w->renderer, NULL, vertices, 4 * count, indices, used);
}

void draw_line(window *w, SDL_FPoint from, SDL_FPoint to, uint32_t color) {
    const float across = fabsf(to.x - from.x), down = fabsf(to.y - from.y),
                length = hypotf(across, down);
    if (across == 0 || down == 0) {
        fill(w,
             (rect){fminf(from.x, to.x) - 0.5F, fminf(from.y, to.y) - 0.5F, across + 1, down + 1},
             color);
        return;
    }
    const SDL_FPoint normal = {(from.y - to.y) / length, (to.x - from.x) / length};
    draw_strip(w, (SDL_FPoint[]){from, to}, (SDL_FPoint[]){normal, normal}, 2, color);
}

void draw_ring(window *w, SDL_FPoint center, float radius, uint32_t color) {
    SDL_FPoint points[MAX_RING_POINTS + 1] = {0}, normals[MAX_RING_POINTS + 1] = {0};
    const int count = (int)fminf(16 + radius, MAX_RING_POINTS);
    for (int i = 0; i <= count; i++) {
        const float angle = (float)(2 * M_PI * i / count);
        normals[i] = (SDL_FPoint){cosf(angle), sinf(angle)};
        points[i] =
            (SDL_FPoint){center.x + normals[i].x * radius, center.y + normals[i].y * radius};
    }
    draw_strip(w, points, normals, count + 1, color);
}
