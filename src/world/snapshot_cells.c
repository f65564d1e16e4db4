// The grid in a snapshot: a block with a child for each band, which has one for each chunk. NULL
// stands for air, and a plane that is the same all over a chunk takes one byte. What sleeps is kept
// exactly, or each rollback would wake a little more than the last.
#include "base/vec.h"
#include "world/snapshot.h"

typedef struct kept_chunk {
    ash_plane_set varied;      // The planes that are in `rows`.
    uint8_t fill[PLANE_COUNT]; // What each of the others holds.
    _Alignas(8) uint8_t rows[][CHUNK_WIDTH];
} kept_chunk;

typedef struct kept_dirty {
    ash_columns dirty, dirty_before, pending;
} kept_dirty;

// The bytes of the block for the whole grid. Those of a band are what pressure watches in it.
typedef struct kept_grid {
    ash_plane_set planes;
    ash_offset origin;
    ash_band_range live, pending;
    int may_hold;
    kept_dirty dirty_chunks[]; // For the bands that span both ranges.
} kept_grid;

static const kept_chunk AIR;

typedef struct place {
    ptrdiff_t at;
    int height;
} place;

static place place_of(const ash_grid *grid, int column, int band) {
    return (place){grid_index(grid, column * CHUNK_WIDTH, band * CHUNK_HEIGHT),
                   min_int(CHUNK_HEIGHT, grid->height - band * CHUNK_HEIGHT)};
}

static const kept_chunk *chunk_in(const ash_block *block) {
    return block ? block_bytes(block) : &AIR;
}

// With a `step` of 0, every row is held against the same one.
static bool rows_match(const uint8_t *cells, ptrdiff_t stride, const uint8_t *rows, ptrdiff_t step,
                       int height) {
    for (int y = 0; y < height; y++, cells += stride, rows += step) {
        vec differences = {0};
        for (int x = 0; x < CHUNK_WIDTH; x += VEC_LANES)
            differences |= vec_load(cells + x) ^ vec_load(rows + x);
        if (mask_bits(differences != 0)) return false;
    }
    return true;
}

// Goes through a kept chunk's planes, each as its first row and the step to the next.
typedef struct plane_reader {
    const kept_chunk *chunk;
    int rows_passed;
    const uint8_t *rows;
    ptrdiff_t step;
    uint8_t filled[CHUNK_WIDTH];
} plane_reader;

static void read_plane(plane_reader *reader, int plane, int height) {
    const bool varied = planes_have(reader->chunk->varied, plane);
    memset(reader->filled, reader->chunk->fill[plane], CHUNK_WIDTH);
    reader->rows = varied ? reader->chunk->rows[reader->rows_passed] : reader->filled;
    reader->step = varied ? CHUNK_WIDTH : 0;
    reader->rows_passed += varied ? height : 0;
}

static bool chunk_matches(const ash_grid *grid, place where, const kept_chunk *chunk) {
    plane_reader reader = {.chunk = chunk};
    EACH_PLANE(p, grid->planes) {
        read_plane(&reader, p, where.height);
        if (!rows_match(grid->plane[p] + where.at, grid->stride, reader.rows, reader.step,
                        where.height))
            return false;
    }
    return true;
}

// False if memory runs out.
static bool keep_chunk(const ash_grid *grid, place where, ash_block_heap *heap, ash_block **kept) {
    kept_chunk head = {0};
    size_t size = sizeof head;
    EACH_PLANE(p, grid->planes) {
        const uint8_t *const cells = grid->plane[p] + where.at;
        uint8_t filled[CHUNK_WIDTH];
        memset(filled, head.fill[p] = *cells, sizeof filled);
        if (rows_match(cells, grid->stride, filled, 0, where.height)) continue;
        head.varied |= 1u << p;
        size += (size_t)where.height * CHUNK_WIDTH;
    }
    if (!head.varied && !head.fill[PLANE_RANK]) return true;
    if (!(*kept = ash_block_make(heap, 0, size))) return false;

    kept_chunk *const chunk = memcpy(block_bytes(*kept), &head, sizeof head);
    int row = 0;
    EACH_PLANE(p, head.varied)
        for (int y = 0; y < where.height; y++)
            memcpy(chunk->rows[row++], grid->plane[p] + where.at + y * grid->stride, CHUNK_WIDTH);
    return true;
}

