// Looking at a world.
#include "world/world.h"

#include <string.h>

ash_cell ash_world_cell(const ash_world *world, int x, int y) {
    if (!world || !grid_contains(&world->grid, x, y))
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

// The columns of a rectangle's row that are in the world, counted from its left.
static ash_run part_inside(const ash_grid *grid, int left, int width, int64_t y) {
    if (y < 0 || y >= grid->height || left >= grid->width || left <= -width)
        return (ash_run){0, -1};
    const int64_t room = (int64_t)grid->width - left;
    return (ash_run){max_int(-left, 0), (room < width ? (int)room : width) - 1};
}

void ash_world_read(const ash_world *world, int x, int y, int width, int height,
                    ash_material *cells) {
    if (!world || !cells || width <= 0) return;
    const ash_grid grid = world->grid; // A copy, which the compiler knows that `cells` is not.
    for (int64_t row = y; row < (int64_t)y + height; row++, cells += width) {
        const ash_run inside = part_inside(&grid, x, width, row);
        for (int i = 0; i < inside.first; i++) cells[i] = ASH_NO_MATERIAL;
        for (int i = inside.first; i <= inside.last; i++)
            cells[i] = grid_material(&grid, grid_index(&grid, x + i, (int)row));
        for (int i = inside.last + 1; i < width; i++) cells[i] = ASH_NO_MATERIAL;
    }
}

void ash_world_read_temperatures(const ash_world *world, int x, int y, int width, int height,
                                 float *celsius) {
    if (!world || !celsius || width <= 0) return;
    const ash_grid *grid = &world->grid;
    for (int64_t row = y; row < (int64_t)y + height; row++, celsius += width) {
        const ash_run inside = part_inside(grid, x, width, row);
        for (int i = 0; i < width; i++) celsius[i] = ASH_ROOM_TEMPERATURE;
        for (int i = inside.first; i <= inside.last; i++)
            celsius[i] = heat_celsius(
                grid_felt_heat(grid, world->materials, grid_index(grid, x + i, (int)row)));
    }
}

typedef struct totals {
    int64_t *counts;
    int64_t filled, burning;
} totals;

static void count_chunk(const ash_grid *grid, ash_bounds chunk, void *context) {
    totals *const sum = context;
    int64_t *const counts = sum->counts;
    int filled = 0, burning = 0;
    for (int y = chunk.top; y <= chunk.bottom; y++) {
        const ptrdiff_t row = grid_index(grid, 0, y);
        for (ptrdiff_t at = row + chunk.left; at <= row + chunk.right; at++) {
            // Without branches, since matter is often as random as noise. Air's count is replaced
            // later.
            const int rank = grid_rank(grid, at);
            const bool loose = rank != RANK_BODY;
            filled += rank != RANK_AIR;
            burning += loose & tag_is_alight(grid->plane[PLANE_TAG][at]);
            if (counts) counts[grid_material(grid, at)] += loose;
        }
    }
    sum->filled += filled;
    sum->burning += burning;
}

static void count_cell(totals *sum, ash_grid_cell cell) {
    sum->burning += tag_is_alight(cell.plane[PLANE_TAG]);
    if (sum->counts) sum->counts[cell_material(cell)]++;
}

int64_t ash_world_count(const ash_world *world, int64_t *counts) {
    if (!world) return 0;
    totals sum = {.counts = counts};
    if (counts) memset(counts, 0, (size_t)world->materials->count * sizeof *counts);
    ash_grid_each_filled_chunk(&world->grid, count_chunk, &sum);
    if (counts) counts[ASH_AIR] = (int64_t)world->grid.width * world->grid.height - sum.filled;
    for (size_t i = 0; i < world->flight.count; i++) count_cell(&sum, world->flight.items[i].cell);
    EACH_BODY(body, &world->bodies) {
        for (size_t i = 0; i < body_area(body); i++)
            if (cell_has_matter(body->cells[i])) count_cell(&sum, body->cells[i]);
    }
    return sum.burning;
}

ash_world_stats ash_world_get_stats(const ash_world *world) {
    if (!world) return (ash_world_stats){0};
    const int dirty = ash_chunks_count_dirty(&world->grid.chunks);
    // With no dirty chunks, some may still be waiting for the pressure pass, or have a current.
    const int waiting =
        ash_pressure_count_pending(&world->rules.pressure) + (int)world->currents.regions.count;
    const int awake = dirty ? dirty : waiting;
    int awake_bodies = 0;
    EACH_BODY(body, &world->bodies) awake_bodies += !body->state.asleep;
    return (ash_world_stats){.awake_chunks = awake,
                             .flying_cells = (int)world->flight.count,
                             .bodies = world->bodies.count,
                             .awake_bodies = awake_bodies};
}

const char *ash_event_kind_name(ash_event_kind kind) {
    static const char *const names[] = {"body_damaged",
                                        "body_hit",
                                        "body_split",
                                        "body_shattered",
                                        "body_destroyed",
                                        "terrain_fell",
                                        "joint_broke",
                                        "blast",
                                        "character_hurt",
                                        "character_died",
                                        "character_lit",
                                        "character_put_out",
                                        "lightning",
                                        "character_coated",
                                        "character_ragdoll",
                                        "shot_hit",
                                        "shot_hit_character",
                                        "shot_ended",
                                        "mined"};
    _Static_assert(ASH_COUNT_OF(names) == ASH_EVENT_KIND_COUNT, "each kind has a name");
    return (unsigned)kind < ASH_EVENT_KIND_COUNT ? names[kind] : NULL;
}

const char *ash_cause_name(ash_cause cause) {
    return (unsigned)cause < ASH_CAUSE_COUNT ? ash_cause_words[cause] : NULL;
}

const ash_event *ash_world_events(const ash_world *world, int *count) {
    if (count) *count = world ? (int)world->events.count : 0;
    return world ? world->events.items : NULL;
}
