target_sources(ashfall PRIVATE damage.c flight.c shots.c spray.c targets.c)
