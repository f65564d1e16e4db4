include(Chipmunk)
target_sources(ashfall PRIVATE
    blast.c carry.c collapse.c contacts.c damage.c displace.c draw.c edits.c finder.c islands.c
    joints.c loosen.c make.c measure.c medium.c move.c orders.c powder.c read_back.c solver.c
    split.c store.c support.c surface.c)
ashfall_chipmunk(${CMAKE_CURRENT_SOURCE_DIR}/solver.c)
