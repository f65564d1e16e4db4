target_sources(ashfall PRIVATE
    anywhere.c blast.c body_calls.c body_queries.c brush.c cell_calls.c character_calls.c combat.c
    command_check.c command_state.c command_table.c commands.c count.c electricity.c events.c fill.c
    flow.c ground.c hash.c heat.c inspect.c light_calls.c lightning.c limit.c live_area.c paging.c
    paste.c queries.c recast.c recording.c schedule.c settings.c snapshot.c snapshot_cells.c
    snapshot_state.c state.c timed_command.c window.c world.c)
