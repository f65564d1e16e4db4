// The list of terrain edits that the collapse has yet to act on.
#include "bodies/support.h"

void ash_bodies_add_edit(ash_bodies *bodies, ash_edit_kind kind, ash_strip strip) {
    PUSH(bodies, &bodies->edits,
         (ash_terrain_edit){strip.cells, (uint16_t)strip.left, (uint16_t)strip.y, (uint8_t)kind});
}

void ash_bodies_note_edits(ash_bodies *bodies, ash_edit_kind kind, int x, int y, uint64_t cells) {
    if (kind == EDIT_NONE || !cells) return;
    const int left = x - x % STRIP;
    cells <<= x % STRIP;
    if (bodies->edits.count) {
        ash_terrain_edit *const last = &bodies->edits.items[bodies->edits.count - 1];
        if (last->cells && last->x == left && last->y == y && last->kind == kind) {
            last->cells |= cells;
            return;
        }
    }
    ash_bodies_add_edit(bodies, kind, (ash_strip){cells, left, y});
}

static void gather_chunk(ash_bodies *bodies, ash_chunk_edits *edits, int left, int top) {
    for (int row = 0; row < ASH_COUNT_OF(edits->rows); row++) {
        for (int kind = 0; kind < ASH_COUNT_OF(edits->rows[row]); kind++) {
            ash_bodies_note_edits(bodies, kind, left, top + row - 1, edits->rows[row][kind]);
            edits->rows[row][kind] = 0;
        }
    }
}

void ash_bodies_gather_edits(ash_bodies *bodies, const ash_rules *rules) {
    if (!rules->notes_edits) return;
    const ash_band_range range = ash_chunks_awake_range(&bodies->env->grid->chunks);
    uint8_t columns[MAX_CHUNK_COLUMNS];
    for (int band = range.first; band <= range.last; band++) {
        ash_band_work *const work = &rules->bands[band];
        const int count = columns_list(&work->edited, columns);
        for (int i = 0; i < count; i++)
            gather_chunk(bodies, &work->edits[columns[i]], columns[i] * CHUNK_WIDTH,
                         band * CHUNK_HEIGHT);
        work->edited = (ash_columns){{0}};
    }
}
