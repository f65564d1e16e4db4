// The structs of world/state.c in a save.
#include "base/text.h"
#include "pages/cell_runs.h"
#include "save/save.h"

// The types of columns, as the file numbers them.
enum { AS_UNSIGNED, AS_SIGNED, AS_FLOAT, AS_DOUBLE, AS_TEXT, AS_CELL, AS_LIST, AS_COUNT };

enum { LONGEST_TEXT = 255, DEEPEST_LIST = 8 };

static int type_of(const ash_member *member) {
    if (member->words) return AS_TEXT;
    switch (member->type) {
    case MEMBER_UNSIGNED: return AS_UNSIGNED;
    case MEMBER_SIGNED: return AS_SIGNED;
    case MEMBER_REAL: return member->size == sizeof(float) ? AS_FLOAT : AS_DOUBLE;
    case MEMBER_TEXT: return AS_TEXT;
    case MEMBER_GRID_CELL: return AS_CELL;
    default: return AS_LIST;
    }
}

static size_t count_saved(const ash_record *record) {
    size_t count = 0;
    EACH_MEMBER(member, record) count += member->role != ROLE_TRANSIENT;
    return count;
}

// A file cannot make large items cheap by leaving most of their members out.
static size_t item_charge(const ash_record *record, size_t member_count) {
    const size_t least = record ? record->size / 2 : 0, sum = member_count * CHARGE_FOR_A_MEMBER;
    return sum > least ? sum : least;
}

size_t ash_record_charge(const ash_record *record) {
    return item_charge(record, count_saved(record));
}

static bool is_loadable(const ash_member *member, const void *owner) {
    if (member_has_items(member)) return (double)member_list(member, owner).count <= member->high;
    return member->type > MEMBER_REAL || member_allows(member, member_number(member, owner));
}

void ash_save_layout(const ash_saver *saver, const ash_record *record) {
    ash_pack_number(saver->out, count_saved(record));
    EACH_MEMBER(member, record) {
        if (member->role == ROLE_TRANSIENT) continue;
        ash_pack_text(saver->out, member->name);
        ash_pack_number(saver->out, (uint64_t)type_of(member));
        if (member_has_items(member)) ash_save_layout(saver, member->items);
    }
}

// The cells of a large body are a part of the save, since they seldom change.
enum { FEWEST_CELLS_OF_A_PART = 256 };

typedef struct cell_list {
    const ash_saver *saver;
    ash_cell_reader cells;
    size_t count;
} cell_list;

static uint64_t hash_cells(void *context) {
    const cell_list *list = context;
    const ash_cell_reader *from = &list->cells;
    return random_mix(PART_OF_BODY,
                      from->runs ? from->runs->hash
                                 : ash_page_hash(from->cells, list->count * sizeof *from->cells));
}

static void write_cells(void *context) {
    const cell_list *list = context;
    ash_cell_reader reader = list->cells;
    for (size_t i = 0; i < list->count; i++) ash_save_cell(list->saver, next_cell(&reader));
}

static void save_list(const ash_saver *saver, const ash_member *member, const void *owner) {
    const ash_record *record = member->items;
    const ash_block *packed = member_packed(member, owner);
    const ash_list list = member_list(member, owner);
    const size_t count = packed ? member->count(owner) : list.count;
    ash_pack_number(saver->out, count);
    if (count) saver->out->memory += (uint64_t)count * ash_record_charge(record);
    cell_list cells = {
        saver, {.cells = (const void *)list.items, .runs = packed ? runs_in(packed) : NULL}, count};
    if (!member->packed_offset) {
        for (size_t i = 0; i < count; i++)
            ash_save_item(saver, record, list.items + i * record->size);
    } else if (count < FEWEST_CELLS_OF_A_PART) {
        write_cells(&cells);
    } else {
        ash_pack_part(saver->out, (ash_part_source){hash_cells, write_cells, &cells, true});
    }
}

