#include "world/schedule.h"

#include "grid/shape.h"

#include <string.h>

static bool comes_first(const ash_appointment *a, const ash_appointment *b) {
    return a->timing.tick != b->timing.tick ? a->timing.tick < b->timing.tick : a->order < b->order;
}

static void *copy_of(const void *items, size_t count, size_t size, const ash_allocator *allocator) {
    void *copy = items ? ash_allocate(allocator, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static void release_copies(const ash_command *command, const ash_allocator *allocator) {
    ash_release(allocator, (void *)command->shape.cells);
    ash_release(allocator, (void *)command->body.colors);
}

bool ash_schedule_add(ash_schedule *schedule, const ash_command *command, ash_timing timing,
                      const ash_allocator *allocator) {
    if (!ASH_RESERVE(allocator, &schedule->heap, 1)) return false;
    ash_appointment added = {*command, timing, schedule->next_order};
    const size_t count = shape_stamp_size(&command->shape);
    const ash_material *cells =
        command->shape.kind == ASH_SHAPE_STAMP ? command->shape.cells : NULL;
    const ash_color *colors = command->body.colors;
    added.command.shape.cells = copy_of(cells, count, sizeof *cells, allocator);
    added.command.body.colors = copy_of(colors, count, sizeof *colors, allocator);
    if ((cells && !added.command.shape.cells) || (colors && !added.command.body.colors)) {
        release_copies(&added.command, allocator);
        return false;
    }
    schedule->next_order++;

    ash_appointment *const heap = schedule->heap.items;
    size_t at = schedule->heap.count++;
    for (; at > 0 && comes_first(&added, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
    return true;
}

const ash_command *ash_schedule_due(const ash_schedule *schedule, int64_t tick) {
    const ash_appointment *first = schedule->heap.items;
    return schedule->heap.count && first->timing.tick <= tick ? &first->command : NULL;
}

void ash_schedule_advance(ash_schedule *schedule, const ash_allocator *allocator) {
    ash_appointment *const heap = schedule->heap.items;
    ash_appointment moved = heap[0];
    moved.timing.tick += moved.timing.every;
    if (!moved.timing.every || (moved.timing.until && moved.timing.tick >= moved.timing.until)) {
        release_copies(&moved.command, allocator);
        moved = heap[--schedule->heap.count];
    }
    size_t at = 0;
    for (size_t child = 1; child < schedule->heap.count; at = child, child = 2 * at + 1) {
        if (child + 1 < schedule->heap.count && comes_first(&heap[child + 1], &heap[child]))
            child++;
        if (!comes_first(&heap[child], &moved)) break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
}

void ash_schedule_free(ash_schedule *schedule, const ash_allocator *allocator) {
    for (size_t i = 0; i < schedule->heap.count; i++)
        release_copies(&schedule->heap.items[i].command, allocator);
    ash_release(allocator, schedule->heap.items);
}
