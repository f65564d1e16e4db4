#include "rules/marks.h"

#include <math.h>
#include <stdlib.h>

// A fresh stain loses its levels in `lasts` ticks, at which pace each cell's byte comes up in turn.
static ash_fading fading_of(const ash_stain *stain, int64_t turn) {
    enum { BYTES_IN_ALL = 256 * MARK_MOST_LEVEL * MARK_TICKS };
    if (!stain->lasts) return (ash_fading){0};
    const int64_t passed = turn % stain->lasts * BYTES_IN_ALL;
    const int64_t first = passed / stain->lasts, end = (passed + BYTES_IN_ALL) / stain->lasts;
    return (ash_fading){(uint8_t)first, (uint16_t)min_int((int)(end - first), 256)};
}

// A change puts the next column in the set, so the set is read afresh for each column.
static void mark_band(const ash_marking *marking, int band) {
    ash_chunks *const chunks = &marking->rules->grid->chunks;
    ash_mark_kernel *const kernel = ASH_PICK_KERNEL(marking->rules->simd, ash_mark_chunk);
    ash_columns *const unmarked = &chunks->bands[band].unmarked;
    const ash_columns occupied = ash_chunks_occupied(chunks, band);
    const ash_columns running = ash_chunks_running(chunks, band, chunks->all);
    for (int column = 0; column < chunks->column_count; column++) {
        if (!columns_has(unmarked, column) || !columns_has(&running, column)) continue;
        unmarked->word[column / 64] ^= (uint64_t)1 << column % 64;
        if (columns_has(&occupied, column) &&
            kernel(marking, column * CHUNK_WIDTH, band * CHUNK_HEIGHT))
            columns_add(unmarked, column);
    }
}

void ash_marks_step(ash_rules *rules) {
    ash_chunks *const chunks = &rules->grid->chunks;
    const ash_offset origin = rules->grid->origin;
    ash_marking marking = {0};
    const int first = (int)((uint64_t)(rules->tick - origin.y / CHUNK_HEIGHT) % MARK_TICKS);
    for (int band = first; band < chunks->band_count; band += MARK_TICKS) {
        if (!columns_any(&chunks->bands[band].unmarked)) continue;
        for (int i = 0; !marking.rules && i < MAX_STAINS; i++)
            marking.fading[i] = fading_of(&rules->materials->stains[i], rules->tick / MARK_TICKS);
        marking.rules = rules;
        mark_band(&marking, band);
    }
}

// What mark_chunk.c works out for a column at a time.
static bool takes_marks(const ash_grid *grid, ptrdiff_t at) {
    for (int depth = 0; depth < PILE_DEPTH; depth++, at += grid->stride) {
        if (grid_rank(grid, at) < RANK_POWDER) return false;
        if (grid_rank(grid, at) >= RANK_BODY) break;
    }
    return true;
}

static void put_mark(ash_grid *grid, ash_plane plane, int x, int y, int mark) {
    uint8_t *const place = &grid->plane[plane][grid_index(grid, x, y)];
    if (*place == mark) return;
    *place = (uint8_t)mark;
    grid->planes |= 1u << plane;
    ash_chunks_note_marks(&grid->chunks, x / CHUNK_WIDTH, y / CHUNK_HEIGHT);
}

void ash_stain_around(ash_grid *grid, int stain, int x, int y) {
    static const int steps[SIDE_COUNT][2] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const int hit_x = x + steps[side][0], hit_y = y + steps[side][1];
        const ptrdiff_t at = grid_index(grid, hit_x, hit_y);
        if (!takes_marks(grid, at) || !grid_contains(grid, hit_x, hit_y)) continue;
        const int old = grid->plane[PLANE_STAIN][at];
        const bool washes = stain < WASHING_STAINS && (old & STAIN_INDEX_BITS) >= WASHING_STAINS &&
                            old >= 2 * MARK_LEVEL_ONE;
        put_mark(grid, PLANE_STAIN, hit_x, hit_y,
                 washes ? old - MARK_LEVEL_ONE : MARK_LEVEL_BITS | stain);
    }
}

// False if there is nothing to scorch.
static bool scorch_cell(ash_grid *grid, int x, int y, int level) {
    if (!grid_contains(grid, x, y) || grid_rank(grid, grid_index(grid, x, y)) < RANK_POWDER)
        return false;
    const int old = grid->plane[PLANE_SCORCH][grid_index(grid, x, y)];
    put_mark(grid, PLANE_SCORCH, x, y, scorch_at_least(old, level));
    return true;
}

// Scorches a line of cells from (x, y) on, ever less, until it comes out of the matter.
static void scorch_streak(ash_grid *grid, int x, int y, const float way[2], int level, int length) {
    for (int i = 0, x_before = x; i < length; i++) {
        const int at_x = x + (int)roundf(way[0] * (float)i);
        const int at_y = y + (int)roundf(way[1] * (float)i);
        const int left = divide_up(level * (length - i), length);
        // A slanting line takes the cell at each of its corners too, or it would be a checkerboard.
        if (!scorch_cell(grid, at_x, at_y, left) || !scorch_cell(grid, x_before, at_y, left))
            return;
        x_before = at_x;
    }
}

// Whether the wave has broken a cell beside this one, which is then on the crater's rim.
static bool is_on_rim(const ash_wave *wave, int x, int y) {
    return wave_force(wave, x - 1, y) < 0 || wave_force(wave, x + 1, y) < 0 ||
           wave_force(wave, x, y - 1) < 0 || wave_force(wave, x, y + 1) < 0;
}

// Streaks point away from the center. Those of a sector, two cells or so wide, have one length.
static void scorch_from(const ash_wave *wave, ash_grid *grid, int x, int y, uint64_t key) {
    const float across = (float)(x - wave->def.x), down = (float)(y - wave->def.y);
    const float steps = fmaxf(fmaxf(fabsf(across), fabsf(down)), 1);
    const float way[2] = {across / steps, down / steps}, sectors = 2 + wave->def.radius / 5;
    const int roll = (int)(random_at(key, (int)(way[0] * sectors), (int)(way[1] * sectors)) % 16);
    const float share = *wave_cell(wave, x, y) / wave->def.radius;
    const int level =
        is_on_rim(wave, x, y) ? MARK_MOST_LEVEL : min_int(2 + (int)(14 * share), MARK_MOST_LEVEL);
    const int longest = min_int(4 + (int)wave->def.radius / 2, 24) * level / MARK_MOST_LEVEL;
    scorch_streak(grid, x, y, way, level, 1 + longest * (100 + roll * roll) / 325);
}

void ash_scorch_blast(const ash_wave *wave, ash_grid *grid, uint64_t key) {
    for (int y = wave->box.top; y <= wave->box.bottom; y++)
        for (int x = wave->box.left; x <= wave->box.right; x++)
            if (*wave_cell(wave, x, y) > 0 && takes_marks(grid, grid_index(grid, x, y)))
                scorch_from(wave, grid, x, y, key);
}
