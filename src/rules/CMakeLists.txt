target_sources(ashfall PRIVATE burn.c corrode.c fly.c noise.c react.c rules.c sweep.c tumble.c)
ashfall_kernel_sources(contact.c drift.c fall.c flow.c level.c slide.c)