static ash_columns watched_in(const ash_block *band) {
    return band ? *(const ash_columns *)block_bytes(band) : (ash_columns){{0}};
}

// The earlier snapshot's band for the same rows of the world. If the grid has moved since, only the
// chunks that have not been touched are sure to be in it, and of the same size.
typedef struct earlier_band {
    const ash_block *block;
    int shift; // From a column of the grid to one of the block.
    bool moved;
} earlier_band;

static earlier_band band_in(const ash_block *earlier, const ash_grid *grid, int band) {
    if (!earlier) return (earlier_band){0};
    const ash_offset origin = ((const kept_grid *)block_bytes(earlier))->origin;
    const ash_offset by = {grid->origin.x - origin.x, grid->origin.y - origin.y};
    band += by.y / CHUNK_HEIGHT;
    return (earlier_band){block_child(earlier, (size_t)band), by.x / CHUNK_WIDTH, by.x || by.y};
}

static const ash_block *earlier_chunk(earlier_band band, int column, const ash_columns *touched) {
    if (band.moved && columns_has(touched, column)) return NULL;
    column += band.shift;
    return block_child(band.block, (size_t)column);
}

// `*kept` starts NULL. False if memory runs out.
static bool keep_band(const ash_rules *rules, int band, ash_block_heap *heap, earlier_band earlier,
                      ash_block **kept) {
    const ash_grid *grid = rules->grid;
    const ash_columns touched = ash_chunks_touched(&grid->chunks, band);
    const ash_columns watched = rules->pressure.watched[band],
                      was_watched = watched_in(earlier.block);
    if (!earlier.shift && !columns_any(&touched) &&
        memcmp(&watched, &was_watched, sizeof watched) == 0) {
        *kept = block_retain(earlier.block);
        return true;
    }
    *kept = ash_block_make(heap, (size_t)grid->chunks.column_count, sizeof watched);
    if (!*kept) return false;
    *(ash_columns *)block_bytes(*kept) = watched;
    for (int column = 0; column < grid->chunks.column_count; column++) {
        const ash_block *old = earlier_chunk(earlier, column, &touched);
        const place where = place_of(grid, column, band);
        if (!columns_has(&touched, column) || chunk_matches(grid, where, chunk_in(old))) {
            (*kept)->children[column] = block_retain(old);
        } else if (!keep_chunk(grid, where, heap, &(*kept)->children[column])) {
            return false;
        }
    }
    *kept = ash_block_or_earlier(*kept, earlier.block);
    return true;
}

static ash_band_range span_of(ash_band_range a, ash_band_range b) {
    return (ash_band_range){min_int(a.first, b.first), max_int(a.last, b.last)};
}

ash_block *ash_cells_capture(const ash_rules *rules, ash_block_heap *heap,
                             const ash_block *earlier) {
    const ash_chunks *chunks = &rules->grid->chunks;
    const kept_grid head = {rules->grid->planes,
                            rules->grid->origin,
                            {chunks->first_live, chunks->last_live},
                            rules->pressure.pending_range,
                            rules->pressure.may_hold};
    const ash_band_range span = span_of(head.live, head.pending);
    const size_t count = (size_t)max_int(span.last - span.first + 1, 0);
    ash_block *const kept =
        ash_block_make(heap, (size_t)chunks->band_count, sizeof head + count * sizeof(kept_dirty));
    if (!kept) return NULL;
    kept_grid *const whole = memcpy(block_bytes(kept), &head, sizeof head);
    for (int band = span.first; band <= span.last; band++)
        whole->dirty_chunks[band - span.first] =
            (kept_dirty){chunks->bands[band].dirty, chunks->bands[band].dirty_before,
                         rules->pressure.pending[band]};
    for (int band = 0; band < chunks->band_count; band++) {
        if (keep_band(rules, band, heap, band_in(earlier, rules->grid, band),
                      &kept->children[band]))
            continue;
        ash_block_release(kept);
        return NULL;
    }
    return kept;
}

