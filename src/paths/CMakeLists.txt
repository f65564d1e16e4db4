target_sources(ashfall PRIVATE find.c follow.c ledges.c runs.c search.c)
ashfall_kernel_sources(map.c)
