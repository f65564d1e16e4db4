target_sources(ashfall PRIVATE arcs.c circuits.c conductors.c devices.c lightning.c power.c switches.c)
