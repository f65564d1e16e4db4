target_sources(ashfall PRIVATE page.c spill.c spill_file.c store.c)
