// Carrying commands out, scheduling them, and adding them to a recording.
#include "base/error.h"
#include "world/anywhere.h"
#include "world/recording.h"

ash_command ash_default_command(ash_command_kind kind, ash_shape shape) {
    return (ash_command){.kind = kind,
                         .shape = shape,
                         .density = 1,
                         .light.traits = DEFAULT_LIGHT_TRAITS,
                         .power = 1,
                         .body.traits = DEFAULT_TRAITS,
                         .body.joint_traits = DEFAULT_JOINT_TRAITS,
                         .character.traits = DEFAULT_CHARACTER_TRAITS,
                         .attack = DEFAULT_ATTACK,
                         .shot.traits = DEFAULT_SHOT_TRAITS};
}

static float clamp_speed(float speed) {
    return (float)clamp_real(speed, -ASH_MAX_COORDINATE, ASH_MAX_COORDINATE);
}

// Any finite speed is taken, but a scene file can say no more than this.
static ash_command with_speeds_clamped(const ash_command *command) {
    ash_command limited = *command;
    limited.vx = clamp_speed(command->vx);
    limited.vy = clamp_speed(command->vy);
    limited.body.spin = clamp_speed(command->body.spin);
    return limited;
}

ash_status ash_world_execute(ash_world *world, const ash_command *command, uint64_t *made,
                             ash_error *error) {
    world->env.key = world_command_key(world);
    ash_world_close_view(world);
    const ash_status status = ash_apply_anywhere(&(ash_call){world, command, made, error});
    world->circuits.current = false;
    // This call reports its own failure. The flag is for a command that was carried out in part,
    // which the next step reports.
    if (status == ASH_ERROR_MEMORY) world->env.out_of_memory = false;
    if (!status) world->commands_this_tick++;
    return status;
}

// The recording's new link is made first, so that no command is carried out and then left out.
static ash_status check_and_execute(ash_world *world, const ash_command *command, uint64_t *made,
                                    ash_error *error) {
    *made = 0;
    ash_status status = ash_check_command(world, command, error);
    if (status) return status;
    const ash_timed_command now = {with_speeds_clamped(command), {.tick = world->tick}, true};
    if (!world->recording) return ash_world_execute(world, &now.command, made, error);

    ash_block *const timed = ash_timed_command_pack(world->heap, &now);
    ash_block *const link = timed ? ash_recording_link(world, timed) : NULL;
    status = link ? ash_world_execute(world, &now.command, made, error) : ash_fail_memory(error);
    if (!status) block_replace(&world->recording, link);
    ash_block_release(link);
    ash_block_release(timed);
    return status;
}

ash_status ash_world_apply(ash_world *world, const ash_command *command, ash_error *error) {
    uint64_t made;
    return check_and_execute(world, command, &made, error);
}

uint64_t ash_world_make(ash_world *world, const ash_command *command, ash_error *error) {
    uint64_t made;
    check_and_execute(world, command, &made, error);
    return made;
}

ash_status ash_world_schedule_timed(ash_world *world, ash_timed_command timed, ash_error *error) {
    const ash_status status = ash_check_command(world, &timed.command, error);
    if (status) return status;
    timed.command = with_speeds_clamped(&timed.command);
    ash_timing *const timing = &timed.timing;
    if (timing->tick < 0 || timing->every < 0 || timing->until < 0)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a command's timing cannot be negative");
    if (timing->tick < world->tick) timing->tick = world->tick;
    if (timing->tick > LAST_TICK || (timing->until && timing->tick >= timing->until)) return ASH_OK;
    if (timing->every > LAST_TICK) timing->every = 0;
    if (timing->until > LAST_TICK || !timing->every) timing->until = 0;

    ash_block *const kept = ash_timed_command_pack(world->heap, &timed);
    ash_block *const link = kept && world->recording ? ash_recording_link(world, kept) : NULL;
    const bool added = kept && (link || !world->recording) &&
                       ash_schedule_add(&world->schedule, kept, &world->def.allocator);
    if (added) block_replace(&world->recording, link);
    ash_block_release(link);
    ash_block_release(kept);
    return added ? ASH_OK : ash_fail_memory(error);
}

ash_status ash_world_schedule(ash_world *world, const ash_command *command, ash_timing timing,
                              ash_error *error) {
    if (!command) return ash_check_command(world, command, error);
    return ash_world_schedule_timed(world, (ash_timed_command){*command, timing, false}, error);
}
