#include "rules/blast.h"

#include "grid/marks.h"

#include <math.h>
#include <stdlib.h>

// The strength that a force of 1 breaks.
static const float BREAKING_STRENGTH = 16;

// A body is pushed away, so its cells are this many times as hard to break.
static const float BODY_TOUGHNESS = 4;

// The reach that a wave loses in a cell is 1 for air and LOOSE_COST for powder or liquid. In a
// solid that breaks it is 1, plus 1 for each STRENGTH_PER_REACH of strength.
static const float LOOSE_COST = 1.6f;
static const float STRENGTH_PER_REACH = 50;

// A charge's radius is this times the root of its cells' power.
static const float RADIUS_PER_ROOT_POWER = 2.8f;

static const float FASTEST_THROW = 7;    // Cells a tick.
static const float FIREBALL_EDGE = 0.4f; // The share of the wave's reach that is left there.
static const float SMOKE_SHARE = 0.5f;   // Of the places that matter is thrown from.
enum { HOTTEST_DEBRIS = 1100 * HEAT_STEPS };

static float least(float a, float b) {
    return a < b ? a : b;
}

static float strength_at(const ash_grid *grid, const ash_material_props *props, ptrdiff_t at) {
    return (float)props->blast.strength * (grid_rank(grid, at) == RANK_BODY ? BODY_TOUGHNESS : 1);
}

static bool breaks(const ash_wave *wave, float strength, float reach) {
    return reach * wave->def.power * BREAKING_STRENGTH >= strength;
}

bool ash_wave_breaks(const ash_wave *wave, const ash_grid *grid, const ash_materials *materials,
                     int x, int y) {
    const ptrdiff_t at = grid_index(grid, x, y);
    const ash_material_props *props = &materials->properties[grid_material(grid, at)];
    return props->blast.power == 0 &&
           breaks(wave, strength_at(grid, props, at), *wave_cell(wave, x, y));
}

typedef struct spread_context {
    ash_wave *wave;
    const ash_grid *grid;
    const ash_material_props *properties;
    float *passed; // For each column, the reach that is left after the last row.
} spread_context;

// `step` is the length of the wave's path in this cell. Returns the reach that is left after it.
static float cross(const spread_context *s, int x, int y, float reach, float step) {
    if (reach <= 0) return 0;
    *wave_cell(s->wave, x, y) = reach;
    const ptrdiff_t at = grid_index(s->grid, x, y);
    const int rank = grid_rank(s->grid, at);
    float cost = 1;
    if (rank > RANK_AIR) {
        s->wave->struck++;
        cost = LOOSE_COST;
        const ash_material_props *props = &s->properties[grid_material(s->grid, at)];
        if (rank >= RANK_BODY && props->blast.power == 0) {
            const float strength = strength_at(s->grid, props, at);
            if (!breaks(s->wave, strength, reach)) return 0;
            cost = 1 + strength / (STRENGTH_PER_REACH * s->wave->def.power);
        }
    }
    return reach > cost * step ? reach - cost * step : 0;
}

// False if nothing gets through the row.
static bool spread_row(const spread_context *s, int y) {
    const ash_blast_def *def = &s->wave->def;
    const ash_bounds box = s->wave->box;
    const float down = (float)abs(y - def->y);
    float *const passed = s->passed + (def->x - box.left);
    float total = passed[0] = cross(s, def->x, y, passed[0], 1);
    for (int heading = -1; heading <= 1; heading += 2) {
        const int room = heading < 0 ? def->x - box.left : box.right - def->x;
        for (int i = 1, at = heading; i <= room; i++, at += heading) {
            const float across = (float)i, share = 1 / (across + down);
            const float reach = (passed[at - heading] * across + passed[at] * down) * share;
            if (reach <= 0) {
                passed[at] = 0;
                continue;
            }
            const float step = sqrtf(across * across + down * down) * share;
            total += passed[at] = cross(s, def->x + at, y, reach, step);
        }
    }
    return total > 0;
}

