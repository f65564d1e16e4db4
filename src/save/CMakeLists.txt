target_sources(ashfall PRIVATE cells.c check.c load.c pack.c records.c save.c unpack.c)
