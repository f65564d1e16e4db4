#include "world/flow.h"

#include "ashfall/currents.h"
#include "base/error.h"
#include "world/brush.h"

#include <stdlib.h>

// A shape that covers this many cells of a block sets all of the block's velocity.
enum { FULL_PUSH = 16 };

// A blast's gust, in cells a tick at its center, for each square root of its radius and power.
static const float GUST_SPEED = 0.9f;

// The flow cannot spread evenly in all directions. So a gust is ragged and rises, and liquid heaves
// up in a dome. These are shares of that speed.
static const float GUST_RISE = 0.5f, DOME_RISE = 2;

static bool block_has_liquid(const ash_grid *grid, int left, int top) {
    bool found = false;
    for (int y = top; y < top + BLOCK; y++)
        for (int x = left; x < left + BLOCK; x++)
            found |= rank_is_liquid(grid_rank(grid, grid_index(grid, x, y)));
    return found;
}

static int cells_in_block(const ash_shape *shape, const ash_run rows[BLOCK], int left, int top) {
    int count = 0;
    for (int i = 0; i < BLOCK; i++) {
        const ash_run run = {max_int(rows[i].first, left), min_int(rows[i].last, left + BLOCK - 1)};
        for (int x = run.first; x <= run.last; x++) count += !shape_has_gap_at(shape, x, top + i);
    }
    return count;
}

static ash_status push_shape(const ash_call *call, bool pushes_liquid) {
    ash_world *const world = call->world;
    const ash_command *command = call->command;
    const ash_bounds box = world_part_of(world, &command->shape);
    if (!world->def.currents || bounds_are_empty(box)) return ASH_OK;
    if (!ash_currents_cover(&world->currents, box)) return ash_fail_memory(call->error);
    for (int top = box.top / BLOCK * BLOCK; top <= box.bottom; top += BLOCK) {
        ash_run rows[BLOCK];
        for (int i = 0; i < BLOCK; i++)
            rows[i] = bounds_hold(box, box.left, top + i) ? ash_shape_row(&command->shape, top + i)
                                                          : (ash_run){0, -1};
        for (int left = box.left / BLOCK * BLOCK; left <= box.right; left += BLOCK) {
            const int count = min_int(cells_in_block(&command->shape, rows, left, top), FULL_PUSH);
            if (count && (pushes_liquid || !block_has_liquid(&world->grid, left, top)))
                ash_currents_push(&world->currents, left, top, (ash_flow){command->vx, command->vy},
                                  command->density * (float)count / FULL_PUSH);
        }
    }
    return ASH_OK;
}

ash_status ash_apply_stir(const ash_call *call) {
    return push_shape(call, true);
}

ash_status ash_apply_blow(const ash_call *call) {
    const ash_status status = push_shape(call, false);
    return status || !call->world->def.currents ? status : ash_apply_throw(call);
}

// Whether only air and liquid lie on a path that crosses one side of a cell at a time.
static bool is_in_sight(const ash_grid *grid, int x, int y, int to_x, int to_y) {
    const int across = abs(to_x - x), down = abs(to_y - y);
    for (int lean = down - across; x != to_x || y != to_y;) {
        const bool sideways = lean < 0;
        *(sideways ? &x : &y) += (sideways ? to_x > x : to_y > y) ? 1 : -1;
        lean += sideways ? 2 * down : -2 * across;
        if (grid_rank(grid, grid_index(grid, x, y)) >= RANK_POWDER) return false;
    }
    return true;
}

bool ash_world_gust(ash_world *world, const ash_wave *wave, uint64_t key) {
    const ash_blast_def def = wave->def;
    if (!world->def.currents) return true;
    if (!ash_currents_cover(&world->currents, wave->box)) return false;
    const float speed = GUST_SPEED * sqrtf(def.radius * fminf(def.power, 4));
    for (int y = wave->box.top / BLOCK * BLOCK + BLOCK / 2; y <= wave->box.bottom; y += BLOCK) {
        for (int x = wave->box.left / BLOCK * BLOCK + BLOCK / 2; x <= wave->box.right; x += BLOCK) {
            const float dx = (float)(x - def.x) - 0.5f, dy = (float)(y - def.y) - 0.5f;
            const float distance = sqrtf(dx * dx + dy * dy);
            if (distance > def.radius || !is_in_sight(&world->grid, def.x, def.y, x, y)) continue;
            const float ragged =
                2 * (float)rng_next(&(ash_rng){random_at(~key, x, y)}) / ASH_CERTAIN;
            const float outwards = speed * ragged / distance;
            const ash_flow gust = {dx * outwards, dy * outwards - speed * GUST_RISE};
            const ash_flow dome = {speed * dx / def.radius,
                                   -DOME_RISE * speed * (1 - distance / def.radius)};
            const bool is_liquid =
                rank_is_liquid(grid_rank(&world->grid, grid_index(&world->grid, x, y)));
            ash_currents_add(&world->currents, x, y, is_liquid ? dome : gust);
        }
    }
    return true;
}
