target_sources(ashfall PRIVATE
    blast.c body_contact.c coating.c commands.c head_load.c health.c ragdoll.c sensors.c
    space.c tick.c walk.c)
