target_sources(ashfall PRIVATE body_calls.c body_queries.c brush.c character_calls.c commands.c hash.c queries.c schedule.c world.c)
