// Which body is at a place. The grid does not say, so when loose matter needs to know, the
// bodies are hashed by the tiles that they reach into.
#include "bodies/parts.h"

#include <string.h>

enum { TILE_SHIFT = 5 };

static size_t bucket_of(int column, int row) {
    return (size_t)(row * 37 + column) % FINDER_BUCKETS;
}

static void build(ash_bodies *bodies) {
    ash_finder *const finder = &bodies->work->finder;
    memset(finder->buckets, 0, sizeof finder->buckets);
    finder->entries.count = 0;
    finder->built = true;
    EACH_BODY(body, bodies) {
        const ash_bounds box = body->extent;
        for (int row = box.top >> TILE_SHIFT; row <= box.bottom >> TILE_SHIFT; row++) {
            for (int column = box.left >> TILE_SHIFT; column <= box.right >> TILE_SHIFT; column++) {
                if (!RESERVE(bodies, &finder->entries, 1)) return;
                int *const bucket = &finder->buckets[bucket_of(column, row)];
                finder->entries.items[finder->entries.count++] =
                    (ash_finder_entry){box, body_slot(bodies, body), *bucket};
                *bucket = (int)finder->entries.count;
            }
        }
    }
}

ash_rigid *ash_bodies_owner(ash_bodies *bodies, int x, int y) {
    const ash_finder *finder = &bodies->work->finder;
    if (!finder->built) build(bodies);
    for (int next = finder->buckets[bucket_of(x >> TILE_SHIFT, y >> TILE_SHIFT)]; next;) {
        const ash_finder_entry *entry = &finder->entries.items[next - 1];
        ash_rigid *const body = &bodies->slots.items[entry->slot];
        if (bounds_hold(entry->extent, x, y) && body_spans(body, x, y)) return body;
        next = entry->next;
    }
    return NULL;
}