// Writes only the planes that differ, so that empty space stays without memory.
static void restore_chunk(const ash_grid *grid, ash_plane_set planes, place where,
                          const kept_chunk *chunk) {
    plane_reader reader = {.chunk = chunk};
    EACH_PLANE(p, planes) {
        uint8_t *const cells = grid->plane[p] + where.at;
        const ptrdiff_t stride = grid->stride;
        read_plane(&reader, p, where.height);
        if (rows_match(cells, stride, reader.rows, reader.step, where.height)) continue;
        for (int y = 0; y < where.height; y++)
            memcpy(cells + y * stride, reader.rows + y * reader.step, CHUNK_WIDTH);
    }
}

static void restore_band(ash_grid *grid, ash_plane_set planes, int band, const ash_block *kept,
                         earlier_band earlier) {
    const ash_columns touched = ash_chunks_touched(&grid->chunks, band);
    if (kept == earlier.block && !earlier.shift && !columns_any(&touched)) return;
    for (int column = 0; column < grid->chunks.column_count; column++) {
        const ash_block *chunk = block_child(kept, (size_t)column);
        if (chunk == earlier_chunk(earlier, column, &touched) && !columns_has(&touched, column))
            continue;
        restore_chunk(grid, planes, place_of(grid, column, band), chunk_in(chunk));
        columns_add(&grid->chunks.bands[band].used, column);
        columns_add(&grid->chunks.bands[band].unreported, column);
        columns_add(&grid->chunks.bands[band].restored, column);
        ash_chunks_unmark_around(&grid->chunks, column, band);
    }
}

static void restore_dirty(ash_rules *rules, const kept_grid *whole) {
    ash_chunks *const chunks = &rules->grid->chunks;
    const ash_band_range live = {chunks->first_live, chunks->last_live};
    const ash_band_range kept = span_of(whole->live, whole->pending);
    const ash_band_range all = span_of(kept, span_of(live, rules->pressure.pending_range));
    for (int band = all.first; band <= all.last; band++) {
        kept_dirty dirty_chunks = {0};
        if (band >= kept.first && band <= kept.last)
            dirty_chunks = whole->dirty_chunks[band - kept.first];
        chunks->bands[band].dirty = dirty_chunks.dirty;
        chunks->bands[band].dirty_before = dirty_chunks.dirty_before;
        rules->pressure.pending[band] = dirty_chunks.pending;
    }
    chunks->first_live = whole->live.first;
    chunks->last_live = whole->live.last;
    rules->pressure.pending_range = whole->pending;
    rules->pressure.may_hold = whole->may_hold;
}

void ash_cells_restore(ash_rules *rules, const ash_block *kept, const ash_block *earlier) {
    ash_grid *const grid = rules->grid;
    const kept_grid *whole = block_bytes(kept);
    const ash_plane_set planes = grid->planes | whole->planes;
    const ash_slide slide = ash_slide_to(grid, whole->origin);
    if (slide.by.x || slide.by.y) ash_rules_slide(rules, &slide);
    for (int band = 0; band < grid->chunks.band_count; band++) {
        restore_band(grid, planes, band, kept->children[band], band_in(earlier, grid, band));
        rules->pressure.watched[band] = watched_in(kept->children[band]);
    }
    restore_dirty(rules, whole);
    grid->planes = whole->planes;
}
