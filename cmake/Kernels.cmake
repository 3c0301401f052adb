# Compiles the vector kernels (*.simd.cpp) once for each instruction set.
#
# A wide build has its own copy of every inline function that it uses, and the linker must not hand that copy to
# anyone else. So its objects are linked into one first, in which only the entry point stays global.

function(lucida_add_kernels library name highway_target)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "BITS" "SOURCES;FLAGS")
    set(objects lucida_kernels_${name})
    add_library(${objects} OBJECT ${arg_SOURCES})
    target_link_libraries(${objects} PRIVATE lucida_dependencies)
    target_compile_options(${objects} PRIVATE ${arg_FLAGS} -fno-math-errno $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
    target_compile_definitions(${objects} PRIVATE LUCIDA_KERNELS_ENTRY=${objects})
    # Most of a kernel is in headers, which are then compiled once.
    set_target_properties(${objects} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    if(NOT arg_FLAGS)
        target_sources(${library} PRIVATE $<TARGET_OBJECTS:${objects}>)
        return()
    endif()

    target_compile_definitions(${objects} PRIVATE LUCIDA_EXPECTED_TARGET=${highway_target})
    set_target_properties(${objects} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    # GCC takes a struct of vectors for a large one: it would call small functions instead of inlining them, and copy
    # with string instructions or in halves, which stalls the loads that follow.
    set(tuning --param=inline-unit-growth=400 --param=max-inline-insns-single=500 --param=early-inlining-insns=60
               -mmove-max=${arg_BITS} -mstore-max=${arg_BITS} -mstringop-strategy=vector_loop -fno-tree-vectorize)
    target_compile_options(${objects} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:${tuning}>")
    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${objects}.o)
    add_custom_command(
        OUTPUT ${sealed}
        COMMAND ${CMAKE_LINKER} -r --force-group-allocation $<TARGET_OBJECTS:${objects}> -o ${sealed}
        COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=${objects} ${sealed}
        DEPENDS ${objects} $<TARGET_OBJECTS:${objects}>
        COMMENT "Sealing the ${name} kernels"
        COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${library} PRIVATE ${sealed})
    string(TOUPPER ${name} upper_name)
    set_property(SOURCE engine/instruction_sets.cpp APPEND PROPERTY COMPILE_DEFINITIONS LUCIDA_HAS_${upper_name})
endfunction()
