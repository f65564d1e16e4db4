# Installs the libraries with a CMake package and ashfall.pc. Both work wherever they are moved to.
include(CMakePackageConfigHelpers)

install(TARGETS ashfall EXPORT ashfall INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(ASHFALL_SHARED)
    install(TARGETS ashfall_shared EXPORT ashfall INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ashfall TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC)

set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/ashfall)
install(EXPORT ashfall NAMESPACE ashfall:: FILE ashfall-targets.cmake DESTINATION ${folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/ashfall-config.cmake.in ashfall-config.cmake @ONLY)
write_basic_package_version_file(ashfall-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ashfall-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/ashfall-config-version.cmake DESTINATION ${folder})

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN ASHFALL_SYSTEM_MODULES " " modules)
set(libraries -lm)
if(ASHFALL_THREADS AND NOT WIN32)
    string(APPEND libraries " -pthread")
endif()
# With no shared library, every link is a static one.
if(ASHFALL_SHARED)
    set(links "Requires.private: ${modules}\nLibs.private: ${libraries}\nLibs: -L\${libdir} -lashfall")
else()
    set(links "Requires: ${modules}\nLibs: -L\${libdir} -lashfall ${libraries}")
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/ashfall.pc.in ashfall.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ashfall.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
