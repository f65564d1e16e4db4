// Reads the tallies of the last step; see grid/happenings.h.
#include "queries/query.h"

static ash_happening happening_in(const ash_happening_log *log, int slot, int column, int band) {
    const ash_happening_tally *tally = happenings_find(log, slot, column, band);
    const ash_happening_kind kind =
        slot < ASH_HAPPENING_KIND_COUNT ? (ash_happening_kind)slot : ASH_REACTED;
    const double x = (double)tally->x_sum / tally->cells, y = (double)tally->y_sum / tally->cells;
    return (ash_happening){kind,
                           (int)tally->cells,
                           (float)(log->origin_x + column * CHUNK_WIDTH + x + 0.5),
                           (float)(log->origin_y + band * CHUNK_HEIGHT + y + 0.5),
                           tally->material,
                           tally->other};
}

int ash_world_happenings(const ash_world *world, ash_happening *happenings, int capacity) {
    if (!world) return 0;
    const ash_happening_log *log = &world->grid.happenings;
    uint8_t columns[MAX_CHUNK_COLUMNS];
    int count = 0;
    for (int band = 0; band < world->grid.chunks.band_count; band++) {
        if (log->bands[band].step != log->step) continue;
        for (int slot = 0; slot < HAPPENING_SLOTS; slot++) {
            const int counted = columns_list(&log->bands[band].counted[slot], columns);
            for (int i = 0; i < counted; i++, count++)
                if (happenings && count < capacity)
                    happenings[count] = happening_in(log, slot, columns[i], band);
        }
    }
    return count;
}
