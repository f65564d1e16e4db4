// A dead character's ragdoll: a trunk, with a head, two arms and two legs on hinges.
#include "bodies/body.h"
#include "characters/actor.h"

#include <string.h>

// The parts are laid out in a box of the default size, and stretched to the character's.
enum { LAYOUT_WIDTH = 6, LAYOUT_HEIGHT = 12 };

// The parts overlap once they move, so their masks leave out their own category.
#define RAGDOLL_CATEGORY 0x80000000u

static const double TOPPLE = 0.6; // Radians a tick, for a character one cell tall.

static const double LEG_KICK =
    4; // The legs slip away this much faster, or it would fold over them.

typedef struct part {
    ash_bounds cells;
    ash_point hinge;
    float swing;     // How far it turns either way, in radians.
    ash_color color; // With alpha 0, it is that of the character's coat.
} part;

static const part PARTS[] = {
    {{1, 4, 4, 7}, {0, 0}, 0, {0}},
    {{1, 0, 4, 3}, {3, 4}, 0.7f, {255, 208, 166, 255}},
    {{0, 4, 0, 7}, {0.9, 4.5}, 2.6f, {0}},
    {{5, 4, 5, 7}, {5.1, 4.5}, 2.6f, {0}},
    {{1, 8, 2, 11}, {2, 8}, 1.5f, {56, 82, 148, 255}},
    {{3, 8, 4, 11}, {4, 8}, 1.5f, {84, 124, 200, 255}},
};

// In a small character the parts overlap, since each has at least one cell.
static ash_shape shape_of(const part *limb, ash_bounds box) {
    const int width = bounds_columns(box), height = bounds_rows(box);
    const int left = limb->cells.left * width / LAYOUT_WIDTH;
    const int top = limb->cells.top * height / LAYOUT_HEIGHT;
    return ash_rect(box.left + left, box.top + top,
                    max_int((limb->cells.right + 1) * width / LAYOUT_WIDTH - left, 1),
                    max_int((limb->cells.bottom + 1) * height / LAYOUT_HEIGHT - top, 1));
}

// Returns 0 if the part has no cell in the world. `colors` has room for the character's box.
static ash_body make_part(ash_characters *characters, const ash_actor *actor, const part *limb,
                          ash_color *colors, ash_rng *rng) {
    const ash_character_traits *traits = &actor->traits;
    const ash_point velocity = no_longer_than(actor->velocity, ASH_MAX_SPEED);
    ash_command command = {.kind = ASH_COMMAND_MAKE_BODY,
                           .shape = shape_of(limb, actor_box(actor)),
                           .density = 1,
                           .material = traits->ragdoll,
                           .burning = actor->timers[TIMER_BURNING] > 0,
                           .vx = (float)velocity.x,
                           .vy = (float)velocity.y};
    memcpy(command.body.target.name, actor->name, sizeof actor->name);
    command.body.traits = (ash_body_traits){
        .category = RAGDOLL_CATEGORY, .mask = ~RAGDOLL_CATEGORY, .user = traits->user};
    // It starts to topple backwards, since one that stood quite still would stay standing.
    const double height = traits->height,
                 topple = (actor->faces_left ? TOPPLE : -TOPPLE) / sqrt(height);
    const double above_middle =
        actor_middle(actor).y - (command.shape.y + command.shape.height / 2.0);
    command.vx += (float)(topple * above_middle * (above_middle < 0 ? LEG_KICK : 1));
    command.body.spin = (float)(topple * (0.5 + (double)rng_next(rng) / ASH_CERTAIN));
    for (int i = 0; i < actor_area(actor); i++)
        colors[i] = limb->color.a ? limb->color : traits->color;
    if (traits->color.a) command.body.colors = colors;
    ash_body made = 0;
    ash_body_make(characters->bodies, &command, &made, NULL);
    return made;
}

static void pin(ash_bodies *bodies, const ash_actor *actor, const part *limb, ash_body body) {
    const ash_bounds box = actor_box(actor);
    const ash_command command = {
        .kind = ASH_COMMAND_HINGE,
        .body = {
            .target.handle = body,
            .other.handle = actor->trunk,
            .x = (float)(box.left + limb->hinge.x * bounds_columns(box) / LAYOUT_WIDTH),
            .y = (float)(box.top + limb->hinge.y * bounds_rows(box) / LAYOUT_HEIGHT),
            .joint_traits = {.has_limits = true, .lower = -limb->swing, .upper = limb->swing}}};
    ash_bodies_apply(bodies, &command, &(uint64_t){0}, NULL);
}

void ash_actor_make_ragdoll(ash_characters *characters, ash_actor *actor) {
    ash_env *const env = characters->env;
    // A recast may have melted the material.
    const ash_material_props *props = &env->materials->properties[actor->traits.ragdoll];
    if (props->rank < RANK_SOLID) return;
    ash_color *const colors =
        ash_allocate(env->allocator, (size_t)actor_area(actor), sizeof *colors);
    env->out_of_memory |= !colors;
    grid_set_heat_flags(env->grid, env->grid->heat_flags | props->heat.flags);
    ash_rng rng = {random_mix(env->key, actor_handle(characters, actor))};
    if (colors) actor->trunk = make_part(characters, actor, PARTS, colors, &rng);
    const bool has_limbs =
        actor->traits.width >= LAYOUT_WIDTH / 2 && actor->traits.height >= LAYOUT_HEIGHT / 2;
    for (int i = 1; has_limbs && actor->trunk && i < ASH_COUNT_OF(PARTS); i++) {
        const ash_body body = make_part(characters, actor, &PARTS[i], colors, &rng);
        if (body) pin(characters->bodies, actor, &PARTS[i], body);
    }
    ash_release(env->allocator, colors);
    if (!actor->trunk) return;
    actor->velocity = (ash_point){0, 0};
    actor->ground = 0;
    actor->timers[TIMER_BURNING] = 0;
    const size_t count = env->events->count;
    ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_RAGDOLL, ASH_CAUSE_NONE, 0);
    if (env->events->count > count) env->events->items[count].other = actor->trunk;
}
