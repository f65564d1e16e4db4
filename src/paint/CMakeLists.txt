target_sources(ashfall PRIVATE bodies.c canvas.c changes.c heat.c paint.c palette.c patterns.c)
target_sources(ashfall PRIVATE bodies.c canvas.c figure.c paint.c palette.c patterns.c)
ashfall_kernel_sources(light.c tile.c)
