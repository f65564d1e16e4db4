target_sources(ashfall PRIVATE currents.c field.c obstacles.c passage.c probe.c regions.c wind.c)
ashfall_kernel_sources(
    activity.c carry.c contours.c entrain.c forces.c momentum.c move_chunk.c multigrid.c sample.c solver.c)
