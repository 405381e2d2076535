find_package(Catch2 REQUIRED)
add_compile_options(-O0) # the tests' own code is cheaper to run slowly than to optimise

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(ergmpi_test_support STATIC ${support})
target_link_libraries(ergmpi_test_support PUBLIC ergmpi_engine Catch2::Catch2)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_custom_target(unit_tests)

# One program for each folder of tests: tests/engine/terms becomes test_terms.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true engine/* io/*)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ergmpi_test_support)
  if(folder MATCHES "/io/[^/]+$")
    target_link_libraries(test_${name} PRIVATE ergmpi_io)
  endif()
  compile_by_folder(test_${name})
  add_dependencies(unit_tests test_${name})
  add_test(NAME ${name} COMMAND test_${name})
endforeach()
