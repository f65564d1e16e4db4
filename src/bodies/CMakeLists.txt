include(Chipmunk)
target_sources(ashfall PRIVATE
    blast.c broadphase.c buoyancy.c carry.c collapse.c commands.c contacts.c damage.c displace.c
    draw.c edits.c flow.c hinge.c islands.c joints.c loosen.c make.c measure.c move.c powder.c read_back.c
    rope.c solver.c split.c store.c support.c surface.c)
ashfall_chipmunk(${CMAKE_CURRENT_SOURCE_DIR}/solver.c)
