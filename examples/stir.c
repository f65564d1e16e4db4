// Currents: a paddle stirs a pool, and the eddies that it leaves are printed as arrows.
#include <ashfall/ashfall.h>

#include <math.h>
#include <stdio.h>

enum { WIDTH = 256, HEIGHT = 128, SURFACE = 32 };
enum { SPACING = 8, COLUMNS = WIDTH / SPACING, ROWS = (HEIGHT - SURFACE) / SPACING };

static char arrow(ash_flow flow) {
    if (fabsf(flow.vx) + fabsf(flow.vy) < 0.2f) return '.';
    if (fabsf(flow.vx) > fabsf(flow.vy)) return flow.vx > 0 ? '>' : '<';
    return flow.vy > 0 ? 'v' : '^';
}

int main(void) {
    ash_world_def def = ash_default_world_def();
    def.width = WIDTH;
    def.height = HEIGHT;
    ash_error error;
    ash_world *world = ash_world_create(&def, &error);
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    ash_draw(world, ash_rect(0, SURFACE, WIDTH, HEIGHT), ash_material_named(world, "water"));

    // A stir sets the velocity once, so a paddle gives one on every tick.
    for (int tick = 0; tick < 30; tick++) {
        ash_stir(world, ash_circle(96, 80, 10), 2, 0);
        ash_world_step(world);
    }

    const ash_flow ahead = ash_world_flow(world, 116, 80);
    printf("Ahead of the paddle, the water moves at (%.2f, %.2f) cells a tick.\n", ahead.vx,
           ahead.vy);

    ash_flow flows[ROWS * COLUMNS];
    const ash_region pool = {0, SURFACE, WIDTH, HEIGHT - SURFACE};
    const ash_status status = ash_world_read_flow(world, pool, SPACING, flows);
    ash_world_destroy(world);
    if (status != ASH_OK) return 1;
    for (int i = 0; i < ROWS * COLUMNS; i++)
        printf("%c%c", arrow(flows[i]), (i + 1) % COLUMNS ? ' ' : '\n');
    return 0;
}
