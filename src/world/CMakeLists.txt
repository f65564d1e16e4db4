target_sources(ashfall PRIVATE
    blast.c body_calls.c body_queries.c brush.c character_calls.c commands.c hash.c heat.c queries.c
    schedule.c world.c)
target_sources(ashfall PRIVATE body_calls.c body_queries.c brush.c character_calls.c commands.c hash.c queries.c schedule.c world.c)
target_sources(ashfall PRIVATE errand.c recording.c snapshot.c snapshot_cells.c snapshot_state.c
    state.c)
target_sources(ashfall PRIVATE inspect.c)
target_sources(ashfall PRIVATE paste.c)
target_sources(ashfall PRIVATE recast.c)
