# Hosts see plugin_api/ and nothing of renderer/. They open the plugin at run time.
find_package(CLI11 2.4 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(lucida_cli ${cli_sources})
set_target_properties(lucida_cli PROPERTIES OUTPUT_NAME lucida)
# Nothing here is hot, and the header-only libraries compile much sooner this way.
target_compile_options(lucida_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
target_link_libraries(lucida_cli PRIVATE lucida_plugin_api CLI11::CLI11 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

add_executable(swap_integrators examples/swap_integrators.c)
target_compile_options(swap_integrators PRIVATE -Wpedantic)
target_link_libraries(swap_integrators PRIVATE lucida_plugin_api ${CMAKE_DL_LIBS})

add_custom_target(product)
add_dependencies(product lucida lucida_cli)

add_subdirectory(worker)
add_dependencies(product lucida_isolated)
