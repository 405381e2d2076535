file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ergmpi ${sources})
target_link_libraries(ergmpi PRIVATE ergmpi_io Boost::program_options)
set_target_properties(ergmpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
