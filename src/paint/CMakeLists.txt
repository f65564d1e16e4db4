target_sources(ashfall PRIVATE
    anywhere.c
    bodies.c shots.c canvas.c changes.c electricity.c figure.c foam.c heat.c paint.c palette.c patterns.c rims.c texture.c)

target_sources(ashfall PRIVATE backdrop.c light_crevices.c light_field.c light_lamps.c optics.c)
ashfall_kernel_sources(
    glow.c light_finish.c light_link.c light_scan.c light_sweep.c light_trace.c tile.c)
