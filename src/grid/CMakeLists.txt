target_sources(ashfall PRIVATE chunks.c grid.c shape.c slide.c)
