target_sources(ashfall PRIVATE blast.c health.c jostle.c orders.c senses.c space.c tick.c walk.c)
