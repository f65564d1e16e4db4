#include "world/schedule.h"

#include "grid/shape.h"

static bool comes_first(const ash_schedule *schedule, size_t a, size_t b) {
    const ash_schedule_slot *x = &schedule->all.items[a], *y = &schedule->all.items[b];
    if (x->tick != y->tick) return x->tick < y->tick;
    const bool early = packed_in(x->timed)->early;
    return early != packed_in(y->timed)->early ? early : a < b;
}

static void push(ash_schedule *schedule, size_t added) {
    size_t *const heap = schedule->heap.items;
    size_t at = schedule->heap.count++;
    for (; at > 0 && comes_first(schedule, added, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

static void sift_down(ash_schedule *schedule) {
    size_t *const heap = schedule->heap.items;
    const size_t moved = heap[0];
    size_t at = 0;
    for (size_t child = 1; child < schedule->heap.count; at = child, child = 2 * at + 1) {
        if (child + 1 < schedule->heap.count && comes_first(schedule, heap[child + 1], heap[child]))
            child++;
        if (!comes_first(schedule, heap[child], moved)) break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
}

static void fill_heap(ash_schedule *schedule) {
    schedule->heap.count = 0;
    for (size_t i = 0; i < schedule->all.count; i++)
        if (schedule->all.items[i].timed) push(schedule, i);
}

static void compact(ash_schedule *schedule) {
    size_t kept = 0;
    for (size_t i = 0; i < schedule->all.count; i++)
        if (schedule->all.items[i].timed) schedule->all.items[kept++] = schedule->all.items[i];
    schedule->all.count = kept;
    fill_heap(schedule);
}

static bool reserve(ash_schedule *schedule, size_t more, const ash_allocator *allocator) {
    const size_t over = schedule->all.count - schedule->heap.count;
    return ASH_RESERVE(allocator, &schedule->all, more) &&
           ASH_RESERVE(allocator, &schedule->heap, over + more);
}

bool ash_schedule_add(ash_schedule *schedule, const ash_block *timed,
                      const ash_allocator *allocator) {
    if (!reserve(schedule, 1, allocator)) return false;
    schedule->all.items[schedule->all.count] =
        (ash_schedule_slot){block_retain(timed), packed_in(timed)->timing.tick};
    push(schedule, schedule->all.count++);
    return true;
}

const ash_block *ash_schedule_due(const ash_schedule *schedule, int64_t tick, bool early) {
    if (!schedule->heap.count) return NULL;
    const ash_schedule_slot *first = &schedule->all.items[schedule->heap.items[0]];
    return first->tick <= tick && (!early || packed_in(first->timed)->early) ? first->timed : NULL;
}

void ash_schedule_advance(ash_schedule *schedule) {
    ash_schedule_slot *const due = &schedule->all.items[schedule->heap.items[0]];
    const ash_timing timing = packed_in(due->timed)->timing;
    due->tick += timing.every;
    if (!timing.every || due->tick > LAST_TICK || (timing.until && due->tick >= timing.until)) {
        block_replace(&due->timed, NULL);
        schedule->heap.items[0] = schedule->heap.items[--schedule->heap.count];
    }
    sift_down(schedule);
    if (schedule->heap.count < schedule->all.count / 2) compact(schedule);
}

static bool is_stopped_by(const ash_block *kept, const ash_shape *stop) {
    if (!packed_in(kept)->timing.every) return false;
    const ash_timed_command timed = ash_timed_command_unpack(kept);
    const ash_shape *shape = &timed.command.shape;
    const bool has_shape = shape->kind != ASH_SHAPE_RECT || shape->width;
    const ash_bounds bounds = ash_shape_bounds(stop);
    if (!has_shape || shape->y < bounds.top || shape->y > bounds.bottom) return false;
    const ash_run run = ash_shape_row(stop, shape->y);
    return shape->x >= run.first && shape->x <= run.last;
}

// A replay schedules everything at its start, so a stop must spare what was given after it.
void ash_schedule_stop(ash_schedule *schedule, const ash_command *stop) {
    for (size_t i = 0; i < schedule->all.count; i++) {
        ash_block **const timed = &schedule->all.items[i].timed;
        if (!*timed) continue;
        if (*timed == schedule->running) break;
        if (is_stopped_by(*timed, &stop->shape)) block_replace(timed, NULL);
    }
    compact(schedule);
}

bool ash_schedule_next(const ash_schedule *schedule, size_t *at, ash_timed_command *timed) {
    while (*at < schedule->all.count) {
        const ash_schedule_slot *next = &schedule->all.items[(*at)++];
        if (!next->timed) continue;
        *timed = ash_timed_command_unpack(next->timed);
        timed->timing.tick = next->tick;
        return true;
    }
    return false;
}

// A long schedule is kept in pages, of which a tick changes few. A page's children are commands,
// and its bytes their ticks.
enum { PAGE_LENGTH = 128 };

static bool page_matches(const ash_block *page, const ash_schedule_slot *first, size_t count) {
    if (!page || page->child_count != count) return false;
    const int64_t *const ticks = block_bytes(page);
    for (size_t i = 0; i < count; i++)
        if (page->children[i] != first[i].timed || ticks[i] != first[i].tick) return false;
    return true;
}

static ash_block *capture_page(const ash_schedule_slot *first, size_t count, ash_block_heap *heap,
                               const ash_block *earlier) {
    if (page_matches(earlier, first, count)) return block_retain(earlier);
    ash_block *const page = ash_block_make(heap, count, count * sizeof(int64_t));
    for (size_t i = 0; page && i < count; i++) {
        page->children[i] = block_retain(first[i].timed);
        ((int64_t *)block_bytes(page))[i] = first[i].tick;
    }
    return page;
}

ash_block *ash_schedule_capture(const ash_schedule *schedule, ash_block_heap *heap,
                                const ash_block *earlier) {
    const size_t count = schedule->all.count;
    ash_block *const kept = ash_block_make(heap, (count + PAGE_LENGTH - 1) / PAGE_LENGTH, 0);
    for (size_t i = 0; kept && i < kept->child_count; i++) {
        const size_t first = i * PAGE_LENGTH, left = count - first;
        kept->children[i] =
            capture_page(schedule->all.items + first, left < PAGE_LENGTH ? left : PAGE_LENGTH, heap,
                         block_child(earlier, i));
        if (kept->children[i]) continue;
        ash_block_release(kept);
        return NULL;
    }
    return kept;
}

bool ash_schedule_reserve(ash_schedule *schedule, const ash_block *kept,
                          const ash_allocator *allocator) {
    const size_t room = kept->child_count * PAGE_LENGTH;
    return room <= schedule->all.count || reserve(schedule, room - schedule->all.count, allocator);
}

void ash_schedule_restore(ash_schedule *schedule, const ash_block *kept) {
    const size_t old_count = schedule->all.count;
    ash_schedule_slot *const all = schedule->all.items;
    size_t count = 0;
    for (size_t p = 0; p < kept->child_count; p++) {
        const ash_block *page = kept->children[p];
        for (size_t i = 0; i < page->child_count; i++, count++) {
            if (count >= old_count) all[count].timed = NULL;
            block_replace(&all[count].timed, page->children[i]);
            all[count].tick = ((const int64_t *)block_bytes(page))[i];
        }
    }
    for (size_t i = count; i < old_count; i++) ash_block_release(all[i].timed);
    schedule->all.count = count;
    fill_heap(schedule);
}

void ash_schedule_free(ash_schedule *schedule, const ash_allocator *allocator) {
    for (size_t i = 0; i < schedule->all.count; i++)
        ash_block_release(schedule->all.items[i].timed);
    ash_release(allocator, schedule->all.items);
    ash_release(allocator, schedule->heap.items);
}
