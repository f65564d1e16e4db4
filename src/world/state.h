// A world's state, described once.
//
// Each struct that holds state has a table of its members, in state.c, command_state.c or
// settings.c. The hash, snapshots and saves all walk those tables, so new state needs one row and
// nothing else. Only the grid's planes and the materials are dealt with apart.
#pragma once

#include "ashfall/world.h"
#include "base/blocks.h"

#include <math.h>
#include <string.h>

typedef enum ash_member_type {
    MEMBER_UNSIGNED, // A bool or an enum too.
    MEMBER_SIGNED,
    MEMBER_REAL,
    MEMBER_TEXT,      // An array of char that ends in a zero.
    MEMBER_GRID_CELL, // One cell.
    MEMBER_LIST,      // An ASH_ARRAY.
    MEMBER_ARRAY,     // A pointer that is NULL or has as many as `count` says.
} ash_member_type;

typedef enum ash_member_role {
    ROLE_STATE,     // The member affects later ticks.
    ROLE_UNHASHED,  // Snapshots and saves keep it, but it affects nothing and is not hashed.
    ROLE_TRANSIENT, // Only snapshots keep it.
} ash_member_role;

typedef struct ash_record ash_record;

typedef struct ash_member {
    const char *name; // In saves, so it must never change. NULL ends a table.
    ash_member_type type;
    size_t offset, size;
    ash_member_role role;
    // What a save may hold: a number's range, or how many items. With both 0, any finite number.
    double low, high;
    const char *const *words; // A save holds an enum as one of these, which NULL ends.
    size_t word_stride;       // In bytes, since the words may be in the rows of a table.
    const ash_record *items;
    size_t (*count)(const void *owner);
    // For an array of cells: 0, or the offset of a block of ash_cell_runs that may stand in for it.
    size_t packed_offset;

    double initial; // For a save that lacks it. It is also a setting's default.
    bool fixed;     // A setting that a world which starts from a save cannot change.
} ash_member;

struct ash_record {
    size_t size;
    const ash_member *members;

    // These may be NULL. They are for a struct that also holds values derived from its state.
    // `refresh` computes those once the state has been set, and is false if memory runs out.
    // `changed` has a bit for each of the first 64 members that may differ from before.
    bool (*refresh)(ash_world *world, void *item, uint64_t changed);
    // Releases all that an item owns.
    void (*discard)(ash_world *world, void *item);
    // Called as soon as a save has given the item its members, which are yet to be checked.
    void (*opened)(ash_world *world, void *item);
};

// In one record: arrays, lists and arrays together, and groups of other members that are adjacent.
enum { MAX_ARRAYS = 16, MAX_LISTS = 32, MAX_STRETCHES = 96 };

// Of the definition, which never changes; of the rest of an ash_world; and of an ash_timed_command.
extern const ash_record ash_def_record, ash_world_record, ash_timed_command_record;

// An ASH_ARRAY of any type.
typedef struct ash_list {
    char *items;
    size_t count, capacity;
} ash_list;

#define EACH_MEMBER(member, record)                                                                \
    for (const ash_member *(member) = (record)->members; (member)->name; (member)++)

static inline void *member_place(const ash_member *member, const void *owner) {
    return (char *)owner + member->offset;
}

static inline bool member_has_items(const ash_member *member) {
    return member->items != NULL;
}

// For a list or an array.
static inline ash_list member_list(const ash_member *member, const void *owner) {
    ash_list list = {0};
    memcpy(&list, member_place(member, owner), member->size);
    if (member->type == MEMBER_ARRAY && list.items)
        list.count = list.capacity = member->count(owner);
    return list;
}

// NULL unless the array is packed, and then member_list is empty.
static inline ash_block *member_packed(const ash_member *member, const void *owner) {
    return member->packed_offset
               ? *(ash_block *const *)((const char *)owner + member->packed_offset)
               : NULL;
}

static inline void member_set_list(const ash_member *member, void *owner, ash_list list) {
    memcpy(member_place(member, owner), &list, member->size);
}

// A signed member is widened with its sign.
static inline uint64_t member_integer(const ash_member *member, const void *owner) {
    const void *const place = member_place(member, owner);
    const bool is_signed = member->type == MEMBER_SIGNED;
    switch (member->size) {
    case 1: return is_signed ? (uint64_t)(*(const int8_t *)place) : *(const uint8_t *)place;
    case 2: return is_signed ? (uint64_t)(*(const int16_t *)place) : *(const uint16_t *)place;
    case 4: return is_signed ? (uint64_t)(*(const int32_t *)place) : *(const uint32_t *)place;
    default: return *(const uint64_t *)place;
    }
}

static inline double member_real(const ash_member *member, const void *owner) {
    const void *const place = member_place(member, owner);
    return member->size == sizeof(float) ? *(const float *)place : *(const double *)place;
}

// For an integer or a real.
static inline double member_number(const ash_member *member, const void *owner) {
    if (member->type == MEMBER_REAL) return member_real(member, owner);
    const uint64_t bits = member_integer(member, owner);
    return member->type == MEMBER_SIGNED ? (double)(int64_t)bits : (double)bits;
}

// Keeps as many of the low bits as the member has room for.
static inline void member_set_bits(const ash_member *member, void *owner, uint64_t bits) {
    const uint8_t byte = (uint8_t)bits;
    const uint16_t half = (uint16_t)bits;
    const uint32_t word = (uint32_t)bits;
    const void *const sized[] = {[1] = &byte, [2] = &half, [4] = &word, [8] = &bits};
    memcpy(member_place(member, owner), sized[member->size], member->size);
}

// Sets the members of a zeroed item that have an `initial`.
static inline void record_set_initials(const ash_record *record, void *item) {
    EACH_MEMBER(member, record) {
        if (member->initial == 0) continue;
        if (member->type == MEMBER_REAL) {
            *(float *)member_place(member, item) = (float)member->initial;
        } else {
            member_set_bits(member, item, (uint64_t)(int64_t)member->initial);
        }
    }
}

// The word for a value of an enum; NULL just past the last.
static inline const char *member_word(const ash_member *member, uint64_t index) {
    return *(const char *const *)((const char *)member->words +
                                  (size_t)index * member->word_stride);
}

static inline bool member_allows(const ash_member *member, double value) {
    for (size_t i = 0; member->words; i++)
        if (!member_word(member, i) || (double)i == value) return member_word(member, i);
    if (member->low == 0 && member->high == 0) return isfinite(value);
    return value >= member->low && value <= member->high;
}

// Whether its items own nothing, so that copying their bytes copies them.
static inline bool record_is_flat(const ash_record *record) {
    EACH_MEMBER(member, record) {
        if (member_has_items(member)) return false;
    }
    return true;
}
