target_sources(ashfall PRIVATE
    blast.c body_contact.c commands.c head_load.c health.c sensors.c space.c tick.c walk.c)