bool ash_wave_spread(ash_wave *wave, ash_blast_def def, const ash_grid *grid,
                     const ash_materials *materials, const ash_allocator *allocator) {
    const int radius = (int)def.radius + 1;
    const ash_bounds box = {max_int(def.x - radius, 0), max_int(def.y - radius, 0),
                            min_int(def.x + radius, grid->width - 1),
                            min_int(def.y + radius, grid->height - 1)};
    const size_t width = (size_t)(box.right - box.left) + 1;
    const size_t height = (size_t)(box.bottom - box.top) + 1;
    *wave = (ash_wave){def, box, ash_allocate(allocator, width * (height + 2), sizeof(float)), 0};
    if (!wave->reach) return false;

    spread_context s = {wave, grid, materials->properties, wave->reach + width * height};
    s.passed[def.x - box.left] = def.radius;
    spread_row(&s, def.y);
    float *const middle = memcpy(s.passed + width, s.passed, width * sizeof(float));
    for (int y = def.y - 1; y >= box.top && spread_row(&s, y);) y--;
    s.passed = middle;
    for (int y = def.y + 1; y <= box.bottom && spread_row(&s, y);) y++;
    return true;
}

typedef struct strike_context {
    ash_wave *wave;
    ash_grid *grid;
    const ash_materials *materials;
    ash_flight *flight;
} strike_context;

static float rng_fraction(ash_rng *rng) {
    return (float)rng_next(rng) / ASH_CERTAIN;
}

// Every cell is thrown upwards, even from below the center, and fast enough to clear the crater.
// Matter that landed in the crater would stop the cells behind it.
static void throw_cell(const strike_context *s, ash_grid_cell cell, int x, int y, float reach,
                       ash_rng *rng) {
    const ash_blast_def *def = &s->wave->def;
    const float across = (float)(x - def->x) + 4 * (rng_fraction(rng) - 0.5f);
    const float down = (float)(y - def->y) + 4 * (rng_fraction(rng) - 0.5f);
    const float distance = sqrtf(across * across + down * down) + 0.5f;
    const float rise = down > 0 ? 0.8f + 0.3f * down / distance : 0.4f - 0.7f * down / distance;
    const float speed = least(sqrtf((reach + def->radius / 2) * def->power), FASTEST_THROW) *
                        (0.6f + 0.5f * rng_fraction(rng)) * FLY_CELL;
    s->flight->items[s->flight->count++] =
        flyer_make(cell, x, y, (int)(0.6f * speed * across / distance), (int)(-speed * rise));
}

// From 0 at the fireball's edge to 1 at its center.
static float fireball_depth(const ash_wave *wave, float reach) {
    return (reach / wave->def.radius - FIREBALL_EDGE) / (1 - FIREBALL_EDGE);
}

// What fills an empty place: a flame, or with the chance `smoky`, that flame's smoke.
static ash_grid_cell gas_left(const strike_context *s, float reach, float smoky, ash_rng *rng) {
    const float fire = fireball_depth(s->wave, reach);
    if (rng_fraction(rng) >= 2 * fire) {
        const ash_material_props *properties = s->materials->properties;
        const ash_material smoke =
            properties[s->materials->first_flame].lifetime.becomes.material[0];
        const bool smokes = properties[smoke].rank < RANK_AIR && rng_fraction(rng) < smoky;
        return cell_make(s->materials, smokes ? smoke : ASH_AIR, rng);
    }
    ash_grid_cell flame = cell_make(s->materials, s->materials->first_flame, rng);
    const float life = least(0.3f + fire + 0.3f * rng_fraction(rng), 1);
    flame.plane[PLANE_LIFE] = (uint8_t)((float)flame.plane[PLANE_LIFE] * life);
    return flame;
}

