target_sources(ashfall PRIVATE
    blast.c burn.c corrode.c fly.c gust.c heat_changes.c noise.c plumb.c pressure.c react.c rules.c
    sweep.c tumble.c)
ashfall_kernel_sources(contact.c drift.c fall.c flood.c flow.c heat.c level.c slide.c wind.c)
