// Reading cells and their temperatures.
#include "world/window.h"

ash_cell ash_world_cell(const ash_world *world, int x, int y) {
    if (!world || !(world = view_of_cell(world, &x, &y)))
        return (ash_cell){.material = ASH_NO_MATERIAL, .temperature = ASH_ROOM_TEMPERATURE};
    const ash_grid_cell cell = grid_get(&world->grid, grid_index(&world->grid, x, y));
    const int full_life = world->materials->properties[cell_material(cell)].life;
    const int motion = cell_rank(cell) < RANK_BODY ? cell.plane[PLANE_MOTION] : 0;
    const int speed = motion & MOTION_SPEED;
    const bool falling = rank_falls(cell_rank(cell)) && speed != SPEED_LANDED;
    const ash_flow flow = cell_rank(cell) != RANK_AIR && cell_rank(cell) < RANK_POWDER
                              ? ash_currents_at(&world->currents, (float)x + 0.5f, (float)y + 0.5f)
                              : (ash_flow){0};
    return (ash_cell){
        .material = cell_material(cell),
        .burning = tag_is_alight(cell.plane[PLANE_TAG]),
        .life = full_life ? (float)cell.plane[PLANE_LIFE] / (float)full_life : 1,
        .vx = flow.vx + (float)(!!(motion & MOTION_RIGHT) - !!(motion & MOTION_LEFT)),
        .vy = flow.vy + (falling ? (float)speed / 2 : 0),
        .temperature = heat_celsius(
            grid_felt_heat(&world->grid, world->materials, grid_index(&world->grid, x, y))),
    };
}

typedef struct reading {
    ash_region region;
    void *values; // One for each cell of the region.
} reading;

static void read_materials(void *context, const ash_world *view, ash_bounds part) {
    const reading *r = context;
    const ash_grid grid = view->grid; // A copy, which the compiler knows that `cells` is not.
    for (int y = part.top; y <= part.bottom; y++) {
        ash_material *cell =
            (ash_material *)r->values + region_index_of(r->region, &grid, part.left, y);
        for (int x = part.left; x <= part.right; x++)
            *cell++ = grid_material(&grid, grid_index(&grid, x, y));
    }
}

static size_t region_size(ash_region region) {
    return (size_t)max_int(region.width, 0) * (size_t)max_int(region.height, 0);
}

void ash_world_read(const ash_world *world, int x, int y, int width, int height,
                    ash_material *cells) {
    if (!world || !cells) return;
    reading r = {{x, y, width, height}, cells};
    if (!bounds_cover(grid_area(&world->grid), region_bounds(r.region)))
        for (size_t i = 0; i < region_size(r.region); i++) cells[i] = ASH_NO_MATERIAL;
    const ash_shape rect = rect_in_world(world, r.region);
    ash_each_view(world, &rect, read_materials, &r);
}

static void read_temperatures(void *context, const ash_world *view, ash_bounds part) {
    const reading *r = context;
    const ash_grid *grid = &view->grid;
    for (int y = part.top; y <= part.bottom; y++) {
        float *celsius = (float *)r->values + region_index_of(r->region, grid, part.left, y);
        for (int x = part.left; x <= part.right; x++)
            *celsius++ =
                heat_celsius(grid_felt_heat(grid, view->materials, grid_index(grid, x, y)));
    }
}

void ash_world_read_temperatures(const ash_world *world, int x, int y, int width, int height,
                                 float *celsius) {
    if (!world || !celsius) return;
    reading r = {{x, y, width, height}, celsius};
    for (size_t i = 0; i < region_size(r.region); i++) celsius[i] = ASH_ROOM_TEMPERATURE;
    const ash_shape rect = rect_in_world(world, r.region);
    ash_each_view(world, &rect, read_temperatures, &r);
}