static ash_grid_cell scorched(const strike_context *s, ash_grid_cell cell, float reach,
                              ash_rng *rng) {
    const float fire = fireball_depth(s->wave, reach);
    if (rng_fraction(rng) >= fire) return cell;
    if (cell.plane[PLANE_TAG] & TAG_FUEL) cell.plane[PLANE_TAG] |= TAG_BURNING;
    const ash_material_props *props = &s->materials->properties[cell_material(cell)];
    if (!grid_has_heat(s->grid) || !props->heat.conducts) return cell;
    // Debris gets hot enough to glow, but not to melt.
    const int heat = min_int((int)(rng_fraction(rng) * HOTTEST_DEBRIS), props->heat.high);
    return cell_with_heat(cell, max_int(cell_heat(cell), heat));
}

static ash_grid_cell debris_of(const strike_context *s, ash_grid_cell cell, ash_rng *rng) {
    const ash_material_props *properties = s->materials->properties;
    const ash_material material = outcome_pick(&properties[cell_material(cell)].blast.debris, rng);
    if (material != cell_material(cell))
        cell = cell_with_heat(cell_make(s->materials, material, rng),
                              properties[material].heat.start ? properties[material].heat.start
                                                              : cell_heat(cell));
    if (cell_rank(cell) >= RANK_BODY)
        cell.plane[PLANE_RANK] = (uint8_t)properties[material].body.rubble_rank;
    return cell;
}

// Debris from near the center is darkest.
static ash_grid_cell sooted(const strike_context *s, ash_grid_cell debris, float reach) {
    if (cell_rank(debris) < RANK_POWDER) return debris;
    const int level = 1 + (int)(2 * reach / s->wave->def.radius);
    debris.plane[PLANE_SCORCH] = (uint8_t)scorch_at_least(debris.plane[PLANE_SCORCH], level);
    s->grid->planes |= 1u << PLANE_SCORCH;
    return debris;
}

static void strike_cell(const strike_context *s, int x, int y, float *reach, ash_rng rng) {
    const ptrdiff_t at = grid_index(s->grid, x, y);
    const int rank = grid_rank(s->grid, at);
    if (rank == RANK_AIR) {
        const ash_grid_cell gas =
            gas_left(s, *reach, SMOKE_SHARE * *reach / s->wave->def.radius, &rng);
        if (cell_rank(gas) != RANK_AIR) grid_set(s->grid, x, y, gas);
        return;
    }
    ash_grid_cell cell = grid_get(s->grid, at);
    const ash_material_props *props = &s->materials->properties[cell_material(cell)];
    if (props->blast.power > 0) {
        cell.plane[PLANE_TAG] |= TAG_BURNING;
        grid_set(s->grid, x, y, cell);
        return;
    }
    const bool solid = rank >= RANK_BODY;
    if (rank < RANK_AIR || (solid ? !breaks(s->wave, strength_at(s->grid, props, at), *reach)
                                  : *reach * s->wave->def.power < 1)) {
        grid_set(s->grid, x, y, scorched(s, cell, *reach, &rng));
        return;
    }
    if (solid) cell = sooted(s, debris_of(s, cell, &rng), *reach);
    // A flame would only boil the liquid that falls back.
    const bool wet = rank_phase(rank) == ASH_LIQUID;
    if (cell_rank(cell) > RANK_AIR) {
        throw_cell(s, scorched(s, cell, *reach, &rng), x, y, *reach, &rng);
        cell = (ash_grid_cell){{0}};
    }
    if (cell_rank(cell) == RANK_AIR && !wet) cell = gas_left(s, *reach, SMOKE_SHARE, &rng);
    grid_set(s->grid, x, y, cell);
    if (rank > RANK_BODY) *reach = rank == RANK_ANCHOR ? WAVE_BROKE_ANCHOR : WAVE_BROKE;
}

