# What every target shares: the language, the warnings, and where programs land.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${WARPGLASS_WERROR})

# The build folder is laid out like an installation, so programs find each other and their data in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT WARPGLASS_WINDOW)
    # The libraries that a worker's archive brings. An old-style path also serves the libraries that those need.
    set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/warpglass)
    add_link_options(LINKER:--disable-new-dtags)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wno-sign-conversion>"
    # Designated initialisers leave defaults out on purpose.
    "$<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers>"
    # GCC 12 sees overlaps inside std::string, and unset members inside std::variant, that cannot happen.
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")

if(WARPGLASS_SANITIZERS)
    set(CMAKE_CXX_FLAGS_RELEASE "-gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all")
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${WARPGLASS_SANITIZERS}>)
    # Linked statically, Clang's runtime would give each program an _exit of its own, which the injector cannot see.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
                    OUTPUT_VARIABLE runtime)
    cmake_path(GET runtime PARENT_PATH runtime)
    add_link_options("$<$<LINK_LANGUAGE:CXX>:-fsanitize=${WARPGLASS_SANITIZERS};-shared-libsan;LINKER:-rpath,${runtime}>")
endif()

# warpglass_compile_by_folder(TARGET) compiles the target's .cpp files of each folder as one unit. Most of a file's
# compile time goes on its headers and their templates, which the files of a folder share. So names in unnamed
# namespaces must differ within a folder.
function(warpglass_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
endfunction()

# warpglass_library(NAME [source...] [LINKS public...] [USES private...])
# With no sources, it takes every .cpp and .h file in and below the current folder.
function(warpglass_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS;USES")
    set(sources ${arg_UNPARSED_ARGUMENTS})
    if(NOT sources)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    endif()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${arg_LINKS} PRIVATE ${arg_USES})
    warpglass_compile_by_folder(${name})
endfunction()

# warpglass_optimise_lightly(TARGET...) is for code that waits for the user, and compiles a third faster that way.
function(warpglass_optimise_lightly)
    if(WARPGLASS_SANITIZERS)
        return()
    endif()
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
    endforeach()
endfunction()

# The product without its tests.
add_custom_target(programs)

# warpglass_program(NAME source... [USES private...])
function(warpglass_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    warpglass_compile_by_folder(${name})
    add_dependencies(programs ${name})
    install(TARGETS ${name} RUNTIME_DEPENDENCY_SET program_libraries)
endfunction()
