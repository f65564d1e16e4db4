target_sources(ashfall PRIVATE backdrops.c lighting.c lights.c)
