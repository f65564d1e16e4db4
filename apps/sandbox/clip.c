#include "sandbox/clip.h"

#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PIXELS = 200000, FRAME_MS = 1000 / SANDBOX_CLIP_FPS, LONGEST_GAP_MS = 2 * FRAME_MS };

// Of a large view it keeps every second or third cell, which bounds the memory.
static void add_frame(clip *c, const stage_picture *p) {
    int skip = 1;
    while (area_size(p->view) > MAX_PIXELS * area_size((area){0, 0, skip, skip})) skip++;
    const area size = {0, 0, max_int(p->view.width / skip, 1), max_int(p->view.height / skip, 1)};
    clip_frame *f = &c->frames[c->next];
    if (area_size(size) > f->capacity) {
        uint32_t *pixels = realloc(f->pixels, 4 * area_size(size));
        if (!pixels) return;
        f->pixels = pixels;
        f->capacity = area_size(size);
    }
    f->size = size;
    for (int y = 0; y < size.height; y++) {
        const uint8_t *from = p->pixels + (size_t)(4 * y * skip) * (size_t)p->view.width;
        uint32_t *to = f->pixels + y * size.width;
        if (skip == 1) memcpy(to, from, 4 * (size_t)size.width);
        for (int x = 0; skip > 1 && x < size.width; x++) memcpy(to + x, from + 4 * x * skip, 4);
    }
    c->next = (c->next + 1) % CLIP_FRAMES;
    c->count = min_int(c->count + 1, CLIP_FRAMES);
}

void record_clip(sandbox *box) {
    clip *c = &box->clip;
    const void *subject = box->classic.fire ? (void *)box->classic.fire : box->level->document;
    if (subject != c->subject) c->count = 0;
    c->subject = subject;
    if (!box->clock.running || !area_size(box->picture.view)) return;
    if (fabs(box->clock.now - c->due) > LONGEST_GAP_MS) c->due = box->clock.now;
    while (c->due <= box->clock.now) {
        add_frame(c, &box->picture);
        c->due += FRAME_MS;
    }
}

void free_clip(sandbox *box) {
    for (int i = 0; i < CLIP_FRAMES; i++) free(box->clip.frames[i].pixels);
}

static const clip_frame *frame_at(const clip *c, int index) {
    return &c->frames[(c->next + CLIP_FRAMES - c->count + index) % CLIP_FRAMES];
}

// A frame from before a zoom is stretched. A pan changes the view's size by a cell, which is not.
const uint8_t *sandbox_clip_frame(sandbox *box, int index) {
    const clip *c = &box->clip;
    if (index < 0 || index >= c->count) return NULL;
    const clip_frame *f = frame_at(c, index);
    const area size = frame_at(c, c->count - 1)->size, own = f->size;
    const bool is_same = abs(own.width - size.width) <= 1 && abs(own.height - size.height) <= 1;
    const double step =
        is_same ? 1 : fmin((double)own.width / size.width, (double)own.height / size.height);
    const point corner = {(own.width - size.width * step) / 2,
                          (own.height - size.height * step) / 2};
    uint8_t *pixels = make_output_picture(box, size.width, size.height);
    if (!pixels) return NULL;
    EACH_CELL(p, size) {
        const cell from = {min_int((int)(corner.x + p.x * step), own.width - 1),
                           min_int((int)(corner.y + p.y * step), own.height - 1)};
        memcpy(pixels + 4 * area_index(size, p), &f->pixels[area_index(own, from)], 4);
    }
    return pixels;
}
