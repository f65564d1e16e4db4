#include "world/brush.h"

#include "bodies/marks.h"
#include "grid/marks.h"
#include "grid/shape.h"
#include "rules/heat.h"

#include <stdlib.h>

static int flyer_speed(float cells_a_tick) {
    return (int)(clamp_real(cells_a_tick, -ASH_MAX_SPEED, ASH_MAX_SPEED) * FLY_CELL);
}

static bool launches(const ash_brush *b) {
    return b->vx || b->vy;
}

// Gas fans out, by up to an eighth of its speed.
static void launch(const ash_brush *b, ash_grid_cell cell, int x, int y, ash_rng *rng) {
    const int spread = cell_rank(cell) < RANK_AIR ? max_int(abs(b->vx), abs(b->vy)) / 8 : 0;
    const int vx = b->vx + rng_within(rng, spread);
    const int vy = b->vy + rng_within(rng, spread);
    ash_flight *const flight = &b->world->flight;
    flight->items[flight->count++] = flyer_make(cell, x, y, vx, vy);
    grid_set(&b->world->grid, x, y, (ash_grid_cell){{0}});
}

static ash_edit_kind edit_for(const ash_brush *b, int x, int y, ash_grid_cell cell) {
    const ash_grid *grid = &b->world->grid;
    return edit_between(grid_rank(grid, grid_index(grid, x, y)), cell_rank(cell));
}

static void draw_cell(const ash_brush *b, int x, int y, ash_rng *rng) {
    const ash_shape *shape = &b->command->shape;
    const ash_material material =
        shape->kind == ASH_SHAPE_STAMP ? shape_stamp_cell(shape, x, y) : b->command->material;
    ash_grid *const grid = &b->world->grid;
    const bool empty = grid_rank(grid, grid_index(grid, x, y)) == RANK_AIR;
    if (empty ? material == ASH_AIR : b->command->only_air) return;
    ash_grid_cell cell = cell_make(b->world->materials, material, rng);
    if (b->command->has_temperature)
        cell =
            ash_cell_brought_to(b->world->materials, cell, heat_of(b->command->temperature), rng);
    if (b->command->burning && cell.plane[PLANE_TAG] & TAG_FUEL)
        cell.plane[PLANE_TAG] |= TAG_BURNING;
    if (b->command->body.colors && cell_rank(cell) >= RANK_POWDER) {
        cell = cell_with_tint(cell, b->command->body.colors[shape_stamp_index(shape, x, y)],
                              TINT_PICTURE);
        grid->planes |= cell_planes_needed(cell);
    }
    const ash_edit_kind edit = edit_for(b, x, y, cell);
    if (b->damages && edit != EDIT_FORMED) ash_bodies_note_edits(&b->world->bodies, edit, x, y, 1);
    if (launches(b) && cell_rank(cell) != RANK_AIR && cell_rank(cell) < RANK_BODY) {
        launch(b, cell, x, y, rng);
    } else {
        grid_set(grid, x, y, cell);
    }
}

static void ignite_cell(const ash_brush *b, int x, int y, ash_rng *rng) {
    ash_grid *const grid = &b->world->grid;
    const ash_material flame = b->world->materials->first_flame;
    ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
    if (cell.plane[PLANE_TAG] & TAG_FUEL) {
        cell.plane[PLANE_TAG] |= TAG_BURNING;
        grid_set(grid, x, y, cell);
    } else if (cell_rank(cell) == RANK_AIR && flame != ASH_NO_MATERIAL) {
        grid_set(grid, x, y, cell_make(b->world->materials, flame, rng));
    }
}

static void tint_cell(const ash_brush *b, int x, int y, ash_rng *rng) {
    (void)rng;
    ash_grid *const grid = &b->world->grid;
    const ptrdiff_t at = grid_index(grid, x, y);
    if (grid_rank(grid, at) < RANK_POWDER) return;
    const ash_color tint = b->command->tint;
    const ash_grid_cell cell =
        cell_with_tint(grid_get(grid, at), tint, divide_up(tint.a * TINT_STRONGEST, 255));
    grid->planes |= cell_planes_needed(cell);
    grid_put(grid, at, cell);
    if (!columns_has(&grid->chunks.bands[y / CHUNK_HEIGHT].remarked, x / CHUNK_WIDTH))
        ash_chunks_note_marks(&grid->chunks, x / CHUNK_WIDTH, y / CHUNK_HEIGHT);
}

