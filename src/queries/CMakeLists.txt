target_sources(ashfall PRIVATE flow.c happenings.c outlines.c connected.c ray.c regions.c room.c)
