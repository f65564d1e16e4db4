target_sources(ashfall PRIVATE cell_runs.c page.c spill.c spill_file.c store.c)
