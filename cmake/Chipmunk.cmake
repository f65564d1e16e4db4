# Chipmunk2D, compiled into the library with no symbols of its own, so that it cannot clash with a
# game's. Only src/bodies/solver.c calls it. Packaged builds print, abort and use fast math.
include(Sources)
ashfall_source(chipmunk VERSION 7.0.3 NOTICE LICENSE.txt DEBIAN chipmunk
    URL https://github.com/slembcke/Chipmunk2D/archive/refs/tags/Chipmunk-7.0.3.tar.gz
    SHA256 1e6f093812d6130e45bdf4cb80280cb3c93d1e1833d8cf989d554d7963b7899a)

# ashfall_chipmunk(<file>): lets this one file of the library include <chipmunk_solver.h>.
#
# That header holds the solver's source, with every function made static. So the compiler inlines
# its inner step, and drops all that we do not call: spaces, allocation and trigonometry.
function(ashfall_chipmunk caller)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/chipmunk)
    set(source "")
    foreach(name cpArbiter cpConstraint cpPivotJoint cpSlideJoint)
        file(READ ${chipmunk_SOURCE_DIR}/src/${name}.c text)
        # Each joint's file has the same private names.
        set(private "preStep|applyCachedImpulse|applyImpulse|getImpulse|klass")
        string(REGEX REPLACE "([\n)&]|Class )(${private})([(, )])" "\\1${name}_\\2\\3" text "${text}")
        string(APPEND source "${text}\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/chipmunk_solver.h CONTENT "@source@" @ONLY)

    # A function has the linkage of its first declaration.
    set(defined "cp(Arbiter|Constraint[A-HJ-Z]|ConstraintI(nit|sPivot|sSlide)|PivotJoint|SlideJoint)")
    file(GLOB headers ${chipmunk_SOURCE_DIR}/include/chipmunk/*.h)
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(REGEX REPLACE "\n(CP_EXPORT +|)((void|int|cp[A-Za-z]+)[ *]+${defined}[A-Za-z0-9]*\\()"
               "\nstatic inline \\2" text "${text}")
        cmake_path(GET header FILENAME name)
        file(CONFIGURE OUTPUT ${folder}/chipmunk/${name} CONTENT "@text@" @ONLY)
    endforeach()

    target_include_directories(ashfall SYSTEM PRIVATE ${folder})
    set_source_files_properties(${caller} TARGET_DIRECTORY ashfall PROPERTIES
        COMPILE_DEFINITIONS "NDEBUG;CP_USE_DOUBLES=1;CP_USE_CGTYPES=0")
endfunction()
