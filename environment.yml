name: loopsim
channels:
  - conda-forge
dependencies:
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  - sysroot_linux-64=2.34 # The oldest glibc that the package runs on
  - binutils=2.46.1
  - cmake=4.4.4
  - ninja=1.13.2
  - clang-tools=22.1.0
  - nodejs=24.16.0 # V8, and the real runtime that the tests compare with
  - libuv=1.52.1
  - openssl=3.6.5
  - zlib=1.3.2
  - brotli=1.2.1
  - libtree-sitter=0.26.9
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - fmt=12.2.0
  - pugixml=1.15
  - unordered_dense=4.8.1
  - doctest=2.5.2
