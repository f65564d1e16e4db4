// Keeps the labelled chunks up to date, and finds what is live.
#include "electricity/circuits.h"

void ash_circuits_clear(ash_circuits *c) {
    const ash_allocator *allocator = c->env->allocator;
    for (int i = 0; c->chunks && i < c->column_count * c->band_count; i++)
        ash_release(allocator, c->chunks[i]);
    void *const blocks[] = {c->labeller,   (void *)c->chunks, c->bands,
                            c->live.items, c->devices.items,  c->gathered.items};
    for (int i = 0; i < ASH_COUNT_OF(blocks); i++) ash_release(allocator, blocks[i]);
    *c = (ash_circuits){.env = c->env,
                        .bodies = c->bodies,
                        .characters = c->characters,
                        .discharges = c->discharges};
}

bool ash_circuits_start(ash_circuits *c) {
    const ash_grid *grid = c->env->grid;
    const ash_allocator *allocator = c->env->allocator;
    c->column_count = grid->chunks.column_count;
    c->band_count = grid->chunks.band_count;
    c->origin = grid->origin;
    c->first_wave = c->wave = 1;
    c->labeller = ash_labeller_create(c->env->materials, allocator);
    c->chunks = (ash_circuit_chunk **)ash_allocate(
        allocator, (size_t)c->column_count * (size_t)c->band_count, sizeof(ash_circuit_chunk *));
    c->bands = ash_allocate(allocator, (size_t)c->band_count, sizeof *c->bands);
    c->failed = !c->labeller || !c->chunks || !c->bands;
    return !c->failed;
}

static void columns_set(ash_columns *columns, int column, bool wanted) {
    columns->word[column / 64] &= ~((uint64_t)1 << column % 64);
    columns_add_if(columns, column, wanted);
}

// Labels the window that was last read.
static ash_circuit_chunk *label(ash_circuits *c, int column, int band) {
    ash_circuit_chunk **const slot = circuit_chunk(c, column, band);
    ash_circuit_chunk *const chunk = *slot =
        ash_label_window(c->labeller, *slot, c->env->allocator);
    c->failed |= !chunk;
    if (chunk) ash_find_scorching(c, chunk);
    columns_set(&c->bands[band].sources, column, chunk && chunk->has_sources);
    columns_set(&c->bands[band].switches, column, chunk && chunk->has_switches);
    return chunk;
}

static inline ash_conductor_ref conductor_in(ash_circuit_chunk *chunk, unsigned x, unsigned y) {
    const int number = chunk ? chunk->labels[y % CHUNK_HEIGHT][x % CHUNK_WIDTH] : 0;
    return (ash_conductor_ref){chunk, number ? &chunk->conductors[number - 1] : NULL};
}

ash_conductor_ref ash_conductor_at(ash_circuits *c, int x, int y) {
    if (!grid_contains(c->env->grid, x, y)) return (ash_conductor_ref){0};
    const int column = x / CHUNK_WIDTH, band = y / CHUNK_HEIGHT;
    ash_circuit_chunk *chunk = *circuit_chunk(c, column, band);
    if (!chunk) {
        ash_read_window(c->labeller, c->env->grid, column * CHUNK_WIDTH, band * CHUNK_HEIGHT);
        chunk = label(c, column, band);
    }
    return conductor_in(chunk, (unsigned)x, (unsigned)y);
}

const ash_conductor *ash_live_conductor_at(const ash_circuits *c, int x, int y) {
    if (!grid_contains(c->env->grid, x, y)) return NULL;
    ash_circuit_chunk *const chunk = *circuit_chunk(c, x / CHUNK_WIDTH, y / CHUNK_HEIGHT);
    const ash_conductor *conductor = conductor_in(chunk, (unsigned)x, (unsigned)y).conductor;
    return conductor_is_live(c, conductor) ? conductor : NULL;
}

