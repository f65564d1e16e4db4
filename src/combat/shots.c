// The list of shots: firing, steering and ending them.
#include "base/error.h"
#include "bodies/body.h"
#include "combat/attack.h"

#include <string.h>

// What a shot spills flies off at up to this speed, in 256ths of a cell a tick.
enum { SPILL_SPEED = 2 * FLY_CELL };

void ash_combat_free(ash_combat *combat) {
    if (!combat->env) return;
    ash_release(combat->env->allocator, combat->shots.items);
    ash_release(combat->env->allocator, combat->blasts.items);
    ash_release(combat->env->allocator, combat->body_losses.items);
}

ash_projectile *ash_shots_find(const ash_combat *combat, ash_shot handle) {
    return FIND_BY_HANDLE(combat->shots, handle);
}

bool ash_shots_are_valid(const ash_combat *combat) {
    ash_shot last = FIRST_SHOT;
    const int materials = combat->env->materials->count;
    for (size_t i = 0; i < combat->shots.count; i++) {
        const ash_projectile *shot = &combat->shots.items[i];
        if (shot->handle <= last || shot->traits.material >= materials ||
            shot->traits.trail >= materials)
            return false;
        last = shot->handle;
    }
    return last <= FIRST_SHOT + combat->shots_fired;
}

ash_grid_cell ash_shot_matter(const ash_combat *combat, const ash_projectile *shot,
                              ash_material material, ash_rng *rng) {
    ash_grid *const grid = combat->env->grid;
    // A recast may have changed the material since the shot was fired.
    grid_set_heat_flags(grid,
                        grid->heat_flags | combat->env->materials->properties[material].heat.flags);
    ash_grid_cell cell = cell_make(combat->env->materials, material, rng);
    if (shot->traits.burning && cell.plane[PLANE_TAG] & TAG_FUEL)
        cell.plane[PLANE_TAG] |= TAG_BURNING;
    return cell_rank(cell) >= RANK_BODY ? ash_rubble_of(combat->bodies, cell) : cell;
}

static void spill(ash_combat *combat, const ash_projectile *shot, int x, int y) {
    ash_flight *const flight = combat->env->flight;
    if (shot->traits.material == ASH_AIR || !RESERVE(combat, flight, shot->traits.cells)) return;
    ash_rng rng = {random_mix(combat->env->key, shot->handle)};
    for (int i = 0; i < shot->traits.cells; i++) {
        const ash_grid_cell cell = ash_shot_matter(combat, shot, shot->traits.material, &rng);
        const ash_point way = turn_of(rng_next(&rng) * (2 * PI / ASH_CERTAIN));
        const ash_point velocity = times(way, SPILL_SPEED - rng_below(&rng, SPILL_SPEED * 3 / 4));
        flight->items[flight->count++] = flyer_make(cell, x, y, (int)velocity.x, (int)velocity.y);
    }
}

void ash_shot_end(ash_combat *combat, const ash_projectile *shot, ash_point at, ash_cause cause,
                  bool bursts) {
    const ash_shot_traits *traits = &shot->traits;
    PUSH(combat, combat->env->events,
         (ash_event){.kind = ASH_EVENT_SHOT_ENDED,
                     .cause = cause,
                     .subject = shot->handle,
                     .user = traits->user,
                     .x = (float)at.x,
                     .y = (float)at.y});
    if (!bursts || !point_is_in(combat->env->grid, at)) return;
    const int x = floor_int(at.x), y = floor_int(at.y);
    spill(combat, shot, x, y);
    if (traits->blast_radius && traits->blast_power > 0)
        PUSH(combat, &combat->blasts,
             (ash_shot_blast){shot->handle,
                              {x, y, (float)traits->blast_radius, traits->blast_power}});
}

static ash_point velocity_of(const ash_command *command) {
    return no_longer_than((ash_point){command->vx, command->vy}, ASH_MAX_SPEED);
}

static ash_status fire(ash_combat *combat, const ash_command *command, uint64_t *made,
                       ash_error *error) {
    if (combat->shots.count == ASH_MAX_SHOTS)
        return ash_fail(error, ASH_ERROR_LIMIT, "a world holds at most %d shots", ASH_MAX_SHOTS);
    if (!ASH_RESERVE(combat->env->allocator, &combat->shots, 1)) return ash_fail_memory(error);
    const ash_actor *attacker =
        ash_characters_referred_to(combat->characters, &command->character.target);
    ash_projectile *const shot = &combat->shots.items[combat->shots.count++];
    *made = FIRST_SHOT + ++combat->shots_fired;
    *shot = (ash_projectile){.handle = *made,
                             .velocity = velocity_of(command),
                             .attack = command->attack,
                             .traits = command->shot.traits,
                             .attacker = attacker ? actor_handle(combat->characters, attacker) : 0};
    shot_place(shot, combat->env->grid, (ash_point){command->shot.x, command->shot.y});
    return ASH_OK;
}

ash_status ash_shots_apply(ash_combat *combat, const ash_command *command, uint64_t *made,
                           ash_error *error) {
    if (command->kind == ASH_COMMAND_SHOOT) return fire(combat, command, made, error);
    ash_projectile *const shot = ash_shots_find(combat, command->shot.handle);
    if (!shot)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no shot %llu",
                        (unsigned long long)command->shot.handle);
    if (command->kind == ASH_COMMAND_STEER_SHOT) {
        shot->velocity = velocity_of(command);
        return ASH_OK;
    }
    ash_shot_end(combat, shot, shot_in_grid(shot, combat->env->grid), ASH_CAUSE_COMMAND,
                 command->shot.bursts);
    const size_t later = --combat->shots.count - (size_t)(shot - combat->shots.items);
    memmove(shot, shot + 1, later * sizeof *shot);
    return ASH_OK;
}
