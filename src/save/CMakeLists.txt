target_sources(ashfall PRIVATE cells.c check.c journal.c load.c pack.c pages.c parts.c records.c save.c unpack.c writer.c)
