# Builds everything under a sanitizer. LOOPSIM_SANITIZER is `address`, which brings UBSan with it, or `thread`.
if(LOOPSIM_SANITIZER STREQUAL address)
  # V8 has no type information for `vptr` to read. As shared libraries, the two would not share a log.
  set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_link_options(-static-libasan -static-libubsan)
else()
  set(sanitize -fsanitize=${LOOPSIM_SANITIZER})
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-g1;${sanitize}>")
add_link_options(${sanitize})

set(sanitizer_reports ${PROJECT_BINARY_DIR}/sanitizer-reports)
file(MAKE_DIRECTORY ${sanitizer_reports})
configure_file(${CMAKE_CURRENT_LIST_DIR}/options.c.in sanitizer_options.c @ONLY)
add_library(sanitizer_options OBJECT ${PROJECT_BINARY_DIR}/sanitizer_options.c)
link_libraries($<TARGET_OBJECTS:sanitizer_options>)

# A test may expect a process to fail, or never look at a child's end. So a run of tests ends with a look for reports.
function(fail_on_sanitizer_reports)
  get_property(tests DIRECTORY PROPERTY TESTS)
  set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT LOOPSIM_SANITIZER=${LOOPSIM_SANITIZER})
  set_property(TEST ${tests} PROPERTY FIXTURES_REQUIRED reports)
  set_property(TEST install PROPERTY DISABLED ON) # A sanitized build is not one to install.
  add_test(NAME clear_reports COMMAND find ${sanitizer_reports} -type f -delete)
  add_test(NAME no_reports COMMAND sh -c [[! grep -r '' "$0" --no-filename]] ${sanitizer_reports})
  set_property(TEST clear_reports PROPERTY FIXTURES_SETUP reports)
  set_property(TEST no_reports PROPERTY FIXTURES_CLEANUP reports)
endfunction()
