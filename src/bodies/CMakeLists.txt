target_sources(ashfall PRIVATE
    blast.c broadphase.c buoyancy.c carry.c collapse.c commands.c damage.c displace.c
    draw.c edits.c flow.c fragments.c loosen.c make.c marks.c measure.c packing.c raster.c
    read_back.c rebase.c runs.c share.c split.c store.c support.c surface.c)

# Motion, contacts and joints.
target_sources(ashfall PRIVATE
    box_contacts.c cell_contacts.c contact_cache.c contacts.c cord.c
    disc_contacts.c hinge.c islands.c joint_blocks.c joint_rows.c joint_solver.c joints.c move.c pairs.c powder.c
    rope.c sleep.c slider.c soft_contacts.c solver.c spring.c weld.c)
ashfall_kernel_sources(contact_solver.c)
