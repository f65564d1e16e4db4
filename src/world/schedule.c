#include "world/schedule.h"

#include "grid/shape.h"

#include <string.h>

static bool comes_first(const ash_appointment *a, const ash_appointment *b) {
    return a->timing.tick != b->timing.tick ? a->timing.tick < b->timing.tick : a->order < b->order;
}

bool ash_schedule_add(ash_schedule *schedule, const ash_command *command, ash_timing timing,
                      const ash_allocator *allocator) {
    if (!ASH_RESERVE(allocator, &schedule->heap, 1)) return false;
    ash_appointment added = {*command, timing, schedule->next_order};
    added.command.shape.cells = NULL;
    if (command->shape.kind == ASH_SHAPE_STAMP) {
        const size_t count = shape_stamp_size(&command->shape);
        ash_material *cells = ash_allocate(allocator, count, sizeof *cells);
        if (!cells) return false;
        added.command.shape.cells = memcpy(cells, command->shape.cells, count * sizeof *cells);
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
        ash_release(allocator, (void *)moved.command.shape.cells);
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
        ash_release(allocator, (void *)schedule->heap.items[i].command.shape.cells);
    ash_release(allocator, schedule->heap.items);
}
