target_sources(ashfall PRIVATE
    blast.c body_calls.c body_queries.c brush.c character_calls.c commands.c hash.c heat.c queries.c
    schedule.c world.c)
