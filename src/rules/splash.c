#include "rules/splash.h"

#include <math.h>

enum {
    HEAD_COLUMNS = 3,
    HEAD_GAPS = 6, // Cells that have just moved out of the row leave gaps.
    DEEPEST_HEAD = 512,
};

static ash_flyer throw_up(const ash_grid *grid, ash_grid_cell cell, int x, int y, ash_rng rng) {
    const int vigor = rank_phase(cell_rank(cell)) == ASH_LIQUID ? FLY_CELL * 2 : FLY_CELL * 3 / 4;
    const int across = FLY_CELL / 2 + rng_below(&rng, FLY_CELL);
    const int up = FLY_CELL * 3 / 4 + rng_below(&rng, vigor);
    const bool left_open = grid_rank_or_edge(grid, x - 1, y) <= RANK_AIR;
    const bool right_open = grid_rank_or_edge(grid, x + 1, y) <= RANK_AIR;
    // From inside a lump, it starts in the cell above, and so passes through what covers it.
    const bool buried = !left_open && !right_open && rank_falls(grid_rank_or_edge(grid, x, y - 1));
    const bool rightwards = left_open == right_open ? rng_below(&rng, 2) : right_open;
    return flyer_make(cell, x, y - buried, rightwards ? across : -across, -up);
}

ash_flyer ash_splash_at(const ash_grid *grid, int x, int y, ash_rng rng) {
    // What lands on a liquid throws up the liquid.
    const ptrdiff_t at =
        grid_index(grid, x, y + (rank_phase(grid_rank_or_edge(grid, x, y + 1)) == ASH_LIQUID));
    const ash_grid_cell cell = grid_get(grid, at);
    grid_put(grid, at, (ash_grid_cell){{0}});
    if (rank_phase(cell_rank(cell)) == ASH_LIQUID)
        happenings_add(&grid->happenings, ASH_SPLASHED, x, y, cell_material(cell));
    return throw_up(grid, cell, x, y, rng);
}

void ash_splash(ash_sweep *sweep, ash_queue landed) {
    if (!queue_has_any(landed)) return;
    const ash_grid *grid = sweep->grid;
    const uint64_t key = key_for_places(sweep->grid, sweep_key(sweep, FOR_SPLASHES));
    uint8_t thrown[MAX_CHUNK_COLUMNS] = {0};
    while (queue_has_any(landed)) {
        const int place = queue_take(&landed), x = place_x(place),
                  y = sweep->top + place_row(place);
        if (!rank_falls(grid_rank(grid, grid_index(grid, x, y))) ||
            thrown[x / CHUNK_WIDTH] == SPLASHES_PER_CHUNK)
            continue;
        thrown[x / CHUNK_WIDTH]++;
        sweep->work->splashes[sweep->work->splash_count++] =
            ash_splash_at(grid, x, y, rng_for(key, place));
    }
}

// The head of liquid: its greatest depth above this row, in the first few columns behind the hole.
static int head_behind(const ash_grid *grid, int x, int y, int heading, int fluid) {
    int head = 0;
    for (int columns = 0, gaps = 0; columns < HEAD_COLUMNS && gaps <= HEAD_GAPS; x -= heading) {
        const int rank = grid_rank_or_edge(grid, x, y);
        if (rank > RANK_AIR && rank != fluid) break;
        gaps += rank != fluid;
        if (!grid_contains(grid, x, y)) break;
        const ptrdiff_t at = grid_index(grid, x, y);
        int depth = 0;
        while (depth < DEEPEST_HEAD &&
               rank_is_liquid(grid_rank(grid, at - (depth + 1) * grid->stride)))
            depth++;
        head = max_int(head, depth);
        columns += depth >= 8;
    }
    return head;
}

static void emit_jet(ash_sweep *sweep, int mouth) {
    const ash_grid *grid = sweep->grid;
    const int heading = place_heading(mouth), y = sweep->top + place_row(mouth);
    const int fluid = grid_rank(grid, sweep_index(sweep, mouth));
    if (rank_phase(fluid) != ASH_LIQUID) return;
    const int drag = grid->plane[PLANE_MOTION][sweep_index(sweep, mouth)] >> MOTION_DRAG_SHIFT;
    for (int i = 0, left = max_int(JET_CELLS - drag, 1); left > 0 && i <= JET_CELLS; i++) {
        const int x = place_x(mouth) - i * heading, rank = grid_rank_or_edge(grid, x, y);
        if (rank <= RANK_AIR) continue;
        if (rank != fluid) return;
        left--;
        sweep->work->jets[sweep->work->jet_count++] =
            flyer_make(grid_get(grid, grid_index(grid, x, y)), x, y, heading, 0);
        grid_put(grid, grid_index(grid, x, y), (ash_grid_cell){{0}});
        sweep_mark_dirty(sweep, x);
    }
}

void ash_emit_jets(ash_sweep *sweep, ash_queue mouths) {
    while (queue_has_any(mouths)) emit_jet(sweep, queue_take(&mouths));
}

// Gives a drop of a jet, whose `vx` is only its heading, the speed that the depth behind it allows.
static ash_flyer aimed(const ash_grid *grid, ash_flyer drop, uint64_t key) {
    const int x = drop.x >> FLY_SHIFT, y = drop.y >> FLY_SHIFT, heading = drop.vx;
    const int head = head_behind(grid, x, y, heading, cell_rank(drop.cell));
    const int drag = drop.cell.plane[PLANE_MOTION] >> MOTION_DRAG_SHIFT;
    // As fast as a fall from the surface, less what is lost in the hole.
    const int speed = (int)sqrt(2.0 * FLY_GRAVITY * FLY_CELL * head) * 4 / (5 + 3 * drag);
    ash_rng rng = {grid_random_at(grid, key, x, y)};
    drop.vx = (int16_t)(heading * (speed - rng_below(&rng, speed / 8)));
    drop.vy = (int16_t)(rng_below(&rng, FLY_CELL / 4) - FLY_CELL / 4);
    return drop;
}

bool ash_launch_all(ash_rules *rules, ash_flight *flight, const ash_allocator *allocator) {
    const uint64_t key = random_mix(rules->key, FOR_JETS);
    const ash_band_range range = ash_chunks_awake_range(&rules->grid->chunks);
    bool launched_all = true;
    for (int band = range.first; band <= range.last; band++) {
        ash_band_work *const work = &rules->bands[band];
        int count = work->splash_count;
        // The jets' list lies behind the splashes', so there is room.
        for (int i = 0; i < work->jet_count; i++)
            work->splashes[count++] = aimed(rules->grid, work->jets[i], key);
        work->splash_count = work->jet_count = 0;
        if (ASH_RESERVE(allocator, flight, (size_t)count)) {
            for (int i = 0; i < count; i++) flight->items[flight->count++] = work->splashes[i];
        } else {
            for (int i = 0; i < count; i++) ash_flyer_put_down(work->splashes[i], rules->grid, key);
            launched_all = false;
        }
    }
    return launched_all;
}