static void save_member(const ash_saver *saver, const ash_member *member, const void *owner) {
    const void *const place = member_place(member, owner);
    const bool has_bits = member->type <= MEMBER_REAL;
    const uint64_t bits = has_bits ? member_integer(member, owner) : 0;
    uint8_t bytes[sizeof bits];
    if (!is_loadable(member, owner)) *saver->unloadable = member->name;
    switch (type_of(member)) {
    case AS_UNSIGNED: ash_pack_number(saver->out, bits); break;
    case AS_SIGNED: ash_pack_number(saver->out, bits << 1 ^ -(bits >> 63)); break;
    case AS_TEXT:
        ash_pack_text(saver->out, member->words ? member_word(member, bits) : place);
        break;
    case AS_CELL: ash_save_cell(saver, *(const ash_grid_cell *)place); break;
    case AS_LIST: save_list(saver, member, owner); break;
    default:
        store_little(bytes, bits, sizeof bytes);
        ash_pack_bytes(saver->out, bytes, member->size);
    }
}

void ash_save_item(const ash_saver *saver, const ash_record *record, const void *item) {
    EACH_MEMBER(member, record) {
        if (member->role != ROLE_TRANSIENT) save_member(saver, member, item);
    }
}

static const ash_member *member_named(const ash_record *record, const char *name) {
    EACH_MEMBER(member, record) {
        if (member->role != ROLE_TRANSIENT && strcmp(member->name, name) == 0) return member;
    }
    return NULL;
}

// Reads the columns of a list's items. `record` is NULL if this version does not know the list.
static void open_columns(ash_opener *opener, ash_column *list, const ash_record *record,
                         int depth) {
    ash_unpacker *const in = opener->in;
    const uint64_t count = ash_unpack_number(in);
    if (!count || depth > DEEPEST_LIST) ash_unpack_refuse(in, "a layout is empty or too deep");
    for (uint64_t i = 0; i < count && unpack_ok(in); i++) {
        char name[LONGEST_TEXT + 1];
        ash_unpack_text(in, name, sizeof name);
        const uint64_t type = ash_unpack_number(in);
        const ash_member *member = record ? member_named(record, name) : NULL;
        for (const ash_column *other = list + 1; member && other < list + list->span;
             other += other->span)
            if (other->member == member) ash_unpack_refuse(in, "\"%s\" comes twice", member->name);
        if (member && type != (uint64_t)type_of(member))
            ash_unpack_refuse(in, "\"%s\" has the wrong type", member->name);
        if (type >= AS_COUNT || opener->column_count == MAX_COLUMNS)
            ash_unpack_refuse(in, "a layout is too long, or has an unknown type");
        if (!unpack_ok(in)) return;
        ash_column *const column = &opener->columns[opener->column_count++];
        *column = (ash_column){member, (int)type, 1, 0};
        if (type == AS_LIST) open_columns(opener, column, member ? member->items : NULL, depth + 1);
        list->span += column->span;
    }
    list->charge = item_charge(record, (size_t)count);
}

void ash_open_layout(ash_opener *opener, const ash_record *record) {
    opener->columns[0] = (ash_column){.type = AS_LIST, .span = 1};
    opener->column_count = 1;
    open_columns(opener, opener->columns, record, 0);
}

static bool refuse_value(ash_unpacker *in, const ash_member *member) {
    return ash_unpack_refuse(in, "a value of \"%s\" is out of range", member->name);
}

static void open_number(ash_unpacker *in, const ash_column *column, void *owner) {
    const ash_member *member = column->member;
    uint64_t bits = ash_unpack_number(in);
    if (!member) return;
    if (column->type == AS_SIGNED) bits = bits >> 1 ^ -(bits & 1);
    const bool in_range =
        member_allows(member, column->type == AS_SIGNED ? (double)(int64_t)bits : (double)bits);
    if (in_range) member_set_bits(member, owner, bits);
    if (!in_range || member_integer(member, owner) != bits) refuse_value(in, member);
}

