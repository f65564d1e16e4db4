// Keeps air out of a primed pipe.
//
// A pipe is connected liquid that has only more liquid between it and a roof. It is primed if it
// rises above its pool's highest surface, and no air touches it up there. Air pressure would hold
// such liquid up, so its cells get MOTION_HELD, and neither fall nor level. Where they touch air
// they are outlets, which balance.c feeds from the pool's surface.
#include "rules/pool_rows.h"

enum {
    MOST_OPENINGS = 48, // Air gets into a pipe that touches it in more places, past the liquid.
    WIDEST_STREAM = 16, // Liquid this narrow with air on both sides has left its pipe.
};

// The cells of a patch that are in a stream, such as one that stands between an outlet and a pond.
static uint64_t stream_cells(const ash_grid *grid, ash_patch patch) {
    uint64_t ends = 0;
    for (ash_side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        for (uint64_t open = open_on(grid, patch, side); open;) {
            const int bit = take_lowest_bit(&open), start = patch.column * CHUNK_WIDTH + bit;
            int rank, width = 0;
            do rank = grid_rank_or_edge(grid, start - ++width * side_steps[side].x, patch.y);
            while (rank_is_liquid(rank) && width < WIDEST_STREAM);
            ends |= (uint64_t)(rank <= RANK_AIR) << bit;
        }
    }
    return spread(ends, patch.cells);
}

// Marks as covered what lies straight under a patch's roofs.
static void cover_from(ash_pressure *pressure, ash_patch patch) {
    const ash_grid *grid = pressure->grid;
    patch.cells &= roofed_cells(grid, patch.column, patch.y);
    for (; patch_is_in(grid, patch); patch.y++) {
        const size_t word = word_of(grid, patch.column, patch.y);
        patch.cells &= pressure->reached[word];
        patch.cells &=
            ~stream_cells(grid, (ash_patch){pressure->reached[word], patch.column, patch.y});
        pressure->covered[word] |= patch.cells;
    }
}

// Moves the covered cells that `seeds` reach along their row to the pipe, which must have room.
static void take_covered(ash_pressure *pressure, ash_patch seeds) {
    if (!patch_is_in(pressure->grid, seeds)) return;
    uint64_t *const covered = &pressure->covered[word_of(pressure->grid, seeds.column, seeds.y)];
    seeds.cells = spread(seeds.cells & *covered, *covered);
    *covered &= ~seeds.cells;
    if (seeds.cells) pressure->pipe.items[pressure->pipe.count++] = seeds;
}

// Fills one pipe, and moves it to `held` if it is primed.
static bool follow_pipe(ash_pressure *pressure, ash_pool *pool, ash_patch seed) {
    const ash_grid *grid = pressure->grid;
    ash_patches *const pipe = &pressure->pipe;
    pipe->count = 0;
    if (!ASH_RESERVE(pressure->allocator, pipe, 1)) return false;
    take_covered(pressure, seed);
    bool sealed = true;
    int openings = 0, cells_above_level = 0;
    for (size_t i = 0; i < pipe->count; i++) {
        if (!ASH_RESERVE(pressure->allocator, pipe, SIDE_COUNT)) return false;
        const ash_patch patch = pipe->items[i];
        uint64_t open = 0;
        for (ash_side side = 0; side < SIDE_COUNT; side++) {
            take_covered(pressure, patch_beside(patch, side));
            if (side != SIDE_ABOVE) open |= open_on(grid, patch, side);
        }
        sealed &= !open || patch.y >= pool->level;
        openings += __builtin_popcountll(open);
        if (patch.y == pool->level - 1) cells_above_level += __builtin_popcountll(patch.cells);
    }
    if (!sealed || openings > MOST_OPENINGS) return true;
    pressure->may_hold = true;
    pool->pipe_cells += cells_above_level;
    for (const ash_patch *patch = pipe->items; patch < pipe->items + pipe->count; patch++)
        pressure->held[word_of(grid, patch->column, patch->y)] |= patch->cells;
    return true;
}

static bool find_primed_pipes(ash_pressure *pressure, ash_pool *pool) {
    const ash_patch *const first = pressure->patches.items + pool->first_patch,
                           *const end = pressure->patches.items + pressure->patches.count;
    bool whole = true;
    for (const ash_patch *patch = first; patch < end; patch++) cover_from(pressure, *patch);
    for (const ash_patch *patch = first; patch < end; patch++) {
        const uint64_t *covered =
            &pressure->covered[word_of(pressure->grid, patch->column, patch->y)];
        for (uint64_t seeds; whole && patch->y < pool->level && (seeds = patch->cells & *covered);)
            whole =
                follow_pipe(pressure, pool, (ash_patch){seeds & -seeds, patch->column, patch->y});
    }
    for (const ash_patch *patch = first; patch < end; patch++)
        pressure->covered[word_of(pressure->grid, patch->column, patch->y)] = 0;
    return whole;
}

// Between searches a stream falls PRESSURE_TICKS cells, so an outlet gives that many in a line.
static bool add_outlets(ash_pressure *pressure, ash_patch held, int layer) {
    const ash_grid *grid = pressure->grid;
    for (ash_side side = 0; side < SIDE_ABOVE; side++) {
        for (uint64_t open = open_on(grid, held, side); open;) {
            if (!ASH_RESERVE(pressure->allocator, &pressure->contacts, PRESSURE_TICKS))
                return false;
            int x = held.column * CHUNK_WIDTH + take_lowest_bit(&open), y = held.y;
            for (int i = 0; i < PRESSURE_TICKS; i++) {
                x += side_steps[side].x;
                y += side_steps[side].y;
                if (!grid_contains(grid, x, y) || grid_rank_or_edge(grid, x, y) > RANK_AIR) break;
                pressure->contacts.items[pressure->contacts.count++] =
                    (ash_pool_contact){{(uint16_t)x, (uint16_t)y},
                                       (uint16_t)held.y,
                                       CONTACT_OUTLET,
                                       (uint8_t)side,
                                       layer,
                                       0};
            }
        }
    }
    return true;
}

// Gives MOTION_HELD to the patch's cells in `held`, and takes it from the others.
static void set_held(ash_grid *grid, ash_patch patch, uint64_t held) {
    for (uint64_t changed = (held_cells(grid, patch.column, patch.y) & patch.cells) ^ held;
         changed;) {
        const int bit = take_lowest_bit(&changed), x = patch.column * CHUNK_WIDTH + bit;
        uint8_t *const motion = grid->plane[PLANE_MOTION] + grid_index(grid, x, patch.y);
        *motion = (uint8_t)((*motion & MOTION_DRAG) | (held >> bit & 1) * MOTION_HELD);
        chunks_mark_dirty(&grid->chunks, x, patch.y);
    }
}

bool ASH_KERNEL(ash_hold_siphons)(ash_pressure *pressure, ash_pool *pool) {
    const bool has_crest = pool->level != NO_ROW && pool->highest_roof < pool->level;
    if (!has_crest && !pool->has_held_cells) return true;
    bool whole = !has_crest || find_primed_pipes(pressure, pool);
    size_t i = pool->first_patch;
    for (int layer = 1; layer < (int)pressure->layers.count; layer++) {
        for (; i < pressure->layers.items[layer].end_patch; i++) {
            ash_patch patch = pressure->patches.items[i];
            uint64_t *const held = &pressure->held[word_of(pressure->grid, patch.column, patch.y)];
            set_held(pressure->grid, patch, patch.cells & *held);
            if (!(patch.cells &= *held)) continue;
            *held &= ~patch.cells;
            whole = whole && add_outlets(pressure, patch, layer);
        }
    }
    return whole;
}
