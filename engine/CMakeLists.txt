# Computation only: this target links neither HDF5 nor Boost.Program_options.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ergmpi_engine STATIC ${sources})
target_include_directories(ergmpi_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(ergmpi_engine PUBLIC EIGEN_DONT_PARALLELIZE PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(ergmpi_engine PUBLIC Eigen3::Eigen fmt::fmt cereal::cereal Boost::headers
                                    PRIVATE MPI::MPI_C Threads::Threads)
compile_by_folder(ergmpi_engine)
