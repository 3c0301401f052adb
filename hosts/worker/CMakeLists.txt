# Both carry their own C++ runtime, so that they need nothing but libc wherever they are copied.
find_package(Threads REQUIRED)

add_library(lucida_channel STATIC channel.cpp platform/process.cpp platform/transport.cpp)
target_include_directories(lucida_channel PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(lucida_channel PUBLIC LUCIDA_VERSION="${PROJECT_VERSION}")
target_link_libraries(lucida_channel PUBLIC lucida_plugin_api Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(lucida_channel INTERFACE -static-libstdc++ -static-libgcc LINKER:--as-needed LINKER:--gc-sections)

add_executable(lucida_worker main.cpp)
set_target_properties(lucida_worker PROPERTIES OUTPUT_NAME lucida-worker)
target_link_libraries(lucida_worker PRIVATE lucida_channel)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(lucida_isolated MODULE engine.cpp library.cpp)
target_link_libraries(lucida_isolated PRIVATE lucida_channel)
target_link_options(lucida_isolated PRIVATE
    "LINKER:--version-script=${exports}" LINKER:-z,nodelete LINKER:--no-undefined)
set_target_properties(lucida_isolated PROPERTIES LINK_DEPENDS ${exports})
add_dependencies(lucida_isolated lucida_worker)
