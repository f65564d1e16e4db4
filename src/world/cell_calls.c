// The short forms of the commands that act on cells.
#include "ashfall/currents.h"
#include "ashfall/electricity.h"
#include "ashfall/heat.h"
#include "ashfall/marks.h"
#include "world/world.h"

ash_status ash_draw(ash_world *world, ash_shape shape, ash_material material) {
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, shape);
    command.material = material;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_draw_picture(ash_world *world, ash_shape shape, ash_material material,
                            const ash_color *colors) {
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, shape);
    command.material = material;
    command.body.colors = colors;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_tint(ash_world *world, ash_shape shape, ash_color color) {
    ash_command command = ash_default_command(ASH_COMMAND_TINT, shape);
    command.tint = color;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_ignite(ash_world *world, ash_shape shape) {
    const ash_command command = ash_default_command(ASH_COMMAND_IGNITE, shape);
    return ash_world_apply(world, &command, NULL);
}

static ash_status apply_with_velocity(ash_world *world, ash_command_kind kind, ash_shape shape,
                                      float vx, float vy) {
    ash_command command = ash_default_command(kind, shape);
    command.vx = vx;
    command.vy = vy;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_throw(ash_world *world, ash_shape shape, float vx, float vy) {
    return apply_with_velocity(world, ASH_COMMAND_THROW, shape, vx, vy);
}

ash_status ash_blow(ash_world *world, ash_shape shape, float vx, float vy) {
    return apply_with_velocity(world, ASH_COMMAND_BLOW, shape, vx, vy);
}

ash_status ash_stir(ash_world *world, ash_shape shape, float vx, float vy) {
    return apply_with_velocity(world, ASH_COMMAND_STIR, shape, vx, vy);
}

ash_status ash_set_wind(ash_world *world, float wind) {
    return apply_with_velocity(world, ASH_COMMAND_WIND, (ash_shape){0}, wind, 0);
}

float ash_world_wind(const ash_world *world) {
    return world ? (float)world->currents.wind / (float)STRONGEST_WIND : 0;
}

static ash_status apply_temperature(ash_world *world, ash_command_kind kind, ash_shape shape,
                                    float temperature) {
    ash_command command = ash_default_command(kind, shape);
    command.temperature = temperature;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_set_temperature(ash_world *world, ash_shape shape, float celsius) {
    return apply_temperature(world, ASH_COMMAND_SET_TEMPERATURE, shape, celsius);
}

ash_status ash_heat(ash_world *world, ash_shape shape, float degrees) {
    return apply_temperature(world, ASH_COMMAND_HEAT, shape, degrees);
}

ash_status ash_blast(ash_world *world, int x, int y, int radius) {
    const ash_command command = ash_default_command(ASH_COMMAND_BLAST, ash_circle(x, y, radius));
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_flip(ash_world *world, ash_shape shape) {
    const ash_command command = ash_default_command(ASH_COMMAND_FLIP, shape);
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_set_switch(ash_world *world, ash_shape shape, bool closed) {
    ash_command command = ash_default_command(ASH_COMMAND_SET_SWITCH, shape);
    command.closed = closed;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_lightning(ash_world *world, ash_shape shape) {
    const ash_command command = ash_default_command(ASH_COMMAND_LIGHTNING, shape);
    return ash_world_apply(world, &command, NULL);
}
