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
    FIRST_BEAMS = 1 << 14, // The list starts with room for up to this many.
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

static void set_beam(ash_beam *beam, ash_point at, float reach, ash_color color, float brightness) {
    const float gain = brightness / 255;
    beam->x = (float)at.x;
    beam->y = (float)at.y;
    beam->reach = reach;
    beam->color[0] = color.r * gain;
    beam->color[1] = color.g * gain;
    beam->color[2] = color.b * gain;
}

// The margin keeps a place within the area when it is rounded to a float.
static bool is_within(ash_point at, ash_bounds area) {
    return at.x >= area.left && at.x < area.right + 0.99 && at.y >= area.top &&
           at.y < area.bottom + 0.99;
}

// The districts that meet an area, in rows.
typedef struct districts {
    ash_bounds area;
    int columns;
    district *items;
} districts;

static district *district_of(const districts *all, const ash_beam *beam) {
    const unsigned x = (unsigned)((int)beam->x - all->area.left),
                   y = (unsigned)((int)beam->y - all->area.top);
    return &all->items[y / DISTRICT * (unsigned)all->columns + x / DISTRICT];
}

static void try_to_trace(ash_beam *beam, district *own) {
    beam->traced = own->spent < DISTRICT_BUDGET;
    if (beam->traced) own->spent += max_int((int)(beam->reach * beam->reach), LEAST_COST);
}

// Such a lamp is traced first, and even in a crowd.
static bool has_claim(const ash_lamp *lamp) {
    return lamp->traits.cone > 0 || lamp->body || lamp->character;
}

// Most lamps stand still and shine all round, and there may be many thousands.
static bool locate(const ash_lamp *lamp, const ash_world *world, ash_point *at,
                   ash_point *direction) {
    if (!has_claim(lamp)) {
        *at = minus(lamp->at, (ash_point){world->grid.origin.x, world->grid.origin.y});
        return true;
    }
    ash_point found[2] = {{0}}; // So that the caller's can stay in registers.
    const bool is_there = ash_lamp_locate(lamp, &world->characters, &found[0], &found[1]);
    *at = found[0];
    *direction = found[1];
    return is_there;
}

static bool add_lamps(ash_beam_list *beams, const ash_world *world, const districts *all) {
    const ash_lights *lights = &world->lights;
    const ash_bounds shining = bounds_shared(all->area, grid_bounds(&world->grid));
    for (size_t i = 0; i < lights->lamps.count; i++) {
        const ash_lamp *lamp = &lights->lamps.items[i];
        const ash_light_traits *traits = &lamp->traits;
        ash_point at, direction = {1, 0};
        if (traits->reach < 1 || traits->brightness <= 0 || !locate(lamp, world, &at, &direction) ||
            !is_within(at, shining))
            continue;
        const size_t more =
            beams->count ? 1 : (size_t)min_int((int)(lights->lamps.count - i), FIRST_BEAMS);
        if (!ASH_RESERVE(&world->def.allocator, beams, more)) return false;
        const float dip = traits->flicker > 0 ? flicker_at(lamp->handle, world->tick) : 0;
        ash_beam *const beam = &beams->items[beams->count++];
        set_beam(beam, at, traits->reach, traits->color,
                 traits->brightness * (1 - traits->flicker * dip * 0.7f));
        beam->direction[0] = (float)direction.x;
        beam->direction[1] = (float)direction.y;
        beam->cone = traits->cone;
        beam->traced = false;
        district *const own = district_of(all, beam);
        own->lamps++;
        if (has_claim(lamp)) try_to_trace(beam, own);
    }
    for (size_t i = 0; i < beams->count; i++) {
        district *const own = district_of(all, &beams->items[i]);
        if (own->lamps <= CROWD && !beams->items[i].traced) try_to_trace(&beams->items[i], own);
    }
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
        ash_beam *const beam = &beams->items[beams->count++];
        *beam = (ash_beam){.traced = true};
        set_beam(beam, at, flash->reach, flash->color, 3 * share * share);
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
    districts all = {near, bounds_columns(near) / DISTRICT, NULL};
    bool listed = true;
    if (world->lights.lamps.count) {
        all.items = ash_allocate(&world->def.allocator, (size_t)all.columns,
                                 (size_t)(bounds_rows(near) / DISTRICT) * sizeof *all.items);
        listed = all.items && add_lamps(beams, world, &all);
        ash_release(&world->def.allocator, all.items);
    }
    return listed && add_flashes(beams, world, bounds_shared(near, grid_bounds(&world->grid)));
}
