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

_Static_assert(COMMAND_WORDS <= 64 && sizeof(ash_command) % sizeof(uint64_t) == 0,
               "a command is whole words, and one word has a bit for each");

typedef union command_words {
    ash_command command;
    uint64_t word[COMMAND_WORDS];
} command_words;

// Packs the words that have a bit in `chosen`.
static size_t pack_words(const ash_command *command, uint64_t chosen, uint64_t *packed) {
    const command_words given = {*command};
    size_t count = 0;
    packed[count++] = chosen;
    while (chosen) packed[count++] = given.word[take_lowest_bit(&chosen)];
    return count;
}

size_t ash_command_pack(const ash_command *command, uint64_t *packed) {
    const command_words usual = {ash_default_command(0, (ash_shape){0})}, given = {*command};
    uint64_t differing = 0;
    for (int i = 0; i < COMMAND_WORDS; i++)
        differing |= (uint64_t)(given.word[i] != usual.word[i]) << i;
    return pack_words(command, differing, packed);
}

size_t ash_command_unpack(const uint64_t *packed, ash_command *command) {
    command_words whole = {ash_default_command(0, (ash_shape){0})};
    size_t count = 1;
    for (uint64_t differing = packed[0]; differing;)
        whole.word[take_lowest_bit(&differing)] = packed[count++];
    *command = whole.command;
    return count;
}

ash_errand ash_errand_unpack(const ash_block *block) {
    const ash_kept_errand *kept = errand_in(block);
    ash_errand errand = {.timing = kept->timing, .early = kept->early};
    ash_command_unpack(kept->packed_command, &errand.command);
    return errand;
}

// Makes the errand point to copies of its cells and colors, from `room` on.
static void move_runs(ash_errand *errand, char *room) {
    EACH_MEMBER(member, &ash_errand_record) {
        const char *const items =
            member_has_items(member) ? member_list(member, errand).items : NULL;
        if (!items) continue;
        const size_t size = run_size(member, errand);
        memcpy(room, items, size);
        member_set_list(member, errand, (ash_list){.items = room});
        room += aligned(size);
    }
    if (!command_draws(&errand->command)) blank_stamp(&errand->command.shape);
}

// A bit for each word in which a member of the command is not at its default. Padding never counts.
static uint64_t words_in_use(const ash_errand *errand) {
    ash_errand usual = *errand;
    usual.command = ash_default_command(0, (ash_shape){0});
    uint64_t words = 0;
    EACH_MEMBER(member, &ash_errand_record) {
        const char *const place = member_place(member, errand);
        if (memcmp(place, member_place(member, &usual), member->size) == 0) continue;
        const size_t first = (size_t)(place - (const char *)&errand->command);
        for (size_t at = first; at < first + member->size; at++)
            words |= (uint64_t)1 << at / sizeof words;
    }
    return words;
}

ash_block *ash_errand_keep(ash_block_heap *heap, const ash_errand *errand) {
    ash_errand tidy = tidied(errand);
    size_t runs_size = 0;
    EACH_MEMBER(member, &ash_errand_record) runs_size += aligned(run_size(member, &tidy));

    const uint64_t in_use = words_in_use(&tidy);
    const size_t words = 1 + (size_t)__builtin_popcountll(in_use);
    const size_t head_size = sizeof(ash_kept_errand) + words * sizeof in_use;
    ash_block *const block = ash_block_make(heap, 0, head_size + runs_size);
    if (!block) return NULL;

    ash_kept_errand *const kept = block_bytes(block);
    kept->timing = tidy.timing;
    kept->early = tidy.early;
    if (runs_size) move_runs(&tidy, (char *)kept + head_size);
    // Moving the runs turns no pointer into NULL or back, so the same words are needed.
    pack_words(&tidy.command, in_use, kept->packed_command);
    return block;
}
