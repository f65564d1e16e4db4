#include "base/map.h"

#include "base/random.h"

static ash_map_slot *find_slot(const ash_map *map, uint64_t key) {
    for (size_t at = (size_t)random_mix(key, 0);; at++) {
        ash_map_slot *slot = &map->items[at & (map->capacity - 1)];
        if (!slot->taken || slot->key == key) return slot;
    }
}

static bool grow(const ash_allocator *allocator, ash_map *map) {
    ash_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 32};
    grown.items = ash_allocate(allocator, grown.capacity, sizeof *grown.items);
    if (!grown.items) return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->items[i].taken) *find_slot(&grown, map->items[i].key) = map->items[i];
    }
    ash_release(allocator, map->items);
    *map = grown;
    return true;
}

bool ash_map_put(const ash_allocator *allocator, ash_map *map, uint64_t key, int value) {
    if (map->count >= map->capacity / 2 && !grow(allocator, map)) return false;
    ash_map_slot *slot = find_slot(map, key);
    map->count += !slot->taken;
    *slot = (ash_map_slot){key, value, true};
    return true;
}

int ash_map_get(const ash_map *map, uint64_t key) {
    if (map->count == 0) return -1;
    const ash_map_slot *slot = find_slot(map, key);
    return slot->taken ? slot->value : -1;
}

uint64_t ash_map_key(const char *text, size_t length) {
    uint64_t key = 0;
    for (size_t i = 0; i < length; i++) key = random_mix(key, (uint8_t)text[i]);
    return key;
}
