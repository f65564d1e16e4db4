// Where a mover's box can be, as a bit for each place of its top left cell.
//
// The map is made anew for each search. That takes a few vector passes, which is less than keeping
// a map for every size of mover up to date while sand falls.
#pragma once

#include "ashfall/paths.h"
#include "base/simd.h"
#include "characters/space.h"

typedef enum ash_map_layer {
    LAYER_FIRM,   // The cells that stop a character.
    LAYER_FITS,   // The box is clear of those and of harm, and in or out of liquid as it must be.
    LAYER_STANDS, // It fits, and the ground or a liquid bears it. For a walker only.
    LAYER_UNSEEN, // The places that the search has yet to reach.
    LAYER_COUNT
} ash_map_layer;

typedef struct ash_path_map {
    ash_space space;
    ash_mover mover;
    const bool *avoided; // By material; NULL if none is.
    ash_bounds area;     // The places that are searched, from and to the ends of whole words.
    int words;           // In a row, with one on each side where nothing fits.
    int rows;            // Those of the area, and below them a box's height and one more.
    uint64_t *layers[LAYER_COUNT];
} ash_path_map;

// Fills the layers. Each has one word more than its rows need.
typedef void ash_map_kernel(const ash_path_map *map);
ASH_DECLARE_KERNEL(ash_map_kernel, ash_path_map_fill);

// A column's bit in a row is at this index. It may be up to 64 beyond the area.
static inline unsigned map_bit(const ash_path_map *map, int x) {
    return (unsigned)(x - map->area.left + 64);
}

static inline uint64_t *map_row(const ash_path_map *map, ash_map_layer layer, int y) {
    return map->layers[layer] + (ptrdiff_t)(y - map->area.top) * map->words;
}

static inline bool map_has(const ash_path_map *map, ash_map_layer layer, int x, int y) {
    return (unsigned)(y - map->area.top) < (unsigned)map->rows &&
           map_row(map, layer, y)[map_bit(map, x) / 64] >> map_bit(map, x) % 64 & 1;
}

static inline void map_clear(const ash_path_map *map, ash_map_layer layer, int x, int y) {
    map_row(map, layer, y)[map_bit(map, x) / 64] &= ~((uint64_t)1 << map_bit(map, x) % 64);
}

// The bits of the 64 places from x on, in a row of the area.
static inline uint64_t map_window(const ash_path_map *map, ash_map_layer layer, int x, int y) {
    const uint64_t *const word = map_row(map, layer, y) + map_bit(map, x) / 64;
    const unsigned shift = map_bit(map, x) % 64;
    return word[0] >> shift | word[1] << 1 << (63 - shift);
}
