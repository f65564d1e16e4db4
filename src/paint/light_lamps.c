// Lists the lamps and flashes that can light an area, and picks those to trace.
//
// Tracing gives a lamp its exact reach and cone, at a cost that follows its area. So each district
// of the world has a budget, which goes to its oldest lamps. The rest shine as glowing cells do.
// The choice looks only at a lamp's own district, so it is the same in every view.
#include "base/random.h"
#include "paint/light_field.h"
#include "world/world.h"

enum {
    DISTRICT = 128,
    DISTRICT_BUDGET = 300 * 300, // For the sum of its traced lamps' squared reaches.
    LEAST_COST = 75 * 75,
    CROWD = 24, // In a district with more lamps, only cones and carried lamps are traced.
    FLICKER_TICKS = 5,
};

typedef struct district {
    int lamps, spent;
} district;

// From 0 to 1, and smooth in time.
static float flicker_at(ash_light handle, int64_t tick) {
    const uint64_t moment = (uint64_t)tick + handle, beat = moment / FLICKER_TICKS;
    const float from = (float)(random_mix(handle, beat) & 255);
    const float to = (float)(random_mix(handle, beat + 1) & 255);
    return (from + (to - from) * (float)(moment % FLICKER_TICKS) / FLICKER_TICKS) / 255;
}

static ash_beam beam_of(ash_point at, float reach, ash_color color, float brightness) {
    const float gain = brightness / 255;
    return (ash_beam){.x = (float)at.x,
                      .y = (float)at.y,
                      .reach = reach,
                      .color = {color.r * gain, color.g * gain, color.b * gain},
                      .traced = true};
}

static bool is_within(ash_point at, ash_bounds area) {
    return at.x >= area.left && at.x < area.right + 1 && at.y >= area.top && at.y < area.bottom + 1;
}

static bool add_lamps(ash_beam_list *beams, const ash_world *world, ash_bounds near) {
    const ash_lights *lights = &world->lights;
    for (size_t i = 0; i < lights->lamps.count; i++) {
        const ash_lamp *lamp = &lights->lamps.items[i];
        const ash_light_traits *traits = &lamp->traits;
        ash_point at, direction;
        if (traits->reach < 1 || traits->brightness <= 0 ||
            !ash_lamp_locate(lamp, &world->characters, &at, &direction) || !is_within(at, near))
            continue;
        if (!ASH_RESERVE(&world->def.allocator, beams, 1)) return false;
        const float dip = traits->flicker > 0 ? flicker_at(lamp->handle, world->tick) : 0;
        ash_beam *const beam = &beams->items[beams->count++];
        *beam = beam_of(at, traits->reach, traits->color,
                        traits->brightness * (1 - traits->flicker * dip * 0.7f));
        beam->direction[0] = (float)direction.x;
        beam->direction[1] = (float)direction.y;
        beam->cone = traits->cone;
        beam->traced = traits->cone > 0 || lamp->body || lamp->character;
    }
    return true;
}

static district *district_of(district *districts, const ash_beam *beam, ash_bounds near) {
    const int columns = bounds_columns(near) / DISTRICT + 1;
    return &districts[((int)beam->y - near.top) / DISTRICT * columns +
                      ((int)beam->x - near.left) / DISTRICT];
}

// A beam's `traced` says at first whether it has a claim even in a crowd. Those come first.
static bool pick_traced(ash_beam_list *beams, const ash_allocator *allocator, ash_bounds near) {
    if (!beams->count) return true;
    district *const districts =
        ash_allocate(allocator, (size_t)(bounds_columns(near) / DISTRICT + 1),
                     (size_t)(bounds_rows(near) / DISTRICT + 1) * sizeof *districts);
    if (!districts) return false;
    for (int pass = 0; pass < 2; pass++) {
        for (ash_beam *beam = beams->items; beam < beams->items + beams->count; beam++) {
            district *const own = district_of(districts, beam, near);
            own->lamps += !pass;
            if (pass ? beam->traced || own->lamps > CROWD : !beam->traced) continue;
            beam->traced = own->spent < DISTRICT_BUDGET;
            if (beam->traced) own->spent += max_int((int)(beam->reach * beam->reach), LEAST_COST);
        }
    }
    ash_release(allocator, districts);
    return true;
}

static bool add_flashes(ash_beam_list *beams, const ash_world *world, ash_bounds near) {
    const ash_point origin = {world->grid.origin.x, world->grid.origin.y};
    for (size_t i = 0; i < world->lights.flashes.count; i++) {
        const ash_flash *flash = &world->lights.flashes.items[i];
        const int64_t left = flash->start + flash->ticks - world->tick;
        const ash_point at = minus(flash->at, origin);
        if (left <= 0 || left > flash->ticks || flash->reach < 1 || !is_within(at, near)) continue;
        if (!ASH_RESERVE(&world->def.allocator, beams, 1)) return false;
        const float share = (float)left / (float)flash->ticks;
        beams->items[beams->count++] = beam_of(at, flash->reach, flash->color, 3 * share * share);
    }
    return true;
}

// The start of the district that holds a cell, in the grid's positions.
static int district_start(int cell, int origin) {
    return cell - ((cell + origin) & (DISTRICT - 1));
}

bool ash_list_beams(ash_beam_list *beams, const ash_world *world, ash_bounds area) {
    const ash_offset origin = world->grid.origin;
    ash_bounds near = bounds_grown(area, LAMP_MARGIN);
    near = (ash_bounds){district_start(near.left, origin.x), district_start(near.top, origin.y),
                        district_start(near.right, origin.x) + DISTRICT - 1,
                        district_start(near.bottom, origin.y) + DISTRICT - 1};
    const ash_bounds shining = bounds_shared(near, grid_bounds(&world->grid));
    beams->count = 0;
    return add_lamps(beams, world, shining) && pick_traced(beams, &world->def.allocator, near) &&
           add_flashes(beams, world, shining);
}
