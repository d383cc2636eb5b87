# The oldest CUDA and CMake that the chapters build with. .ci/run builds them so, for the oldest GPU.
channels: [conda-forge, nodefaults]
dependencies:
  - cuda-version=12.8
  - cuda-nvcc=12.8.93
  - cuda-cudart-dev
  - cuda-cccl
  - libcublas-dev
  - gxx_linux-64=12
  - cmake=3.25
  - make
