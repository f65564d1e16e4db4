#include "world/timed_command.h"

#include "bodies/geometry.h"
#include "world/state.h"

static ash_shape normalized_shape(ash_shape s) {
    if (s.kind == ASH_SHAPE_CIRCLE) return ash_circle(s.x, s.y, s.radius);
    if (s.kind == ASH_SHAPE_LINE) return ash_line(s.x, s.y, s.end_x, s.end_y, s.radius);
    return s.kind == ASH_SHAPE_STAMP && shape_stamp_size(&s)
               ? ash_stamp(s.x, s.y, s.width, s.height, s.cells)
               : ash_rect(s.x, s.y, s.width, s.height);
}

// A stamp that draws nothing is only a mask, so its materials are all set to air. The cells must be
// the command's own copy.
static void blank_stamp(const ash_shape *shape) {
    ash_material *const cells = (ash_material *)shape->cells;
    for (size_t i = 0; cells && i < shape_stamp_size(shape); i++)
        if (cells[i] != ASH_NO_MATERIAL) cells[i] = ASH_AIR;
}

static void copy_field(const ash_command_field *field, const ash_command *from, ash_command *to) {
    void *const place = field_place(field, to);
    memcpy(place, field_place(field, from), field->key.size);
    if (field->given_flag) *field_given_flag(field, to) = true;
    ash_body_ref *const ref = place;
    if (field->type == FIELD_REF && ref->handle) ref->name[0] = '\0';
    for (float *value = place; field->clamped && (char *)value < (char *)place + field->key.size;
         value++)
        *value = (float)clamp_real(*value, field->key.low, field->key.high);
}

static ash_timed_command normalized(const ash_timed_command *timed) {
    const ash_command *given = &timed->command;
    ash_timed_command normal = {ash_default_command(given->kind, (ash_shape){0}), timed->timing,
                                timed->early};
    ash_command *const command = &normal.command;
    EACH_FIELD(field, given->kind) {
        if ((field->given_flag || field->alone) && !ash_field_is_set(field, given)) continue;
        copy_field(field, given, command);
        if (field->alone) break;
    }
    if (command->shape.kind == ASH_SHAPE_STAMP) command->material = ASH_AIR;
    command->shape = normalized_shape(command->shape);
    if (!shape_stamp_size(&command->shape)) command->body.colors = NULL, command->stored = NULL;
    return normal;
}

static size_t array_size(const ash_member *member, const ash_timed_command *timed) {
    return member_has_items(member) ? member_list(member, timed).count * member->items->size : 0;
}

static size_t aligned(size_t size) {
    return size + -size % sizeof(uint64_t);
}

_Static_assert(sizeof(ash_command) % sizeof(uint64_t) == 0, "a command is whole words");

typedef union command_words {
    ash_command command;
    uint64_t word[COMMAND_WORDS];
} command_words;

// Packs the words that have a bit in `mask`.
static size_t pack_words(const ash_command *command, const uint64_t *mask, uint64_t *packed) {
    const command_words given = {*command};
    size_t count = MASK_WORDS;
    for (int m = 0; m < MASK_WORDS; m++)
        for (uint64_t bits = packed[m] = mask[m]; bits;)
            packed[count++] = given.word[64 * m + take_lowest_bit(&bits)];
    return count;
}

size_t ash_command_pack(const ash_command *command, uint64_t *packed) {
    const command_words usual = {ash_default_command(0, (ash_shape){0})}, given = {*command};
    uint64_t mask[MASK_WORDS] = {0};
    for (int i = 0; i < COMMAND_WORDS; i++)
        mask[i / 64] |= (uint64_t)(given.word[i] != usual.word[i]) << i % 64;
    return pack_words(command, mask, packed);
}

size_t ash_command_unpack(const uint64_t *packed, ash_command *command) {
    command_words whole = {ash_default_command(0, (ash_shape){0})};
    size_t count = MASK_WORDS;
    for (int m = 0; m < MASK_WORDS; m++)
        for (uint64_t bits = packed[m]; bits;)
            whole.word[64 * m + take_lowest_bit(&bits)] = packed[count++];
    *command = whole.command;
    return count;
}

ash_timed_command ash_timed_command_unpack(const ash_block *block) {
    const ash_packed_timed_command *kept = packed_in(block);
    ash_timed_command timed = {.timing = kept->timing, .early = kept->early};
    ash_command_unpack(kept->packed_command, &timed.command);
    return timed;
}

// Copies the command's cells and colors into `room`, and points the command at the copies.
static void move_arrays(ash_timed_command *timed, char *room) {
    EACH_MEMBER(member, &ash_timed_command_record) {
        const char *const items =
            member_has_items(member) ? member_list(member, timed).items : NULL;
        if (!items) continue;
        const size_t size = array_size(member, timed);
        memcpy(room, items, size);
        member_set_list(member, timed, (ash_list){.items = room});
        room += aligned(size);
    }
    if (!command_draws(&timed->command)) blank_stamp(&timed->command.shape);
}

// Sets a bit for each word in which a member of the command is not at its default, and returns how
// many words the packed form has. Padding never counts.
static size_t mark_words_in_use(const ash_timed_command *timed, uint64_t *mask) {
    ash_timed_command usual = *timed;
    usual.command = ash_default_command(0, (ash_shape){0});
    EACH_MEMBER(member, &ash_timed_command_record) {
        const char *const place = member_place(member, timed);
        if (memcmp(place, member_place(member, &usual), member->size) == 0) continue;
        const size_t first = (size_t)(place - (const char *)&timed->command);
        for (size_t i = first / sizeof *mask; i * sizeof *mask < first + member->size; i++)
            mask[i / 64] |= (uint64_t)1 << i % 64;
    }
    size_t words = MASK_WORDS;
    for (int m = 0; m < MASK_WORDS; m++) words += (size_t)__builtin_popcountll(mask[m]);
    return words;
}

ash_block *ash_timed_command_pack(ash_block_heap *heap, const ash_timed_command *timed) {
    ash_timed_command normal = normalized(timed);
    size_t arrays_size = 0;
    EACH_MEMBER(member, &ash_timed_command_record)
    arrays_size += aligned(array_size(member, &normal));

    uint64_t in_use[MASK_WORDS] = {0};
    const size_t words = mark_words_in_use(&normal, in_use);
    const size_t head_size = sizeof(ash_packed_timed_command) + words * sizeof *in_use;
    ash_block *const block = ash_block_make(heap, 0, head_size + arrays_size);
    if (!block) return NULL;

    ash_packed_timed_command *const kept = block_bytes(block);
    kept->timing = normal.timing;
    kept->early = normal.early;
    if (arrays_size) move_arrays(&normal, (char *)kept + head_size);
    // Moving the arrays turns no pointer into NULL or back, so the same words are needed.
    pack_words(&normal.command, in_use, kept->packed_command);
    return block;
}
