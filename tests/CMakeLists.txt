find_package(Catch2 3 REQUIRED)
find_package(OpenImageIO 3.1 REQUIRED)

# Tests of the renderer's parts, in folders that mirror renderer/.
file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS renderer/*.cpp)
add_executable(renderer_tests ${unit_sources})
target_include_directories(renderer_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(renderer_tests PRIVATE -O1)
target_link_libraries(renderer_tests PRIVATE lucida_renderer Catch2::Catch2WithMain OpenImageIO::OpenImageIO)
add_test(NAME renderer COMMAND renderer_tests)
