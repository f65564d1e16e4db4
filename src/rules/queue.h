// Some cells of a band, waiting for the next stage of a rule.
//
// Which cells those are is too random to predict, so nothing here branches: those of a chunk's row
// go in as one word of bits, and come out as words or one at a time.
#pragma once

#include "grid/chunks.h"

typedef struct ash_queue_word {
    uint64_t bits;
    int place; // Of bit 0.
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
