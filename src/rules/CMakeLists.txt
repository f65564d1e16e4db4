target_sources(ashfall PRIVATE
    balance.c blast.c burn.c corrode.c cycles.c drains.c fly.c heat_changes.c land.c marks.c noise.c passes.c pressure.c react.c rules.c slabs.c
    sweep.c splash.c)
ashfall_kernel_sources(contact.c drift.c fall.c fall_apply.c flood.c flow.c heat.c level.c mark_chunk.c siphon.c slide.c step.c tumble.c)
