# Everything that builds and tests ergmpi, for people without root:  micromamba create -f environment.yml
name: ergmpi
channels: [conda-forge, nodefaults]
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - openmpi
  - hdf5 * nompi_*
  - libboost-devel
  - eigen
  - fmt
  - nlohmann_json
  - cereal
  - expat
  - libiconv
  - catch2
  - python
  - h5py