// For a cell that may change in more than its temperature.
static void heat_cell(ash_brush *b, int x, int y) {
    ash_rng rng = {brush_random(b, x, y)};
    rng_next(&rng); // The first roll was for the density.
    const ash_materials *materials = b->world->materials;
    const float degrees = b->command->temperature;
    ash_grid_cell cell = grid_get(&b->world->grid, grid_index(&b->world->grid, x, y));
    cell = b->command->kind == ASH_COMMAND_HEAT
               ? ash_cell_heated(materials, cell, heat_steps(degrees), &b->latent_pool, &rng)
               : ash_cell_brought_to(materials, cell, heat_of(degrees), &rng);
    const ash_edit_kind edit = edit_for(b, x, y, cell);
    if (b->world->def.collapse) {
        if (b->damages || edit == EDIT_FORMED)
            ash_bodies_note_edits(&b->world->bodies, edit, x, y, 1);
        flag_if_formed(&b->world->grid, grid_index(&b->world->grid, x, y), &cell);
    }
    grid_set(&b->world->grid, x, y, cell);
}

static uint64_t random_for_row(const ash_brush *b, int y) {
    return random_mix(b->key, (uint64_t)y + (uint64_t)b->world->grid.origin.y);
}

// Flyers land in the order of their list, which must favor neither side.
static bool goes_leftwards(const ash_brush *b, int y) {
    return random_for_row(b, y) & 1;
}

typedef void run_handler(ash_brush *b, ash_run run, int y);

typedef void cell_handler(const ash_brush *b, int x, int y, ash_rng *rng);

static inline void each_cell(const ash_brush *b, ash_run run, int y, cell_handler *handle) {
    const ash_shape *shape = &b->command->shape;
    const bool leftwards = goes_leftwards(b, y);
    for (int i = 0; i <= run.last - run.first; i++) {
        const int x = leftwards ? run.last - i : run.first + i;
        if (shape_has_gap_at(shape, x, y)) continue;
        ash_rng rng = {brush_random(b, x, y)};
        if (rng_chance(&rng, b->density)) handle(b, x, y, &rng);
    }
}

static void draw_run(ash_brush *b, ash_run run, int y) {
    each_cell(b, run, y, draw_cell);
}

static void ignite_run(ash_brush *b, ash_run run, int y) {
    each_cell(b, run, y, ignite_cell);
}

static void tint_run(ash_brush *b, ash_run run, int y) {
    each_cell(b, run, y, tint_cell);
}

static bool covers(const ash_brush *b, int x, int y) {
    if (shape_has_gap_at(&b->command->shape, x, y)) return false;
    return b->density >= ASH_CERTAIN || rng_chance(&(ash_rng){brush_random(b, x, y)}, b->density);
}

static bool covers_all(const ash_brush *b) {
    return b->command->shape.kind != ASH_SHAPE_STAMP && b->density >= ASH_CERTAIN;
}

// These two work on a copy of the grid's pointers, which the bytes that they write cannot alias.
static void throw_run(ash_brush *b, ash_run run, int y) {
    if (!launches(b)) return;
    const ash_grid grid = b->world->grid;
    const bool all = covers_all(b), leftwards = goes_leftwards(b, y);
    const bool only_dust = b->command->kind == ASH_COMMAND_BLOW;
    const int first_rank = only_dust ? RANK_POWDER : RANK_AIR + 1;
    const int last_rank = only_dust ? b->world->currents.dust_rank : RANK_BODY - 1;
    ash_flight *const flight = &b->world->flight;
    ash_flyer *flyer = flight->items;
    const ash_flyer first = flyer_make((ash_grid_cell){{0}}, 0, y, b->vx, b->vy);
    size_t count = flight->count;
    for (int i = 0, dirty = -1; i <= run.last - run.first; i++) {
        const int x = leftwards ? run.last - i : run.first + i;
        const ptrdiff_t at = grid_index(&grid, x, y);
        const int rank = grid_rank(&grid, at);
        if (rank < first_rank || rank > last_rank || !(all || covers(b, x, y))) continue;
        flyer[count] = first;
        flyer[count++].x += x * FLY_CELL;
        if (dirty != x / CHUNK_WIDTH) chunks_mark_dirty(&b->world->grid.chunks, x, y);
        dirty = x / CHUNK_WIDTH;
    }
    // A plane at a time is quicker than a cell at a time.
    EACH_PLANE(p, grid.planes) {
        uint8_t *const row = grid.plane[p] + grid_index(&grid, 0, y);
        for (size_t i = flight->count; i < count; i++) {
            uint8_t *const cell = &row[flyer[i].x >> FLY_SHIFT];
            flyer[i].cell.plane[p] = *cell;
            *cell = 0;
        }
    }
    flight->count = count;
}

