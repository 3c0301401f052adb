name: lucida
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - gcc_linux-64=14
  - gxx_linux-64=14
  - cmake>=3.28
  - ninja
  # Libraries
  - embree=4.4
  - libopenimageio=3.1
  - fmt
  - yaml-cpp=0.8
  - tbb-devel
  - libhwy=1.4
  - tinyobjloader
  - assimp=6
  - draco=1.5
  - cli11
  - indicators
  - nlohmann_json
  - zlib
  # Tests and checks
  - catch2=3
  - clang-tools
  - ruff
  - mypy
