# One library from the sources in the given folders. What each may use is what it links.
function(loopsim_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
  compile_by_folder(${name})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

find_path(V8_INCLUDE v8.h PATH_SUFFIXES node REQUIRED)
find_library(V8_LIBRARY libnode.so.137 REQUIRED)
find_library(UV_LIBRARY uv REQUIRED)
find_library(TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter REQUIRED)
find_library(ZLIB_LIBRARY z REQUIRED)

# These are not linked, but loaded on first use: see node/late_library.h.
foreach(library libbrotlidec.so.1 libbrotlienc.so.1 libcrypto.so.3)
  find_library(FILE_OF_${library} ${library} REQUIRED)
  list(APPEND late_libraries ${FILE_OF_${library}})
endforeach()
set(late_libraries ${late_libraries} PARENT_SCOPE)

set(grammar ${PROJECT_SOURCE_DIR}/node_modules/tree-sitter-javascript/src)
add_library(javascript_grammar STATIC ${grammar}/parser.c ${grammar}/scanner.c)
target_include_directories(javascript_grammar PRIVATE ${grammar})

set(tools ${PROJECT_SOURCE_DIR}/tools/compile)

add_executable(slim_libnode ${tools}/slim_libnode.cpp)
target_link_libraries(slim_libnode PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
set(slim_v8 ${CMAKE_CURRENT_BINARY_DIR}/libnode-v8.so)
add_custom_command(
  OUTPUT ${slim_v8}
  COMMAND slim_libnode ${V8_LIBRARY} ${slim_v8} libbrotlidec libbrotlienc libcares libcrypto libnghttp2 libsqlite3
          libssl libuv libzstd
  DEPENDS slim_libnode ${V8_LIBRARY})
add_custom_target(slim_v8 DEPENDS ${slim_v8})

add_library(v8 INTERFACE)
add_dependencies(v8 slim_v8)
target_include_directories(v8 SYSTEM INTERFACE ${V8_INCLUDE})
target_compile_options(v8 INTERFACE -fno-rtti) # As V8 is built; we derive from its classes.
target_link_libraries(v8 INTERFACE ${slim_v8})

# The JavaScript library goes into the binary twice: as text, and as V8's bytecode for that text.
file(GLOB_RECURSE library_scripts CONFIGURE_DEPENDS js/lib/*.ts node/lib/*.ts node/lib/*.json web/lib/*.ts web/lib/*.json)
add_custom_command(
  OUTPUT builtin_sources.cpp
  COMMAND ${NODE} ${tools}/bundle.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${library_scripts} ${tools}/bundle.mjs ${tools}/patches.mjs ${tools}/stream_package.mjs
          ${tools}/stream_patches.mjs ${PROJECT_SOURCE_DIR}/package.json)
add_library(builtin_sources STATIC builtin_sources.cpp)
target_include_directories(builtin_sources PUBLIC ${PROJECT_SOURCE_DIR})
add_executable(precompile ${tools}/precompile.cpp)
target_link_libraries(precompile PRIVATE builtin_sources v8 fmt::fmt)
add_custom_command(
  OUTPUT builtin_code.cpp builtin_code.bin
  COMMAND precompile ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS precompile)
add_library(builtin_code STATIC builtin_code.cpp)
target_link_libraries(builtin_code PUBLIC builtin_sources)
target_compile_options(builtin_sources PRIVATE -Wno-overlength-strings)
target_compile_options(builtin_code PRIVATE -Wno-c++26-extensions) # For #embed.

loopsim_library(loopsim_model core figures io loop threads trace)
target_link_libraries(loopsim_model PUBLIC fmt::fmt unordered_dense::unordered_dense ${UV_LIBRARY} PRIVATE nlohmann_json::nlohmann_json)

loopsim_library(loopsim_node js node web workers run)
target_link_libraries(loopsim_node PUBLIC loopsim_model PRIVATE v8 builtin_code javascript_grammar ${TREE_SITTER_LIBRARY})
target_link_libraries(loopsim_node PRIVATE ${ZLIB_LIBRARY} ${CMAKE_DL_LIBS})
target_compile_definitions(loopsim_node PRIVATE ZLIB_CONST)

# ... and a third time, loaded already, in V8's snapshots. A program that runs JavaScript links `builtin_snapshots`.
add_executable(snapshot ${tools}/snapshot.cpp)
target_link_libraries(snapshot PRIVATE loopsim_node)
add_custom_command(
  OUTPUT builtin_snapshots.cpp builtin_snapshots.bin
  COMMAND snapshot ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS snapshot)
add_library(builtin_snapshots OBJECT builtin_snapshots.cpp)
target_compile_options(builtin_snapshots PRIVATE -Wno-c++26-extensions)

loopsim_library(loopsim_scenario scenario)
target_link_libraries(loopsim_scenario PUBLIC loopsim_model PRIVATE nlohmann_json::nlohmann_json)

loopsim_library(loopsim_explore explore)
target_link_libraries(loopsim_explore PUBLIC loopsim_node loopsim_scenario PRIVATE nlohmann_json::nlohmann_json)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS report/page/*)
add_custom_command(
  OUTPUT page_template.cpp
  COMMAND ${NODE} ${tools}/bundle_page.mjs ${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp
  DEPENDS ${page_sources} ${tools}/bundle_page.mjs)
loopsim_library(loopsim_report report)
target_sources(loopsim_report PRIVATE page_template.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
target_link_libraries(loopsim_report PUBLIC loopsim_explore PRIVATE nlohmann_json::nlohmann_json)

loopsim_library(loopsim_check check compare emit verify)
target_link_libraries(loopsim_check PUBLIC loopsim_explore PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
