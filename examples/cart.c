// A cart with a motor: it drives to the right, and backs up whenever it has gone far enough.
#include <ashfall/ashfall.h>

#include <stdio.h>

int main(void) {
    const ash_world_def def = ash_default_world_def();
    ash_world *world = ash_world_create(&def, NULL);
    if (!world) return 1;
    ash_draw(world, ash_rect(0, 160, def.width, 20), ash_material_named(world, "stone"));

    const ash_body_def frame =
        ash_default_body_def(ash_rect(20, 147, 31, 7), ash_material_named(world, "wood"));
    const ash_body cart = ash_body_create(world, &frame, NULL);

    // A circle rolls. Its axle goes through the middle of its center cell.
    ash_joint axles[2];
    for (int i = 0; i < 2; i++) {
        const int x = 25 + 20 * i;
        const ash_body_def disc =
            ash_default_body_def(ash_circle(x, 154, 5), ash_material_named(world, "rubber"));
        const ash_body wheel = ash_body_create(world, &disc, NULL);
        const ash_joint_def axle =
            ash_default_joint_def(ASH_JOINT_HINGE, wheel, cart, (float)x + 0.5f, 154.5f);
        axles[i] = ash_joint_create(world, &axle, NULL);
    }

    ash_joint_traits engine = {.has_motor = true, .motor = 0.2f}; // Radians a tick, clockwise.
    for (int second = 1; second <= 8; second++) {
        for (int i = 0; i < 2; i++) ash_joint_tune(world, axles[i], engine);
        for (int tick = 0; tick < ASH_TICKS_PER_SECOND; tick++) ash_world_step(world);

        const float x = ash_body_get(world, cart).x;
        printf("After %d s the cart is at x = %.0f\n", second, x);
        if (x > 200) engine.motor = -0.2f;
        if (x < 120) engine.motor = 0.2f;
    }
    ash_world_destroy(world);
    return 0;
}
