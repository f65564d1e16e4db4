#include "world/brush.h"

#include "grid/shape.h"
#include "rules/gust.h"
#include "rules/heat.h"

typedef struct brush {
    ash_world *world;
    const ash_command *command;
    uint64_t key;
    ash_chance density;
    int vx, vy; // In a flyer's units.
} brush;

static int flyer_speed(float cells_a_tick) {
    const float most = ASH_MAX_SPEED;
    return (int)((cells_a_tick > most    ? most
                  : cells_a_tick < -most ? -most
                                         : cells_a_tick) *
                 (float)FLY_CELL);
}

static bool launches(const brush *b) {
    return (b->vx || b->vy) && b->command->kind != ASH_COMMAND_BLOW;
}

static void launch(const brush *b, ash_grain grain, int x, int y) {
    ash_flight *const flight = &b->world->flight;
    flight->items[flight->count++] = flyer_make(grain, x, y, b->vx, b->vy);
    grid_set(&b->world->grid, x, y, (ash_grain){{0}});
}

// Before the first tick a world is only being drawn, and what is carved in mid-air stays there.
static void note_wound(const brush *b, int x, int y, ash_grain grain) {
    ash_world *const world = b->world;
    const int rank = grid_rank(&world->grid, grid_index(&world->grid, x, y));
    if (rank < RANK_SOLID || rank <= grain_rank(grain) || !world->def.collapse || !world->tick)
        return;
    ash_bodies_wound(&world->bodies, x, y);
}

static void draw_cell(const brush *b, int x, int y, ash_material material, ash_dice *dice) {
    ash_grid *const grid = &b->world->grid;
    const bool empty = grid_rank(grid, grid_index(grid, x, y)) == RANK_AIR;
    if (empty ? material == ASH_AIR : b->command->only_air) return;
    ash_grain grain = grain_make(b->world->materials, material, dice);
    if (b->command->has_temperature)
        grain = ash_grain_brought_to(b->world->materials, grain, heat_of(b->command->temperature),
                                     dice);
    if (b->command->burning && grain.plane[PLANE_TAG] & TAG_FUEL)
        grain.plane[PLANE_TAG] |= TAG_BURNING;
    note_wound(b, x, y, grain);
    if (launches(b) && rank_falls(grain_rank(grain))) {
        launch(b, grain, x, y);
    } else {
        grid_set(grid, x, y, grain);
    }
}

static void ignite_cell(const brush *b, int x, int y, ash_dice *dice) {
    ash_grid *const grid = &b->world->grid;
    const ash_material flame = b->world->materials->first_flame;
    ash_grain grain = grid_get(grid, grid_index(grid, x, y));
    if (grain.plane[PLANE_TAG] & TAG_FUEL) {
        grain.plane[PLANE_TAG] |= TAG_BURNING;
        grid_set(grid, x, y, grain);
    } else if (grain_rank(grain) == RANK_AIR && flame != ASH_NO_MATERIAL) {
        grid_set(grid, x, y, grain_make(b->world->materials, flame, dice));
    }
}

static void throw_cell(const brush *b, int x, int y) {
    const ash_grid *grid = &b->world->grid;
    const ash_grain grain = grid_get(grid, grid_index(grid, x, y));
    if (launches(b) && rank_falls(grain_rank(grain))) launch(b, grain, x, y);
}

static void heat_cell(const brush *b, int x, int y, ash_dice *dice) {
    const ash_materials *materials = b->world->materials;
    const float degrees = b->command->temperature;
    ash_grain grain = grid_get(&b->world->grid, grid_index(&b->world->grid, x, y));
    if (grain_rank(grain) == RANK_AIR) return;
    grain = b->command->kind == ASH_COMMAND_HEAT
                ? ash_grain_heated(materials, grain, heat_steps(degrees), dice)
                : ash_grain_brought_to(materials, grain, heat_of(degrees), dice);
    note_wound(b, x, y, grain);
    grid_set(&b->world->grid, x, y, grain);
}

static void brush_run(const brush *b, ash_run run, int y) {
    const ash_command *command = b->command;
    const bool stamp = command->shape.kind == ASH_SHAPE_STAMP;
    // Flyers land in the order of their list, which must favor neither side. A gust
    // starts downwind, so that it meets no cell twice.
    const bool blows = command->kind == ASH_COMMAND_BLOW;
    const bool leftwards = blows && b->vx ? b->vx > 0 : random_mix(b->key, (uint64_t)y) & 1;
    for (int i = 0; i <= run.last - run.first; i++) {
        const int x = leftwards ? run.last - i : run.first + i;
        const ash_material material =
            stamp ? shape_stamp_cell(&command->shape, x, y) : command->material;
        ash_dice dice = {random_at(b->key, x, y)};
        if ((stamp && material == ASH_NO_MATERIAL) || !dice_pass(&dice, b->density)) continue;
        switch (command->kind) {
        case ASH_COMMAND_DRAW: draw_cell(b, x, y, material, &dice); break;
        case ASH_COMMAND_BLOW: ash_gust(&b->world->rules, x, y, b->vx, b->vy, &dice); break;
        case ASH_COMMAND_IGNITE: ignite_cell(b, x, y, &dice); break;
        case ASH_COMMAND_THROW: throw_cell(b, x, y); break;
        default: heat_cell(b, x, y, &dice); break;
        }
    }
}

static ash_run run_in_world(const ash_grid *grid, const ash_shape *shape, int y) {
    const ash_run run = ash_shape_row(shape, y);
    return (ash_run){max_int(run.first, 0), min_int(run.last, grid->width - 1)};
}

// No fewer than the command can launch from this run.
static size_t most_launched(const brush *b, ash_run run, int y) {
    if (b->command->kind == ASH_COMMAND_DRAW) return (size_t)max_int(run.last - run.first + 1, 0);
    const ash_grid *grid = &b->world->grid;
    size_t loose = 0;
    for (int x = run.first; x <= run.last; x++)
        loose += rank_falls(grid_rank(grid, grid_index(grid, x, y)));
    return loose;
}

bool ash_brush_apply(ash_world *world, const ash_command *command) {
    const brush b = {.world = world,
                     .command = command,
                     .key = world_command_key(world),
                     .density = (ash_chance)(command->density * (float)ASH_CERTAIN),
                     .vx = flyer_speed(command->vx),
                     .vy = flyer_speed(command->vy)};
    const ash_bounds bounds = ash_shape_bounds(&command->shape);
    const int top = max_int(bounds.top, 0), bottom = min_int(bounds.bottom, world->grid.height - 1);

    size_t flyers = 0;
    for (int y = top; launches(&b) && y <= bottom; y++)
        flyers += most_launched(&b, run_in_world(&world->grid, &command->shape, y), y);
    if (!ASH_RESERVE(&world->def.allocator, &world->flight, flyers)) return false;

    const size_t old_wounds = world->bodies.wounds.count;
    // Flyers land in the order of their list, so the lowest go first.
    const bool downwards = command->kind == ASH_COMMAND_BLOW && b.vy < 0;
    for (int i = 0; i <= bottom - top; i++) {
        const int y = downwards ? top + i : bottom - i;
        brush_run(&b, run_in_world(&world->grid, &command->shape, y), y);
    }
    ash_bodies_trim_wounds(&world->bodies, old_wounds);
    ash_bodies_notice(&world->bodies, bounds, ASH_CAUSE_COMMAND);
    return true;
}
