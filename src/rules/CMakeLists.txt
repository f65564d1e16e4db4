target_sources(ashfall PRIVATE burn.c corrode.c fly.c gust.c noise.c pressure.c react.c rules.c sweep.c tumble.c)
ashfall_kernel_sources(contact.c drift.c fall.c flood.c flow.c level.c slide.c wind.c)
