target_sources(ashfall PRIVATE
    bodies.c shots.c canvas.c changes.c electricity.c figure.c foam.c heat.c paint.c palette.c patterns.c rims.c texture.c)
ashfall_kernel_sources(light.c tile.c)
