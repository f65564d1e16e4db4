target_sources(ashfall PRIVATE
    blast.c burn.c corrode.c fly.c gust.c heat_changes.c noise.c passes.c plumb.c pressure.c react.c rules.c
    sweep.c splash.c tumble.c)
ashfall_kernel_sources(contact.c descent.c drift.c fall.c flood.c flow.c heat.c level.c slide.c step.c wind.c)
