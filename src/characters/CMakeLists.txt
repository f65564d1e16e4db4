target_sources(ashfall PRIVATE bear.c blast.c health.c jostle.c orders.c senses.c space.c tick.c walk.c)
