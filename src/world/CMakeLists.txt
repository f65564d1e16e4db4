target_sources(ashfall PRIVATE
    anywhere.c limit.c live_area.c paging.c window.c
    blast.c combat.c body_calls.c body_queries.c brush.c character_calls.c command_state.c command_table.c commands.c electricity.c fill.c
    flow.c hash.c heat.c inspect.c light_calls.c paste.c queries.c recast.c recording.c schedule.c settings.c snapshot.c
    snapshot_cells.c snapshot_state.c state.c timed_command.c world.c)