void ash_wave_strike(ash_wave *wave, ash_grid *grid, const ash_materials *materials,
                     ash_flight *flight, uint64_t key) {
    const strike_context s = {wave, grid, materials, flight};
    const ash_bounds box = wave->box;
    // Flyers land in the order of their list: the lowest first, and favoring neither side.
    for (int y = box.bottom; y >= box.top; y--) {
        const bool leftwards = random_mix(key, (uint64_t)grid->origin.y + (uint64_t)y) & 1;
        for (int i = 0; i <= box.right - box.left; i++) {
            const int x = leftwards ? box.right - i : box.left + i;
            float *const reach = wave_cell(wave, x, y);
            if (*reach > 0)
                strike_cell(&s, x, y, reach, (ash_rng){grid_random_at(grid, key, x, y)});
        }
    }
}

// Flood-fills through explosives and gas from `start`. Lists the cells reached, and returns how
// many.
static int flood_charge(ash_coord *cells, const ash_grid *grid, const ash_materials *materials,
                        ash_coord start) {
    static const int steps[SIDE_COUNT][2] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    bool seen[CHARGE_SIDE][CHARGE_SIDE] = {{false}};
    seen[CHARGE_RADIUS][CHARGE_RADIUS] = true;
    cells[0] = start;
    int count = 1;
    for (int i = 0; i < count; i++) {
        const ptrdiff_t at = grid_index(grid, cells[i].x, cells[i].y);
        if (grid_rank(grid, at) > RANK_AIR &&
            materials->properties[grid_material(grid, at)].blast.power == 0)
            continue;
        for (int side = 0; side < SIDE_COUNT; side++) {
            const int x = cells[i].x + steps[side][0], y = cells[i].y + steps[side][1];
            const int dx = x - start.x, dy = y - start.y;
            if (dx * dx + dy * dy > CHARGE_RADIUS * (CHARGE_RADIUS + 1) ||
                !grid_contains(grid, x, y) || seen[dy + CHARGE_RADIUS][dx + CHARGE_RADIUS])
                continue;
            seen[dy + CHARGE_RADIUS][dx + CHARGE_RADIUS] = true;
            cells[count++] = (ash_coord){(uint16_t)x, (uint16_t)y};
        }
    }
    return count;
}

// The blast starts in the explosive cell that is nearest their middle, and so never past a wall.
static void center_charge(ash_charge *charge) {
    int sum_x = 0, sum_y = 0, nearest = INT32_MAX;
    for (int i = 0; i < charge->count; i++) {
        sum_x += charge->cells[i].x;
        sum_y += charge->cells[i].y;
    }
    for (int i = 0; i < charge->count; i++) {
        const ash_coord cell = charge->cells[i];
        const int distance =
            abs(cell.x * charge->count - sum_x) + abs(cell.y * charge->count - sum_y);
        if (distance >= nearest) continue;
        nearest = distance;
        charge->blast.x = cell.x;
        charge->blast.y = cell.y;
    }
}

bool ash_charge_find(ash_charge *charge, const ash_grid *grid, const ash_materials *materials,
                     ash_coord coord) {
    const int passed = flood_charge(charge->cells, grid, materials, coord);
    float power = 0;
    bool due = false;
    charge->count = 0;
    for (int i = 0; i < passed; i++) {
        const ptrdiff_t at = grid_index(grid, charge->cells[i].x, charge->cells[i].y);
        const float own = materials->properties[grid_material(grid, at)].blast.power;
        if (own == 0) continue;
        power += own;
        due |= tag_is_alight(grid->plane[PLANE_TAG][at]) && grid->plane[PLANE_LIFE][at] == 0;
        charge->cells[charge->count++] = charge->cells[i];
    }
    charge->blast = (ash_blast_def){
        .radius = least(RADIUS_PER_ROOT_POWER * sqrtf(power), ASH_MAX_BLAST_RADIUS), .power = 1};
    center_charge(charge);
    return due;
}
