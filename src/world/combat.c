// Carrying out combat's commands, their short forms, and looking at shots.
#include "world/combat.h"

#include "base/error.h"
#include "world/blast.h"
#include "world/heat.h"

static ash_combat *combat_of(ash_world *world) {
    world->combat.collapse = world_drops_cut_terrain(world);
    return &world->combat;
}

static void set_off_blasts(ash_world *world) {
    for (size_t i = 0; i < world->combat.blasts.count; i++) {
        const ash_shot_blast burst = world->combat.blasts.items[i];
        const size_t first = world->next_events.count;
        const uint64_t key = random_mix(world->env.key, burst.shot);
        world->env.out_of_memory |= !ash_world_explode(world, burst.blast, key);
        events_blame(&world->env, first, burst.shot);
    }
    world->combat.blasts.count = 0;
}

void ash_world_step_combat(ash_world *world) {
    world->combat.collapse = world->def.collapse;
    ash_combat_step(&world->combat);
    set_off_blasts(world);
}

ash_status ash_apply_damage(const ash_call *call) {
    ash_combat_damage(combat_of(call->world), call->command);
    return ASH_OK;
}

ash_status ash_apply_to_shot(const ash_call *call) {
    const ash_status status =
        ash_shots_apply(combat_of(call->world), call->command, call->made, call->error);
    set_off_blasts(call->world);
    return status;
}

int ash_shot_heat_flags(const ash_call *call) {
    const ash_shot_traits *traits = &call->command->shot.traits;
    return (traits->burning ? HEAT_FLAG_FIRE : 0) |
           (traits->blast_radius ? ash_flame_heat_flags(call) : 0);
}

ash_attack ash_default_attack(float damage) {
    ash_attack attack = DEFAULT_ATTACK;
    attack.damage = damage;
    return attack;
}

int64_t ash_damage_with(ash_world *world, ash_shape shape, ash_attack attack,
                        ash_character attacker, int64_t *counts) {
    if (!world) return -1;
    ash_command command = ash_default_command(ASH_COMMAND_DAMAGE, shape);
    command.attack = attack;
    command.character.target.handle = attacker;
    const size_t first = world->next_events.count;
    if (ash_world_apply(world, &command, NULL) || world->env.out_of_memory) return -1;
    if (counts) memset(counts, 0, (size_t)world->materials->count * sizeof *counts);
    int64_t total = 0;
    for (size_t i = first; i < world->next_events.count; i++) {
        const ash_event *event = &world->next_events.items[i];
        if (event->kind != ASH_EVENT_MINED) continue;
        total += (int64_t)event->amount;
        if (counts) counts[event->material] += (int64_t)event->amount;
    }
    return total;
}

int64_t ash_damage(ash_world *world, ash_shape shape, float damage, int64_t *counts) {
    return ash_damage_with(world, shape, ash_default_attack(damage), 0, counts);
}

ash_shot_def ash_default_shot_def(float x, float y, float vx, float vy) {
    return (ash_shot_def){x, y, vx, vy, 0, DEFAULT_ATTACK, DEFAULT_SHOT_TRAITS};
}

ash_shot ash_shot_create(ash_world *world, const ash_shot_def *def, ash_error *error) {
    if (!def) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "a shot needs a definition");
        return 0;
    }
    ash_command command = ash_default_command(ASH_COMMAND_SHOOT, (ash_shape){0});
    command.shot = (ash_shot_order){.x = def->x, .y = def->y, .traits = def->traits};
    command.vx = def->vx;
    command.vy = def->vy;
    command.attack = def->attack;
    command.character.target.handle = def->attacker;
    return ash_world_make(world, &command, error);
}

ash_status ash_shot_steer(ash_world *world, ash_shot shot, float vx, float vy) {
    ash_command command = ash_default_command(ASH_COMMAND_STEER_SHOT, (ash_shape){0});
    command.shot.handle = shot;
    command.vx = vx;
    command.vy = vy;
    return ash_world_apply(world, &command, NULL);
}

static ash_status remove_shot(ash_world *world, ash_shot shot, bool bursts) {
    ash_command command = ash_default_command(ASH_COMMAND_REMOVE_SHOT, (ash_shape){0});
    command.shot.handle = shot;
    command.shot.bursts = bursts;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_shot_burst(ash_world *world, ash_shot shot) {
    return remove_shot(world, shot, true);
}

ash_status ash_shot_destroy(ash_world *world, ash_shot shot) {
    return remove_shot(world, shot, false);
}

ash_shot_info ash_shot_get(const ash_world *world, ash_shot shot) {
    const ash_projectile *found = world ? ash_shots_find(&world->combat, shot) : NULL;
    if (!found) return (ash_shot_info){0};
    return (ash_shot_info){.handle = shot,
                           .x = (float)found->at.x,
                           .y = (float)found->at.y,
                           .vx = (float)found->velocity.x,
                           .vy = (float)found->velocity.y,
                           .attacker = found->attacker,
                           .attack = found->attack,
                           .traits = found->traits};
}

int ash_world_shots(const ash_world *world, ash_shot *shots, int capacity) {
    const int count = world ? (int)world->combat.shots.count : 0;
    for (int i = 0; shots && i < min_int(count, capacity); i++)
        shots[i] = world->combat.shots.items[i].handle;
    return count;
}
