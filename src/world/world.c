#include "world/world.h"

#include "ashfall/saves.h"
#include "base/error.h"
#include "base/simd.h"
#include "bodies/flow.h"
#include "bodies/marks.h"
#include "pages/spill.h"
#include "world/anywhere.h"
#include "world/blast.h"
#include "world/combat.h"
#include "world/limit.h"
#include "world/live_area.h"
#include "world/paging.h"
#include "world/settings.h"

static ash_status check_def(const ash_world_def *def, ash_error *error) {
    if (!def) return ash_fail(error, ASH_ERROR_ARGUMENT, "a world needs a definition");
    if (def->width < 1 || def->height < 1 || def->width > ASH_MAX_WORLD_SIDE ||
        def->height > ASH_MAX_WORLD_SIDE)
        return ash_fail(error, ASH_ERROR_LIMIT, "a world's sides are from 1 to %d cells, not %dx%d",
                        ASH_MAX_WORLD_SIDE, def->width, def->height);
    if (!def->storage.store != !def->storage.fetch || !def->storage.store != !def->storage.discard)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a world's storage needs all three functions");
    if (def->endless && def->edges == ASH_EDGES_OPEN)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "an endless world has no edges to be open");
    return ash_check_settings(def, error);
}

static bool add_generator(ash_world *world, ash_error *error) {
    if (world->def.generator && !*world->def.generator) world->def.generator = NULL;
    if (!world->def.generator) return true;
    world->generator = ash_generator_from_text(world->def.generator, &world->def, error);
    if (!world->generator) return false;
    world->def.generator = ash_generator_text(world->generator);
    world->def_hash = random_mix(world->def_hash, ash_generator_hash(world->generator));
    world->ground = ash_generator_ground(world->generator);
    if (world->def.endless) world->lights.first_horizon = ash_generator_horizon(world->generator);
    grid_set_heat_flags(&world->grid, ash_generator_heat_flags(world->generator));
    return true;
}

static bool set_up(ash_world *world, ash_error *error) {
    ash_world_def *const def = &world->def;
    const ash_allocator *allocator = &def->allocator;
    if (ash_simd_resolve(&def->simd, error) ||
        ash_jobs_init(&world->jobs, def->threads, def->jobs, allocator, error))
        return false;
    def->threads = world->jobs.threads;

    world->materials = def->materials ? ash_materials_copy(def->materials, allocator)
                                      : ash_materials_create(allocator, NULL);
    def->materials = world->materials;
    world->rules = (ash_rules){.grid = &world->grid,
                               .materials = world->materials,
                               .jobs = &world->jobs,
                               .simd = def->simd,
                               .notes_edits = def->collapse};
    world->currents = (ash_currents){.rules = &world->rules,
                                     .flight = &world->flight,
                                     .allocator = allocator,
                                     .seed = def->seed,
                                     .enabled = def->currents};
    world->env = (ash_env){.grid = &world->grid,
                           .jobs = &world->jobs,
                           .simd = world->rules.simd,
                           .materials = world->materials,
                           .flight = &world->flight,
                           .currents = &world->currents,
                           .events = &world->next_events,
                           .allocator = allocator,
                           .endless = def->endless};
    world->bodies.env = &world->env;
    world->characters = (ash_characters){.env = &world->env, .bodies = &world->bodies};
    world->circuits = world_new_circuits(world);
    world->combat = (ash_combat){
        .env = &world->env, .bodies = &world->bodies, .characters = &world->characters};
    world->heap = world->bodies.heap = ash_block_heap_create(allocator);
    if (def->endless) world->paging = ash_paging_create(def);
    const ash_grid_kind kind = def->endless                   ? GRID_SLIDING
                               : def->edges == ASH_EDGES_OPEN ? GRID_OPEN
                                                              : GRID_CLOSED;
    if (!world->materials || !world->heap ||
        (def->endless && !(world->paging && ash_spill_start(world->heap, def))) ||
        !ash_grid_init(&world->grid, def->width, def->height, kind, world->materials->count,
                       allocator) ||
        !ash_rules_init(&world->rules, def->seed, allocator)) {
        ash_fail_memory(error);
        return false;
    }
    def->spill_folder = ash_spill_folder(world->heap);
    ash_currents_init(&world->currents);
    ash_refresh_running(world);
    world->lights.first_horizon = def->height;
    world->grid.chunks.sleepless = !def->sleep;
    world->def_hash = ash_world_def_hash(def);
    if (!add_generator(world, error)) return false;
    return !def->record || !ash_world_start_recording(world, error);
}

ash_world *ash_world_create_blank(const ash_world_def *def, ash_error *error) {
    if (check_def(def, error)) return NULL;
    ash_world *world = ash_allocate(&def->allocator, 1, sizeof *world);
    if (!world) {
        ash_fail_memory(error);
        return NULL;
    }
    world->def = *def;
    if (set_up(world, error)) return world;
    ash_world_destroy(world);
    return NULL;
}

ash_world *ash_world_create(const ash_world_def *def, ash_error *error) {
    ash_world *const world = ash_world_create_blank(def, error);
    if (!world || !ash_endless_begin(world, error)) return world;
    ash_world_destroy(world);
    return NULL;
}