static void heat_run(ash_brush *b, ash_run run, int y) {
    const ash_grid grid = b->world->grid;
    const ash_material_props *properties = b->world->materials->properties;
    const bool all = covers_all(b), adds = b->command->kind == ASH_COMMAND_HEAT;
    const int steps = adds ? heat_steps(b->command->temperature) : heat_of(b->command->temperature);
    // Each run starts at a random cell and wraps around, or the latent pool would change cells in
    // stripes.
    const int length = run.last - run.first + 1;
    int x = run.first + (int)(random_for_row(b, y) % (uint64_t)length);
    for (int i = 0, dirty = -1; i < length; i++, x = x < run.last ? x + 1 : run.first) {
        const ptrdiff_t at = grid_index(&grid, x, y);
        if (grid_rank(&grid, at) == RANK_AIR || !(all || covers(b, x, y))) continue;
        const ash_material_props *props = &properties[grid_material(&grid, at)];
        const int heat =
            clamp_int(steps + (adds ? grid_heat(&grid, at) : 0), HEAT_LEAST, HEAT_MOST);
        if (heat < props->heat.low || heat > props->heat.high ||
            grid.plane[PLANE_TAG][at] & TAG_BURNING) {
            heat_cell(b, x, y);
            continue;
        }
        if (props->heat.conducts) grid_put_heat(&grid, at, heat);
        if (dirty != x / CHUNK_WIDTH) chunks_mark_dirty(&b->world->grid.chunks, x, y);
        dirty = x / CHUNK_WIDTH;
    }
}

// Adds an upper bound on the cells that the command launches from this run.
static void count_flyers(ash_brush *b, ash_run run, int y) {
    const ash_grid *grid = &b->world->grid;
    const bool draws = command_draws(b->command);
    unsigned count = 0;
    for (int x = run.first; x <= run.last; x++)
        count += draws | rank_falls(grid_rank(grid, grid_index(grid, x, y)));
    b->flyers += count;
}

// The parts of a run that are in chunks which may hold matter.
static void each_occupied_part(ash_brush *b, ash_run run, int y, run_handler *handle) {
    const ash_columns occupied = ash_chunks_occupied(&b->world->grid.chunks, y / CHUNK_HEIGHT);
    if (!columns_any(&occupied)) return;
    const int first = run.first / CHUNK_WIDTH, last = run.last / CHUNK_WIDTH;
    const bool leftwards = goes_leftwards(b, y);
    for (int i = 0; i <= last - first; i++) {
        const int column = leftwards ? last - i : first + i, left = column * CHUNK_WIDTH;
        const ash_run part = {max_int(run.first, left), min_int(run.last, left + CHUNK_WIDTH - 1)};
        if (columns_has(&occupied, column)) handle(b, part, y);
    }
}

static void each_run(ash_brush *b, run_handler *handle) {
    const ash_shape *shape = &b->command->shape;
    const ash_bounds box = world_part_of(b->world, shape);
    // The lowest flyers come first in their list.
    for (int y = box.bottom; y >= box.top; y--) {
        const ash_run run = shape_row_within(shape, box, y);
        if (run.last - run.first >= CHUNK_WIDTH && !b->acts_on_air) {
            each_occupied_part(b, run, y, handle);
        } else if (run.first <= run.last) {
            handle(b, run, y);
        }
    }
}

static ash_status apply_brush(const ash_call *call, run_handler *handle, bool acts_on_air) {
    ash_world *const world = call->world;
    const ash_command *command = call->command;
    ash_brush b = {.world = world,
                   .command = command,
                   .key = world_command_key(world),
                   .latent_pool = (ash_latent_pool)world_command_key(world),
                   .density = (ash_chance)(command->density * (float)ASH_CERTAIN),
                   .vx = flyer_speed(command->vx),
                   .vy = flyer_speed(command->vy),
                   .acts_on_air = acts_on_air,
                   .damages = world_drops_cut_terrain(world)};
    if (launches(&b)) each_run(&b, count_flyers);
    if (!ASH_RESERVE(&world->def.allocator, &world->flight, b.flyers))
        return ash_fail_memory(call->error);

    each_run(&b, handle);
    const ash_bounds bounds = ash_shape_bounds(&command->shape);
    if (handle == heat_run) {
        ash_bodies_read_back_heat(&world->bodies, bounds);
    } else if (handle == tint_run) {
        ash_bodies_take_marks(&world->bodies);
    } else {
        ash_bodies_read_back(&world->bodies, bounds, ASH_CAUSE_COMMAND);
    }
    return ASH_OK;
}

ash_status ash_apply_draw(const ash_call *call) {
    const ash_command *command = call->command;
    const bool plain = !command->has_temperature && !command->body.colors &&
                       !flyer_speed(command->vx) && !flyer_speed(command->vy);
    return apply_brush(call, plain ? ash_fill_run : draw_run,
                       command->material != ASH_AIR || command->shape.kind == ASH_SHAPE_STAMP);
}

ash_status ash_apply_ignite(const ash_call *call) {
    return apply_brush(call, ignite_run, true);
}

ash_status ash_apply_throw(const ash_call *call) {
    return apply_brush(call, throw_run, false);
}

ash_status ash_apply_heat(const ash_call *call) {
    return apply_brush(call, heat_run, false);
}

ash_status ash_apply_tint(const ash_call *call) {
    return apply_brush(call, tint_run, false);
}
