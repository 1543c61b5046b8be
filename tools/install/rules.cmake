# What `cmake --install` and CPack lay out. Nothing in it names the prefix, so the whole tree can be moved.

set(private_folder lib/loopsim)
set(model_folder ${private_folder}/model)

# The command. Not `install(TARGETS)`: that leaves the compiler's own RPATH in the copy, and pads the one in
# build/loopsim with empty entries, which mean the working directory.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH toolchain_programs)
cmake_path(GET toolchain_programs PARENT_PATH environment)
find_library(MODEL_UV_LIBRARY libuv.so REQUIRED)
find_library(MODEL_FMT_LIBRARY libfmt.so REQUIRED)
install(CODE "set(binary [[$<TARGET_FILE:loopsim>]])")
configure_file(${CMAKE_CURRENT_LIST_DIR}/runtime.cmake.in install_runtime.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/install_runtime.cmake)

install(FILES README.md CHANGELOG.md LICENSE NOTICE.md DESTINATION share/doc/loopsim)
install(DIRECTORY docs DESTINATION share/doc/loopsim)

set(completions ${PROJECT_BINARY_DIR}/completions)
file(MAKE_DIRECTORY ${completions})
foreach(shell bash zsh fish)
  add_custom_command(TARGET loopsim POST_BUILD COMMAND loopsim completion ${shell} > ${completions}/${shell} VERBATIM)
endforeach()
install(FILES ${completions}/bash DESTINATION share/bash-completion/completions RENAME loopsim)
install(FILES ${completions}/zsh DESTINATION share/zsh/site-functions RENAME _loopsim)
install(FILES ${completions}/fish DESTINATION share/fish/vendor_completions.d RENAME loopsim.fish)

# The loop model, as `loopsim::loopsim`. It brings its own unordered_dense, whose layout is part of the ABI.
install(FILES $<TARGET_FILE:loopsim_model> DESTINATION ${model_folder})
install(DIRECTORY sim/core sim/figures sim/io sim/loop sim/threads sim/trace DESTINATION include/loopsim/sim
        FILES_MATCHING PATTERN *.h PATTERN leak_check.h EXCLUDE
        REGEX "/real_(backend|pool|signals|sockets)\\.h$" EXCLUDE) # Those need <uv.h>.
find_path(DENSE_INCLUDE ankerl/unordered_dense.h REQUIRED)
install(DIRECTORY ${DENSE_INCLUDE}/ankerl DESTINATION include/loopsim)

include(CMakePackageConfigHelpers)
string(REGEX MATCH "^[0-9]+" gcc_major ${CMAKE_CXX_COMPILER_VERSION})
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/loopsim-config.cmake.in loopsim-config.cmake
                              INSTALL_DESTINATION lib/cmake/loopsim NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(loopsim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/loopsim-config.cmake ${PROJECT_BINARY_DIR}/loopsim-config-version.cmake
        DESTINATION lib/cmake/loopsim)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME loopsim-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CHECKSUM SHA256)
include(CPack)
