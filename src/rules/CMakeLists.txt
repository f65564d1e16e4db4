ashfall_kernel_sources(fall.c)
