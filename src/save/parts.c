#include "save/parts.h"

#include <string.h>

static void drop_before(ash_save_parts *parts) {
    for (size_t i = 0; i < parts->before.count; i++)
        ash_release(&parts->allocator, parts->before.items[i].bytes);
    ash_release(&parts->allocator, parts->before.items);
    ash_release(&parts->allocator, parts->places.items);
    memset(&parts->before, 0, sizeof parts->before);
    parts->places = (ash_map){0};
}

void ash_parts_restart(ash_save_parts *parts, bool forget_journal) {
    if (parts->now.count) {
        drop_before(parts);
        parts->before = parts->now;
    } else {
        ash_release(&parts->allocator, parts->now.items);
    }
    memset(&parts->now, 0, sizeof parts->now);
    for (size_t i = 0; i < parts->before.count; i++) {
        ash_save_part *const part = &parts->before.items[i];
        if (forget_journal) part->offset = 0;
        // A part that cannot be listed for lack of memory is packed again.
        ash_map_put(&parts->allocator, &parts->places, part->key, (int)i);
    }
}

bool ash_parts_take(ash_save_parts *parts, uint64_t key, ash_save_part *part) {
    const int place = ash_map_get(&parts->places, key);
    if (place < 0) return false;
    *part = parts->before.items[place];
    parts->before.items[place] = (ash_save_part){0};
    return part->bytes || part->offset;
}

void ash_parts_clear(ash_save_parts *parts) {
    ash_parts_restart(parts, true);
    drop_before(parts);
}