void ash_world_destroy(ash_world *world) {
    if (!world) return;
    const ash_allocator allocator = world->def.allocator;
    ash_world_close_view(world);
    ash_paging_destroy(world->paging, &allocator);
    ash_block_release(world->pages);
    ash_release(&allocator, world->waiting_flight.items);
    ash_release(&allocator, world->under_wall.items);
    ash_release(&allocator, world->painter);
    ash_release(&allocator, world->light_planes);
    ash_release(&allocator, world->tracker);
    if (world->circuits.env) ash_circuits_clear(&world->circuits);
    ash_release(&allocator, world->discharges.sparks.items);
    ash_release(&allocator, world->discharges.arcs.items);
    ash_combat_free(&world->combat);
    ash_lights_free(&world->lights, &allocator);
    ash_characters_free(&world->characters);
    ash_bodies_free(&world->bodies);
    ash_release(&allocator, world->events.items);
    ash_release(&allocator, world->next_events.items);
    ash_schedule_free(&world->schedule, &allocator);
    ash_block_release(world->last_snapshot);
    ash_block_release(world->kept_cells);
    ash_block_release(world->recording);
    ash_spill_stop(world->heap);
    ash_block_heap_release(world->heap);
    ash_release(&allocator, world->flight.items);
    ash_currents_free(&world->currents);
    ash_patterns_free(&world->patterns, &allocator);
    ash_rules_free(&world->rules, &allocator);
    ash_grid_free(&world->grid, &allocator);
    ash_generator_destroy(world->generator);
    ash_materials_destroy(world->materials);
    ash_jobs_free(&world->jobs);
    ash_release(&allocator, world);
}

static ash_status run_due_commands(ash_world *world, bool early) {
    ash_schedule *const schedule = &world->schedule;
    while ((schedule->running = ash_schedule_due(schedule, world->tick, early))) {
        const ash_timed_command due = ash_timed_command_unpack(schedule->running);
        uint64_t made;
        const ash_status status = ash_world_execute(world, &due.command, &made, NULL);
        schedule->running = NULL;
        // A command that is refused is skipped, but one that could not read a page is tried again.
        if (status && status != ASH_ERROR_ARGUMENT && status != ASH_ERROR_LIMIT) return status;
        ash_schedule_advance(schedule);
    }
    return ASH_OK;
}

static void publish_events(ash_world *world) {
    const ash_event_list old = world->events;
    world->events = world->next_events;
    world->next_events = (ash_event_list){old.items, 0, old.capacity};
}

static bool step_cells(ash_world *world) {
    if (!ash_raise_limit_wall(world)) return false;
    world->env.out_of_memory |= !ash_currents_step(&world->currents, world->tick);
    world->env.out_of_memory |=
        !ash_patterns_step(&world->patterns, &world->rules, &world->characters, world->tick,
                           world_tick_key(world), &world->def.allocator);
    const bool whole = ash_rules_step(&world->rules, world->tick, world_tick_key(world),
                                      &world->flight, &world->def.allocator);
    ash_lower_limit_wall(world);
    return whole;
}

ash_status ash_world_step(ash_world *world) {
    if (!world) return ASH_ERROR_ARGUMENT;
    const ash_status status = run_due_commands(world, false);
    if (status) return status;
    world->env.key = random_mix(world_tick_key(world), UINT32_MAX);
    world->grid.happenings.step++;
    world->grid.happenings.origin_x = world->grid.origin.x;
    world->grid.happenings.origin_y = world->grid.origin.y;
    ash_world_close_view(world);
    const size_t first_event = world->next_events.count;
    ash_characters_push_bodies(&world->characters);
    ash_bodies_move(&world->bodies);
    ash_bodies_stir(&world->bodies);
    ash_characters_move(&world->characters);
    ash_circuits_step(&world->circuits, world->tick);
    ash_world_step_combat(world);
    const bool whole = step_cells(world);
    ash_bodies_take_marks(&world->bodies);
    ash_bodies_finish_tick(&world->bodies, &world->rules);
    world->env.out_of_memory |= !ash_world_detonate(world);
    ash_place_events(world, first_event);
    publish_events(world);
    world->tick++;
    world->commands_this_tick = 0;
    const bool out_of_memory = world->env.out_of_memory;
    world->env.out_of_memory = false;
    return whole && !out_of_memory ? run_due_commands(world, true) : ASH_ERROR_MEMORY;
}

ash_status ash_world_spill(ash_world *world, ash_error *error) {
    if (!world) return ash_fail(error, ASH_ERROR_ARGUMENT, "the world is missing");
    return ash_spill_now(world->heap, error);
}

int64_t ash_world_tick(const ash_world *world) {
    return world ? world->tick : 0;
}

ash_world_def ash_world_get_def(const ash_world *world) {
    return world ? world->def : (ash_world_def){0};
}

ash_material ash_material_named(const ash_world *world, const char *name) {
    return world ? ash_materials_find(world->materials, name) : ASH_NO_MATERIAL;
}
