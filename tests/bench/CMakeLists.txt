# The programs that ./dev bench runs.
add_executable(bench_host host.c)
target_compile_definitions(bench_host PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(bench_host PRIVATE lucida_plugin_api ${CMAKE_DL_LIBS})

add_executable(bench_sphere_callback EXCLUDE_FROM_ALL sphere_callback.cpp)
target_compile_options(bench_sphere_callback PRIVATE -march=x86-64-v3 -fno-math-errno)
target_link_libraries(bench_sphere_callback PRIVATE lucida_renderer)

add_custom_target(bench)
add_dependencies(bench product bench_host bench_sphere_callback)
