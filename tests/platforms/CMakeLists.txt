add_executable(ashfall_hashes hashes.c)
# The shared library where there is one, since that is the file that a game ships.
target_link_libraries(ashfall_hashes PRIVATE $<IF:$<BOOL:${ASHFALL_SHARED}>,ashfall_shared,ashfall>)
ashfall_strict(ashfall_hashes)
