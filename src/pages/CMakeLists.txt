target_sources(ashfall PRIVATE page.c store.c)
