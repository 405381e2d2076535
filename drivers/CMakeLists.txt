file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ergmpi ${sources})
target_link_libraries(ergmpi PRIVATE ergmpi_io Boost::program_options)
set_target_properties(ergmpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
compile_by_folder(ergmpi)

install(TARGETS ergmpi)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:ergmpi>\" completion bash
                              OUTPUT_FILE \"${CMAKE_CURRENT_BINARY_DIR}/completion\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/completion
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ergmpi)
