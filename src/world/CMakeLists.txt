target_sources(ashfall PRIVATE brush.c commands.c hash.c queries.c schedule.c world.c)
