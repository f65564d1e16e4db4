#include "grid/chunks.h"

static void forget_live_bands(ash_chunks *chunks) {
    chunks->first_live = chunks->band_count;
    chunks->last_live = -1;
}

bool ash_chunks_init(ash_chunks *chunks, int width, int height, const ash_allocator *allocator) {
    *chunks = (ash_chunks){.column_count = divide_up(width, CHUNK_WIDTH),
                           .band_count = divide_up(height, CHUNK_HEIGHT)};
    ash_band *bands = ash_allocate(allocator, (size_t)chunks->band_count + 2, sizeof *bands);
    if (!bands) return false;
    chunks->bands = bands + 1;
    for (int column = 0; column < chunks->column_count; column++) columns_add(&chunks->all, column);
    forget_live_bands(chunks);
    return true;
}

void ash_chunks_free(ash_chunks *chunks, const ash_allocator *allocator) {
    if (chunks->bands) ash_release(allocator, chunks->bands - 1);
}

ash_columns ash_chunks_near_dirty(const ash_chunks *chunks, int band) {
    uint64_t dirty_chunks[BAND_WORDS + 2] = {0};
    for (const ash_band *b = chunks->bands + band - 1; b <= chunks->bands + band + 1; b++)
        for (int w = 0; w < BAND_WORDS; w++)
            dirty_chunks[w + 1] |= b->dirty.word[w] | b->dirty_before.word[w];

    ash_columns near;
    for (int w = 0; w < BAND_WORDS; w++) {
        const uint64_t own = dirty_chunks[w + 1];
        const uint64_t widened =
            own | own << 1 | own >> 1 | dirty_chunks[w] >> 63 | dirty_chunks[w + 2] << 63;
        near.word[w] = widened & chunks->all.word[w];
    }
    return near;
}

void ash_chunks_limit(ash_chunks *chunks, ash_bounds cells) {
    chunks->running = (ash_columns){{0}};
    for (int x = cells.left; x <= cells.right; x += CHUNK_WIDTH)
        columns_add(&chunks->running, x / CHUNK_WIDTH);
    chunks->first_running = cells.top / CHUNK_HEIGHT;
    chunks->last_running = cells.bottom / CHUNK_HEIGHT;
    chunks->limited = chunks->first_running > 0 || chunks->last_running < chunks->band_count - 1 ||
                      columns_count(&chunks->running) < chunks->column_count;
}

ash_columns ash_chunks_running(const ash_chunks *chunks, int band, ash_columns columns) {
    if (!chunks->limited) return columns;
    const bool runs = band >= chunks->first_running && band <= chunks->last_running;
    for (int w = 0; w < BAND_WORDS; w++) columns.word[w] &= runs ? chunks->running.word[w] : 0;
    return columns;
}

ash_columns ash_chunks_awake(const ash_chunks *chunks, int band) {
    return ash_chunks_running(
        chunks, band, chunks->sleepless ? chunks->all : ash_chunks_near_dirty(chunks, band));
}

ash_columns ash_chunks_occupied(const ash_chunks *chunks, int band) {
    ash_columns occupied = ash_chunks_near_dirty(chunks, band);
    for (int w = 0; w < BAND_WORDS; w++) occupied.word[w] |= chunks->bands[band].used.word[w];
    return occupied;
}

ash_columns ash_chunks_touched(const ash_chunks *chunks, int band) {
    if (band < chunks->first_live - 1 || band > chunks->last_live + 1)
        return chunks->bands[band].touched;
    ash_columns touched = ash_chunks_near_dirty(chunks, band);
    for (int w = 0; w < BAND_WORDS; w++) touched.word[w] |= chunks->bands[band].touched.word[w];
    return touched;
}

void ash_chunks_forget_touches(ash_chunks *chunks) {
    for (int band = 0; band < chunks->band_count; band++)
        chunks->bands[band].touched = (ash_columns){{0}};
}

ash_band_range ash_chunks_awake_range(ash_chunks *chunks) {
    if (chunks->sleepless) return (ash_band_range){0, chunks->band_count - 1};
    if (chunks->last_live < chunks->first_live) return (ash_band_range){0, -1};
    // A thread marks only bands that were awake, so its marks are next to the live range.
    while (columns_any(&chunks->bands[chunks->first_live - 1].dirty)) chunks->first_live--;
    while (columns_any(&chunks->bands[chunks->last_live + 1].dirty)) chunks->last_live++;
    return (ash_band_range){max_int(chunks->first_live - 1, 0),
                            min_int(chunks->last_live + 1, chunks->band_count - 1)};
}

void ash_chunks_end_tick(ash_chunks *chunks) {
    const ash_band_range range = ash_chunks_awake_range(chunks);
    for (int band = range.first; band <= range.last; band++) {
        const ash_columns near = ash_chunks_near_dirty(chunks, band);
        for (int w = 0; w < BAND_WORDS; w++) {
            chunks->bands[band].used.word[w] |= near.word[w];
            chunks->bands[band].touched.word[w] |= near.word[w];
            chunks->bands[band].unmarked.word[w] |= near.word[w];
        }
    }

    forget_live_bands(chunks);
    for (int band = range.first; band <= range.last; band++) {
        ash_band *b = &chunks->bands[band];
        for (int w = 0; w < BAND_WORDS; w++) b->unreported.word[w] |= b->dirty.word[w];
        b->dirty_before = b->dirty;
        b->dirty = (ash_columns){{0}};
        if (!columns_any(&b->dirty_before)) continue;
        chunks->first_live = min_int(chunks->first_live, band);
        chunks->last_live = band;
    }
}

int ash_chunks_count_dirty(const ash_chunks *chunks) {
    int count = 0;
    for (int band = chunks->first_live; band <= chunks->last_live; band++) {
        ash_columns either = chunks->bands[band].dirty;
        for (int w = 0; w < BAND_WORDS; w++)
            either.word[w] |= chunks->bands[band].dirty_before.word[w];
        count += columns_count(&either);
    }
    return count;
}

void ash_chunks_unmark_around(ash_chunks *chunks, int column, int band) {
    for (int b = max_int(band - 1, 0); b <= min_int(band + 1, chunks->band_count - 1); b++)
        for (int c = max_int(column - 1, 0); c <= min_int(column + 1, chunks->column_count - 1);
             c++)
            columns_add(&chunks->bands[b].unmarked, c);
}

void ash_chunks_note_marks(ash_chunks *chunks, int column, int band) {
    ash_band *const own = &chunks->bands[band];
    columns_add(&own->touched, column);
    columns_add(&own->unreported, column);
    columns_add(&own->remarked, column);
    chunks->any_remarked = true;
    ash_chunks_unmark_around(chunks, column, band);
}
