# Compiler options, which are written as GCC spells them.

# ashfall_options(<target> <scope> <option>...): target_compile_options, for clang-cl too.
function(ashfall_options target scope)
    if(MSVC)
        list(TRANSFORM ARGN REPLACE "(^|>:)-" "\\1/clang:-")
    endif()
    target_compile_options(${target} ${scope} ${ARGN})
endfunction()

# ashfall_force_include(<target> <scope> <header>): as if each file began by including the header.
function(ashfall_force_include target scope header)
    target_compile_options(${target} ${scope} "SHELL:$<IF:$<BOOL:${MSVC}>,/FI,-include> \"${header}\"")
endfunction()

# ashfall_strict(<target>): the warnings that all source is held to.
function(ashfall_strict target)
    ashfall_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
        -Wvla $<$<BOOL:${ASHFALL_WERROR}>:-Werror>
        # Constants are enums here, and newer Clangs warn when one meets a double.
        $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>
        # MinGW's own isfinite and isnan set it off.
        $<$<BOOL:${MINGW}>:-Wno-float-conversion>)
endfunction()
