cmake_minimum_required(VERSION 3.28)
project(loopsim VERSION 0.5.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wno-missing-field-initializers;-Wno-subobject-linkage>")
add_compile_options(-fno-math-errno)
# Loading two fields as one, just after either was stored, makes the processor wait for every store before it.
add_compile_options(-fno-tree-slp-vectorize)

find_package(CLI11 REQUIRED)
find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(unordered_dense REQUIRED)
find_program(NODE node REQUIRED)

# Compiles each folder's sources as one unit, which is several times quicker: most of the time goes on headers.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    # These few share their parent's unit, so that its hot paths are inlined across them.
    string(REGEX REPLACE "^(sim/[a-z]+)/(counting|node|outside|pool|sockets)$" "\\1" folder ${folder})
    string(REPLACE / _ folder ${folder})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

if(LOOPSIM_SANITIZER)
  include(tools/sanitize/rules.cmake)
endif()

add_subdirectory(sim)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(loopsim ${cli_sources})
compile_by_folder(loopsim)
target_compile_definitions(loopsim PRIVATE LOOPSIM_VERSION="${PROJECT_VERSION}")
# The loader seeks each symbol in the libraries in this order, and most are in the first.
target_link_libraries(loopsim PRIVATE stdc++ c)
target_link_libraries(loopsim PRIVATE loopsim_check loopsim_report builtin_snapshots CLI11::CLI11)

include(tools/install/rules.cmake)

enable_testing()
add_subdirectory(tests)
