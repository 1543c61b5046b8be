# One library from the sources in the given folders. What each may use is what it links.
function(loopsim_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

find_path(V8_INCLUDE v8.h PATH_SUFFIXES node REQUIRED)
find_library(V8_LIBRARY libnode.so.137 REQUIRED)
find_library(TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter REQUIRED)

set(grammar ${PROJECT_SOURCE_DIR}/node_modules/tree-sitter-javascript/src)
add_library(javascript_grammar STATIC ${grammar}/parser.c ${grammar}/scanner.c)
target_include_directories(javascript_grammar PRIVATE ${grammar})

file(GLOB_RECURSE library_scripts CONFIGURE_DEPENDS node/lib/*.ts node/lib/*.json)
add_custom_command(
  OUTPUT builtin_sources.cpp
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/bundle.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${library_scripts} ${PROJECT_SOURCE_DIR}/tools/bundle.mjs ${PROJECT_SOURCE_DIR}/package.json
  COMMENT "Bundling the JavaScript library")

loopsim_library(loopsim_model core io loop)
target_link_libraries(loopsim_model PUBLIC fmt::fmt)

loopsim_library(loopsim_node js node)
target_sources(loopsim_node PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_sources.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/builtin_sources.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
target_include_directories(loopsim_node SYSTEM PRIVATE ${V8_INCLUDE})
target_compile_options(loopsim_node PRIVATE -fno-rtti) # As V8 is built; we derive from its classes.
target_link_libraries(loopsim_node PUBLIC loopsim_model PRIVATE ${V8_LIBRARY} javascript_grammar ${TREE_SITTER_LIBRARY})

loopsim_library(loopsim_scenario scenario)
target_link_libraries(loopsim_scenario PUBLIC loopsim_model PRIVATE nlohmann_json::nlohmann_json)

loopsim_library(loopsim_check check)
target_link_libraries(loopsim_check PUBLIC loopsim_node loopsim_scenario PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
