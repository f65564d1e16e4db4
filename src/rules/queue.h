// A queue of cells in a band, passed from one stage of a rule to the next.
//
// Which cells get queued is too random for branch prediction, so nothing here branches. The 64
// cells of a chunk's row go in as one word of bits, and come out as words or one cell at a time.
#pragma once

#include "grid/chunks.h"

typedef struct ash_queue_word {
    uint64_t bits;
    int place; // The place of the cell that bit 0 stands for; see sweep.h.
} ash_queue_word;

typedef struct ash_queue {
    ash_queue_word *first, *end;
} ash_queue;

#define EACH_WORD(word, queue)                                                                     \
    for (const ash_queue_word *(word) = (queue).first; (word) < (queue).end; (word)++)

// Takes room for that many calls to queue_add from the start of `*spare`.
static inline ash_queue queue_make(ash_queue_word **spare, int words) {
    const ash_queue queue = {*spare, *spare};
    *spare += words;
    return queue;
}

static inline void queue_add(ash_queue *queue, uint64_t bits, int place) {
    *queue->end = (ash_queue_word){bits, place};
    queue->end += bits != 0;
}

static inline int queue_words(ash_queue queue) {
    return (int)(queue.end - queue.first);
}

static inline bool queue_has_any(ash_queue queue) {
    return queue.first != queue.end;
}

static inline int queue_take(ash_queue *queue) {
    ash_queue_word *const word = queue->first;
    const int place = word->place + take_lowest_bit(&word->bits);
    queue->first += !word->bits;
    return place;
}
