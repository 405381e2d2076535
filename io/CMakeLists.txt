file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ergmpi_io STATIC ${sources})
target_link_libraries(ergmpi_io PUBLIC ergmpi_engine nlohmann_json::nlohmann_json PRIVATE HDF5::HDF5 EXPAT::EXPAT Iconv::Iconv)

set(build "${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION},${CMAKE_BUILD_TYPE},Eigen-${Eigen3_VERSION}")
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS "ERGMPI_VERSION=\"${PROJECT_VERSION}\";ERGMPI_BUILD=\"${build}\"")
