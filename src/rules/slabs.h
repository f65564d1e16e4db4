// Shares bands among threads. Each takes one slab, a range of adjacent bands, and the same thread
// tends to get the lowest one each time, so most cells stay in the cache that they are in.
#pragma once

#include "base/jobs.h"
#include "grid/chunks.h"

// Slab 0 is the lowest, and `bottom[count]` is above them all.
typedef struct ash_slabs {
    int count;
    int bottom[ASH_MAX_THREADS + 1];
} ash_slabs;

// So the bands next to one slab's end are never next to another's.
enum { LEAST_SLAB_BANDS = 3 };

// Less work does not pay for fetching its cells from a core that shares no cache.
enum { LEAST_SLAB_COST = 40000 };

// About how long some work on a band takes, in nanoseconds.
typedef int ash_band_cost(const void *data, int band);

// Gives the slabs equal costs. It makes only as many as pay for their threads.
void ash_cut_slabs(ash_slabs *slabs, const ash_jobs *jobs, ash_band_range bands,
                   ash_band_cost *cost, const void *data);

// Extends the range of live bands over those that threads have marked dirty.
void ash_note_dirty_bands(ash_chunks *chunks, ash_band_range bands);

static inline ash_band_range slab_bands(const ash_slabs *slabs, int slab) {
    return (ash_band_range){slabs->bottom[slab + 1] + 1, slabs->bottom[slab]};
}

// Calls `job` once for each slab, with that as its item.
static inline void slabs_run(const ash_slabs *slabs, const ash_jobs *jobs, ash_job *job,
                             void *data) {
    ash_jobs_run(jobs, slabs->count, job, data, slabs->count);
}
