target_sources(ashfall PRIVATE happenings.c outlines.c ray.c regions.c room.c)
