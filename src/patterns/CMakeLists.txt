target_sources(ashfall PRIVATE apply.c match.c patterns.c)
ashfall_kernel_sources(survey.c)
