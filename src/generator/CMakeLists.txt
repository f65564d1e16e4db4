target_sources(ashfall PRIVATE generator.c pools.c props.c read.c)
ashfall_kernel_sources(caves.c cells.c)
ashfall_embed(ash_embedded_generator ${PROJECT_SOURCE_DIR}/data/generator.yaml)
