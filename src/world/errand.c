#include "world/errand.h"

#include "bodies/geometry.h"
#include "world/state.h"

static ash_shape tidied_shape(ash_shape s) {
    if (s.kind == ASH_SHAPE_CIRCLE) return ash_circle(s.x, s.y, s.radius);
    if (s.kind == ASH_SHAPE_LINE) return ash_line(s.x, s.y, s.end_x, s.end_y, s.radius);
    return s.kind == ASH_SHAPE_STAMP && shape_stamp_size(&s)
               ? ash_stamp(s.x, s.y, s.width, s.height, s.cells)
               : ash_rect(s.x, s.y, s.width, s.height);
}

static void tidy_ref(ash_body_ref *ref, bool names_a_new_one) {
    if (names_a_new_one) ref->handle = 0;
    if (ref->handle) ref->name[0] = '\0';
}

static float within_one(float value) {
    return (float)clamp_real(value, -1, 1);
}

// Of a stamp that is only a shape, and whose cells are the errand's own copy.
static void blank_stamp(const ash_shape *shape) {
    ash_material *const cells = (ash_material *)shape->cells;
    for (size_t i = 0; cells && i < shape_stamp_size(shape); i++)
        if (cells[i] != ASH_NO_MATERIAL) cells[i] = ASH_AIR;
}

// What one member leaves unread in another.
static void tidy_details(ash_command *command) {
    ash_body_order *const order = &command->body;
    ash_character_input *const input = &command->character.input;
    if (command->shape.kind == ASH_SHAPE_STAMP) command->material = ASH_AIR;
    command->shape = tidied_shape(command->shape);
    if (!shape_stamp_size(&command->shape)) order->colors = NULL;
    if (!shape_stamp_size(&command->shape)) command->stored = NULL;
    if (command_draws(command) && !command->has_temperature) command->temperature = 0;
    if (command->kind == ASH_COMMAND_WIND) command->vx = within_one(command->vx);
    if (command->kind == ASH_COMMAND_PUSH_BODY && !order->at_point) order->x = order->y = 0;
    if (order->joint) order->target = (ash_body_ref){0};
    tidy_ref(&order->target, command->kind == ASH_COMMAND_MAKE_BODY);
    tidy_ref(&order->other, false);
    tidy_ref(&command->character.target, command->kind == ASH_COMMAND_MAKE_CHARACTER);
    input->move = within_one(input->move);
    input->dive = within_one(input->dive);
}

static ash_errand tidied(const ash_errand *errand) {
    const ash_command_kind kind = errand->command.kind;
    ash_errand tidy = {.command = ash_default_command(kind, (ash_shape){0})};
    EACH_MEMBER(member, &ash_errand_record) {
        if (!member->read_by || member->read_by >> kind & 1)
            memcpy(member_place(member, &tidy), member_place(member, errand), member->size);
    }
    tidy_details(&tidy.command);
    return tidy;
}

static size_t run_size(const ash_member *member, const ash_errand *errand) {
    return member_has_items(member) ? member_list(member, errand).count * member->items->size : 0;
}

static size_t aligned(size_t size) {
    return size + -size % sizeof(uint64_t);
}

ash_block *ash_errand_keep(ash_ledger *ledger, const ash_errand *errand) {
    ash_errand tidy = tidied(errand);
    size_t size = sizeof tidy;
    EACH_MEMBER(member, &ash_errand_record) size += aligned(run_size(member, &tidy));
    ash_block *const block = ash_block_make(ledger, 0, size);
    if (!block) return NULL;

    char *next = (char *)block_bytes(block) + sizeof tidy;
    EACH_MEMBER(member, &ash_errand_record) {
        if (!member_has_items(member)) continue;
        const char *const items = member_list(member, &tidy).items;
        if (!items) continue;
        memcpy(next, items, run_size(member, &tidy));
        member_set_list(member, &tidy, (ash_list){.items = next});
        next += aligned(run_size(member, &tidy));
    }
    if (!command_draws(&tidy.command)) blank_stamp(&tidy.command.shape);
    memcpy(block_bytes(block), &tidy, sizeof tidy);
    return block;
}
