file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_compile_options(unit_tests PRIVATE -O0) # Test bodies take far longer to optimise than to run.
set_source_files_properties(unit/parser_fuzz_test.cpp unit/scenario_library_test.cpp unit/trace_test.cpp PROPERTIES COMPILE_DEFINITIONS LOOPSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(unit_tests PRIVATE loopsim_check builtin_snapshots doctest::doctest nlohmann_json::nlohmann_json)
add_test(NAME unit COMMAND unit_tests)

add_test(NAME scenarios COMMAND loopsim check scenarios WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# These drive the binary, and several hold it against the Node that runs them.
file(GLOB suites CONFIGURE_DEPENDS *.test.mjs)
foreach(suite ${suites})
  cmake_path(GET suite STEM name)
  add_test(NAME ${name} COMMAND ${NODE} --test ${suite})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT LOOPSIM=$<TARGET_FILE:loopsim>)
endforeach()

if(LOOPSIM_SANITIZER)
  fail_on_sanitizer_reports()
endif()