static bool window_drives(const ash_circuits *c, const ash_kind_window *window) {
    for (int y = 1; y <= CHUNK_HEIGHT; y++) {
        for (int x = 1; x <= CHUNK_WIDTH; x++) {
            const ash_cell_kind kind = window->kinds[y][x];
            const ash_material_props *props = kind_props(c->env->materials, kind);
            if (props->switches.on || props->electric.role == ELECTRIC_SOURCE) return true;
        }
    }
    return false;
}

// A chunk that no current reaches is forgotten when it may have changed. Should it come to touch
// something live, that shows in the ring of a chunk which the search did reach.
static void look_again(ash_circuits *c, int column, int band) {
    const ash_grid *grid = c->env->grid;
    const int left = column * CHUNK_WIDTH, top = band * CHUNK_HEIGHT;
    ash_circuit_chunk **const slot = circuit_chunk(c, column, band);
    if (*slot && (*slot)->wave < c->first_wave && !(*slot)->has_sources && !(*slot)->has_switches) {
        ash_release(c->env->allocator, *slot);
        *slot = NULL;
    }
    if (!*slot && !ash_may_drive(c->labeller, grid, left, top)) return;
    columns_add(&c->bands[band].due, column);
    const ash_kind_window *window = ash_read_window(c->labeller, grid, left, top);
    if (*slot && !memcmp(window, &(*slot)->window, sizeof *window)) {
        c->search_due |= ash_find_scorching(c, *slot);
    } else if (*slot || window_drives(c, window)) {
        label(c, column, band);
        c->search_due = true;
    }
}

static void look_at_columns(ash_circuits *c, ash_columns columns, int band) {
    for (int w = 0; w < BAND_WORDS; w++)
        while (columns.word[w]) look_again(c, w * 64 + take_lowest_bit(&columns.word[w]), band);
}

// A chunk's ring lies in its neighbors, so they are looked at too.
static void look_at_restored(ash_circuits *c, int band) {
    const ash_band *bands = c->env->grid->chunks.bands;
    ash_columns near = {{0}};
    uint8_t columns[MAX_CHUNK_COLUMNS];
    for (int b = band - 1; b <= band + 1; b++) {
        for (int i = columns_list(&bands[b].restored, columns); i-- > 0;) {
            const int last = min_int(columns[i] + 1, c->column_count - 1);
            for (int column = max_int(columns[i] - 1, 0); column <= last; column++)
                columns_add(&near, column);
        }
    }
    look_at_columns(c, near, band);
}

// Dirty marks last for two ticks, and there is an update in every tick, so none is missed.
static void look_at_changes(ash_circuits *c, bool everywhere) {
    ash_chunks *const chunks = &c->env->grid->chunks;
    for (int band = 0; (everywhere || c->restored) && band < c->band_count; band++) {
        if (everywhere) {
            look_at_columns(c, ash_chunks_occupied(chunks, band), band);
        } else {
            look_at_restored(c, band);
        }
    }
    for (int band = 0; (everywhere || c->restored) && band < c->band_count; band++)
        chunks->bands[band].restored = (ash_columns){{0}};
    const ash_band_range range = ash_chunks_awake_range(chunks);
    for (int band = range.first; !everywhere && band <= range.last; band++)
        look_at_columns(c, ash_chunks_near_dirty(chunks, band), band);
}

static inline void reach(ash_circuits *c, ash_conductor_ref ref) {
    if (ref.chunk) ref.chunk->wave = c->wave;
    if (!ref.conductor || ref.conductor->wave >= c->first_wave) return;
    ref.conductor->wave = c->wave;
    conductors_add(c, &c->live, ref);
}