static void open_real(ash_unpacker *in, const ash_column *column, void *owner) {
    uint8_t bytes[sizeof(double)] = {0};
    ash_unpack_bytes(in, bytes, column->type == AS_FLOAT ? sizeof(float) : sizeof(double));
    if (!column->member) return;
    member_set_bits(column->member, owner, load_little(bytes, sizeof bytes));
    if (!member_allows(column->member, member_real(column->member, owner)))
        refuse_value(in, column->member);
}

static void open_text(ash_unpacker *in, const ash_member *member, void *owner) {
    char text[LONGEST_TEXT + 1];
    if (member && !member->words) {
        ash_unpack_text(in, member_place(member, owner), member->size);
        if (!ash_is_name(member_place(member, owner))) refuse_value(in, member);
        return;
    }
    ash_unpack_text(in, text, sizeof text);
    if (!member) return;
    uint64_t choice = 0;
    while (member_word(member, choice) && strcmp(member_word(member, choice), text) != 0) choice++;
    if (member_word(member, choice)) {
        member_set_bits(member, owner, choice);
    } else {
        refuse_value(in, member);
    }
}

static void open_item(ash_opener *opener, const ash_column *list, void *item);

// Returns how many items it has.
static size_t open_list(ash_opener *opener, const ash_column *column, void *owner) {
    ash_unpacker *const in = opener->in;
    const ash_member *member = column->member;
    const uint64_t claimed = ash_unpack_number(in);
    if (member && (double)claimed > member->high)
        return ash_unpack_refuse(in, "\"%s\" has too many items", member->name);
    if (!claimed || !ash_unpack_charge(in, claimed, column->charge)) return 0;
    const ash_record *record = member ? member->items : NULL;
    const size_t count = (size_t)claimed;
    char *const items = member ? ash_allocate(&in->allocator, count, record->size) : NULL;
    if (member && !items) return ash_unpack_fail_memory(in);
    if (member) member_set_list(member, owner, (ash_list){items, count, count});
    for (size_t i = 0; i < count && unpack_ok(in); i++) {
        if (member) record_set_initials(record, items + i * record->size);
        open_item(opener, column, member ? items + i * record->size : NULL);
        if (member && record->opened && unpack_ok(in))
            record->opened(opener->world, items + i * record->size);
    }
    return count;
}

static void open_item(ash_opener *opener, const ash_column *list, void *item) {
    ash_unpacker *const in = opener->in;
    // An array's length must be what the other members make it, and they may come after it.
    struct {
        const ash_member *member;
        size_t count;
    } arrays[MAX_ARRAYS];
    int array_count = 0;
    for (const ash_column *column = list + 1; column < list + list->span; column += column->span) {
        const ash_member *member = column->member;
        if (column->type <= AS_SIGNED) {
            open_number(in, column, item);
        } else if (column->type <= AS_DOUBLE) {
            open_real(in, column, item);
        } else if (column->type == AS_TEXT) {
            open_text(in, member, item);
        } else if (column->type == AS_CELL) {
            const ash_grid_cell cell = ash_open_cell(opener);
            if (member) *(ash_grid_cell *)member_place(member, item) = cell;
        } else {
            const size_t count = open_list(opener, column, item);
            if (!count || !member || member->type != MEMBER_ARRAY) continue;
            arrays[array_count].member = member;
            arrays[array_count++].count = count;
        }
    }
    for (int i = 0; i < array_count && unpack_ok(in); i++)
        if (arrays[i].member->count(item) != arrays[i].count)
            ash_unpack_refuse(in, "\"%s\" has the wrong length", arrays[i].member->name);
}

void ash_open_item(ash_opener *opener, void *item) {
    if (unpack_ok(opener->in)) open_item(opener, opener->columns, item);
}
