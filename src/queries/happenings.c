// Reading the notes that the rules have kept of the last step.
#include "queries/query.h"

static ash_happening happening_in(const ash_happening_log *book, ash_happening_kind kind,
                                  int column, int band) {
    const ash_happening_tally *note = happenings_find(book, kind, column, band);
    const double x = (double)note->x_sum / note->cells, y = (double)note->y_sum / note->cells;
    return (ash_happening){kind, (int)note->cells, (float)(column * CHUNK_WIDTH + x + 0.5),
                           (float)(band * CHUNK_HEIGHT + y + 0.5), note->material};
}

int ash_world_happenings(const ash_world *world, ash_happening *happenings, int capacity) {
    if (!world) return 0;
    const ash_happening_log *book = &world->grid.happenings;
    uint8_t columns[MAX_CHUNK_COLUMNS];
    int count = 0;
    for (int band = 0; band < world->grid.chunks.band_count; band++) {
        if (book->bands[band].step != book->step) continue;
        for (ash_happening_kind kind = 0; kind < ASH_HAPPENING_KIND_COUNT; kind++) {
            const int noted = columns_list(&book->bands[band].noted[kind], columns);
            for (int i = 0; i < noted; i++, count++)
                if (happenings && count < capacity)
                    happenings[count] = happening_in(book, kind, columns[i], band);
        }
    }
    return count;
}
