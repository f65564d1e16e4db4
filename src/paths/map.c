// Turning cells into the map's bits, and widening those by the mover's box.
#include "paths/map.h"

#include "base/vec.h"
#include "bodies/body.h"
#include "bodies/broadphase.h"

typedef struct cell_bits {
    uint64_t firm, liquid, avoided;
} cell_bits;

// Looks up each material among the lanes once.
ASH_INLINE uint64_t avoided_among(const ash_path_map *map, ptrdiff_t at, uint64_t fluid) {
    const ash_grid *grid = map->space.grid;
    uint64_t avoided = 0;
    while (fluid) {
        const ash_material material = grid_material(grid, at + __builtin_ctzll(fluid));
        mask same = vec_is(vec_load(grid->plane[PLANE_MATERIAL] + at), material & 0xFF);
        if (grid_uses(grid, PLANE_MATERIAL_HIGH))
            same &= vec_is(vec_load(grid->plane[PLANE_MATERIAL_HIGH] + at), material >> 8);
        if (map->avoided[material]) avoided |= mask_bits(same);
        fluid &= ~mask_bits(same);
    }
    return avoided;
}

// Powder that is falling past is no obstacle.
ASH_INLINE cell_bits read_word(const ash_path_map *map, ptrdiff_t at) {
    const ash_grid *grid = map->space.grid;
    cell_bits bits = {0};
    for (int lane = 0; lane < 64; lane += VEC_LANES) {
        const vec rank = vec_load(grid->plane[PLANE_RANK] + at + lane);
        const uint64_t solid = mask_bits(vec_over(rank, RANK_BODY - 1));
        bits.firm |= solid << lane;
        const uint64_t loose = mask_bits(~vec_is(rank, RANK_AIR)) & ~solid;
        if (!loose) continue;
        const vec speed = vec_load(grid->plane[PLANE_MOTION] + at + lane) & vec_splat(MOTION_SPEED);
        const uint64_t powder = mask_bits(vec_over(rank, RANK_POWDER - 1)) & loose;
        const uint64_t landed =
            mask_bits(vec_under(speed, SPEED_LEAST + 1) | vec_is(speed, SPEED_LANDED));
        bits.firm |= (powder & landed) << lane;
        bits.liquid |= (mask_bits(vec_over(rank, RANK_AIR)) & loose & ~powder) << lane;
        if (map->avoided) bits.avoided |= avoided_among(map, at + lane, loose & ~powder) << lane;
    }
    return bits;
}

static void read_row(const ash_path_map *map, int y, uint64_t *firm, uint64_t *dry,
                     uint64_t *avoided) {
    const ash_grid *grid = map->space.grid;
    for (int word = 0; word < map->words; word++) {
        const int x = map->area.left + 64 * (word - 1);
        cell_bits bits = {.firm = UINT64_MAX};
        if (word > 0 && word < map->words - 1) {
            if (y < grid->height) bits = read_word(map, grid_index(grid, x, y));
            if (y >= grid->height && grid->open) bits.firm = 0;
            if (grid->width - x < 64) bits.firm |= UINT64_MAX << (grid->width - x);
        }
        firm[word] = bits.firm;
        dry[word] = ~bits.liquid;
        avoided[word] = bits.avoided;
    }
}

static void clear_firm(const ash_path_map *map, int x, int y) {
    if (x >= map->area.left && x <= map->area.right && map_has(map, LAYER_FIRM, x, y))
        map_clear(map, LAYER_FIRM, x, y);
}

static void clear_bodies_not_met(const ash_path_map *map) {
    if (!map->space.bodies->count) return;
    ash_bounds cells = map->area;
    cells.bottom = cells.top + map->rows - 1;
    EACH_BODY_IN(body, map->space.bodies, cells) {
        if (MASKS_MATCH(*map->space.traits, body->state.traits)) continue;
        for (size_t i = 0; i < body->shown.count; i++)
            clear_firm(map, body->shown.items[i].x, body->shown.items[i].y);
    }
}

// Only a cell with nothing to its left or above it can be the first of a speck.
static void clear_specks(const ash_path_map *map) {
    for (int y = map->area.top + 1; y < map->area.top + map->rows - 1; y++) {
        const uint64_t *row = map_row(map, LAYER_FIRM, y), *above = row - map->words;
        for (int word = 1; word < map->words - 1; word++) {
            const uint64_t near = row[word] | above[word];
            uint64_t firsts = row[word] & ~(above[word] | above[word] >> 1 | near << 1 |
                                            (row[word - 1] | above[word - 1]) >> 63);
            while (firsts) {
                ash_offset cells[RUBBLE_CELLS];
                const int x = map->area.left + 64 * (word - 1) + take_lowest_bit(&firsts);
                for (int i = ash_speck_at(map->space.grid, x, y, cells); i-- > 0;)
                    clear_firm(map, cells[i].x, cells[i].y);
            }
        }
    }
}

// Sets each bit that has a set one among the `width` from it on. Each pass doubles the reach.
static void spread_left(uint64_t *bits, size_t words, int width) {
    for (int done = 1, by; done < width; done += by) {
        by = min_int(min_int(done, width - done), 32);
        for (size_t i = 0; i < words; i++) bits[i] |= bits[i] >> by | bits[i + 1] << (64 - by);
    }
}

static void spread_up(uint64_t *bits, size_t words, size_t row, int height) {
    for (int done = 1, by; done < height; done += by) {
        by = min_int(done, height - done);
        const size_t ahead = (size_t)by * row;
        for (size_t i = 0; i + ahead < words; i++) bits[i] |= bits[i + ahead];
    }
}

// Until the last step, three of the layers hold other things.
void ASH_KERNEL(ash_path_map_fill)(const ash_path_map *map) {
    uint64_t *const firm = map->layers[LAYER_FIRM], *const avoided = map->layers[LAYER_FITS];
    uint64_t *const blocked = map->layers[LAYER_STANDS], *const dry = map->layers[LAYER_UNSEEN];
    const int width = map->space.traits->width, height = map->space.traits->height;
    const size_t row = (size_t)map->words, words = row * (size_t)map->rows;
    for (size_t i = 0; i < words; i += row)
        read_row(map, map->area.top + (int)(i / row), firm + i, dry + i, avoided + i);
    clear_bodies_not_met(map);
    clear_specks(map);
    memcpy(blocked, firm, words * sizeof *firm);
    spread_left(blocked, words, width);
    spread_up(blocked, words, row, height);
    spread_left(avoided, words, width);
    spread_up(avoided, words, row, height);

    // A character floats with the lower half of its box in liquid.
    const size_t places = row * (size_t)bounds_rows(map->area);
    if (map->mover != ASH_MOVER_FLYER) {
        const bool walks = map->mover == ASH_MOVER_WALKER;
        const uint64_t *const waist = dry + row * (size_t)max_int(height / 2 - walks, 0);
        spread_left(dry, words, width);
        for (size_t i = 0; i < places + row; i++) blocked[i] |= walks ? ~waist[i] : waist[i];
    }
    for (size_t i = 0; i < places; i++) {
        const uint64_t fits = ~(blocked[i] | avoided[i]), stands = fits & blocked[i + row];
        avoided[i] = fits;
        blocked[i] = stands;
        dry[i] = map->mover == ASH_MOVER_WALKER ? stands : fits;
    }
    for (int layer = LAYER_FITS; layer < LAYER_COUNT; layer++)
        memset(map->layers[layer] + places, 0, (words - places) * sizeof *firm);
}