// Follows a link straight through a crossing.
static void pass_crossing(ash_circuits *c, ash_conductor_ref from, const ash_link *link) {
    int x = from.chunk->left + link->x, y = from.chunk->top + link->y;
    for (ash_link_type type = LINK_CROSSING; type == LINK_CROSSING; x += link->dx, y += link->dy) {
        const ash_conductor_ref next = ash_conductor_at(c, x, y);
        if (!next.conductor) return;
        type = ash_link_between(c->env->materials, from.conductor->kind, next.conductor->kind);
        if (type == LINK_CURRENT || type == LINK_CROSSING) reach(c, next);
    }
}

// Goes on from the conductors in `live` from `next` on, and returns how many that then has.
static size_t spread(ash_circuits *c, size_t next) {
    for (; next < c->live.count; next++) {
        const ash_conductor_ref ref = c->live.items[next];
        if (ref.conductor->scorches || conductor_props(c, ref.conductor)->powered.acts)
            conductors_add(c, &c->devices, ref);
        EACH_LINK(link, ref) {
            if (link->type == LINK_CURRENT)
                reach(c, ash_conductor_at(c, ref.chunk->left + link->x, ref.chunk->top + link->y));
            if (link->type == LINK_CROSSING) pass_crossing(c, ref, link);
        }
    }
    return next;
}

static void reach_sources(ash_circuits *c, ash_circuit_chunk *chunk) {
    for (int i = 0; i < chunk->conductor_count; i++) {
        ash_conductor *const conductor = &chunk->conductors[i];
        if (conductor_props(c, conductor)->electric.role == ELECTRIC_SOURCE &&
            kind_is_closed(c->env->materials, conductor->kind))
            reach(c, (ash_conductor_ref){chunk, conductor});
    }
}

// An arc carries current only while the place that it comes from is live, so two electrodes cannot
// keep each other going.
static void follow_arcs(ash_circuits *c) {
    c->wave++;
    for (size_t i = 0; i < c->discharges->arcs.count; i++) {
        const ash_arc arc = c->discharges->arcs.items[i];
        const ash_conductor *from =
            ash_live_conductor_at(c, arc.from_x - c->origin.x, arc.from_y - c->origin.y);
        if ((arc.x != arc.from_x || arc.y != arc.from_y) && (!from || from->wave == c->wave))
            continue;
        ash_conductor_ref to = ash_conductor_at(c, arc.x - c->origin.x, arc.y - c->origin.y);
        if (to.conductor && !kind_is_closed(c->env->materials, to.conductor->kind))
            to.conductor = NULL;
        reach(c, to);
    }
}

static void search(ash_circuits *c) {
    c->first_wave = ++c->wave;
    c->live.count = c->devices.count = 0;
    uint8_t columns[MAX_CHUNK_COLUMNS];
    for (int band = 0; band < c->band_count; band++) {
        ash_circuit_band *const sets = &c->bands[band];
        sets->due = sets->switches;
        const int count = columns_list(&sets->sources, columns);
        for (int i = 0; i < count; i++) reach_sources(c, *circuit_chunk(c, columns[i], band));
    }
    size_t done = 0;
    do {
        done = spread(c, done);
        follow_arcs(c);
    } while (done < c->live.count);
}

bool ash_circuits_update(ash_circuits *c) {
    const ash_grid *grid = c->env->grid;
    const bool needed = grid->heat_flags & HEAT_FLAG_ELECTRIC;
    const bool moved = c->origin.x != grid->origin.x || c->origin.y != grid->origin.y;
    if (c->failed || (c->chunks && (!needed || moved))) ash_circuits_clear(c);
    if (!needed || c->current) return needed;
    const bool fresh = !c->chunks;
    if (fresh && !ash_circuits_start(c)) return false;
    // A search makes every switch due, and some may have been waiting.
    c->search_due |= memcmp(&c->running, &grid->running, sizeof c->running) != 0;
    c->running = grid->running;
    look_at_changes(c, fresh);
    if (!c->failed && (fresh || c->restored || c->search_due)) search(c);
    c->current = true;
    c->restored = c->search_due = false;
    return !c->failed;
}
