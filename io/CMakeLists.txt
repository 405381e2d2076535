# Debian's shared HDF5 loads curl and thirty more libraries, which takes longer than a small fit. The static one does not.
set(hdf5 HDF5::HDF5)
list(TRANSFORM HDF5_C_LIBRARIES REPLACE "/libhdf5\\.so$" "/libhdf5.a" OUTPUT_VARIABLE static_hdf5)
if(ERGMPI_STATIC_HDF5 AND static_hdf5 MATCHES "/libhdf5\\.a")
  include(CheckSymbolExists)
  set(CMAKE_REQUIRED_INCLUDES ${HDF5_C_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_LIBRARIES ${static_hdf5})
  check_symbol_exists(H5Fcreate hdf5.h STATIC_HDF5_LINKS)
  if(STATIC_HDF5_LINKS)
    set(hdf5 static_hdf5)
    add_library(static_hdf5 INTERFACE IMPORTED GLOBAL)
    target_include_directories(static_hdf5 INTERFACE ${HDF5_C_INCLUDE_DIRS})
    target_link_libraries(static_hdf5 INTERFACE -Wl,--as-needed ${static_hdf5})
  endif()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ergmpi_io STATIC ${sources})
target_link_libraries(ergmpi_io PUBLIC ergmpi_engine nlohmann_json::nlohmann_json
                                PRIVATE ${hdf5} EXPAT::EXPAT Iconv::Iconv)
compile_by_folder(ergmpi_io)

set(build "${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION},${CMAKE_BUILD_TYPE},Eigen-${Eigen3_VERSION}")
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS "ERGMPI_VERSION=\"${PROJECT_VERSION}\";ERGMPI_BUILD=\"${build}\"")
