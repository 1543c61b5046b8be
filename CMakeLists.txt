cmake_minimum_required(VERSION 3.28)
project(loopsim VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wno-missing-field-initializers>")

find_package(CLI11 REQUIRED)
find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(unordered_dense REQUIRED)
find_program(NODE node REQUIRED)

add_subdirectory(sim)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(loopsim ${cli_sources})
target_compile_definitions(loopsim PRIVATE LOOPSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(loopsim PRIVATE loopsim_check CLI11::CLI11)

enable_testing()
add_subdirectory(tests)
