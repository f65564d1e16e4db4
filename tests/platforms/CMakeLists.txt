add_executable(ashfall_hashes hashes.c)
target_link_libraries(ashfall_hashes PRIVATE ashfall)
ashfall_strict(ashfall_hashes)
