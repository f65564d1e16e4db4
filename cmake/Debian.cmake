# One .deb with the program, both libraries, the headers and the docs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Ashfall contributors")
set(CPACK_PACKAGE_DESCRIPTION
    "A small, deterministic C library for games, and a program that plays and renders its scenes.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the static library and ashfall.pc ask for.
if(NOT ASHFALL_BUNDLE)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "pkgconf, libyaml-dev, libpng-dev, zlib1g-dev")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-inter")
include(CPack)
