#include "rules/slabs.h"

enum { MOST_BANDS = ASH_MAX_WORLD_SIDE / CHUNK_HEIGHT };

void ash_cut_slabs(ash_slabs *slabs, const ash_jobs *jobs, ash_band_range bands,
                   ash_band_cost *cost, const void *data) {
    const int most = min_int(jobs->threads, (bands.last - bands.first + 1) / LEAST_SLAB_BANDS);
    int costs[MOST_BANDS];
    int64_t total = 0, passed = 0;
    for (int band = bands.first; most > 1 && band <= bands.last; band++)
        total += costs[band] = cost(data, band);
    const int count = slabs->count =
        max_int(total / LEAST_SLAB_COST < most ? (int)(total / LEAST_SLAB_COST) : most, 1);
    slabs->bottom[0] = bands.last;
    for (int slab = 1, band = bands.last; slab < count; slab++) {
        const int lowest = slabs->bottom[slab - 1] - LEAST_SLAB_BANDS;
        const int highest = bands.first - 1 + (count - slab) * LEAST_SLAB_BANDS;
        while (band > highest && (band > lowest || passed + costs[band] / 2 < total * slab / count))
            passed += costs[band--];
        slabs->bottom[slab] = band;
    }
    slabs->bottom[count] = bands.first - 1;
}

void ash_note_dirty_bands(ash_chunks *chunks, ash_band_range bands) {
    for (int band = bands.first; band <= bands.last; band++) {
        if (!columns_any(&chunks->bands[band].dirty)) continue;
        chunks->first_live = min_int(chunks->first_live, band);
        chunks->last_live = max_int(chunks->last_live, band);
    }
}
