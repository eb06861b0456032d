# The platforms that .ci/run cannot reach. docs/platforms.md says which have been tested.
name: platforms
on: [push, pull_request]
permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: MSVC, os: windows-2022, options: "", command: build/Release/wgslc.exe}
          - {name: MSVC with a DLL, os: windows-2022, options: -DBUILD_SHARED_LIBS=ON, command: build/Release/wgslc.exe}
          - {name: clang-cl, os: windows-2022, options: -T ClangCL, command: build/Release/wgslc.exe}
          - {name: macOS, os: macos-15, options: "", command: build/wgslc}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - run: pip install pytest "cmake>=4.4"
      - run: cmake -S . -B build -DWGSLC_SPIRV_TOOLS=OFF ${{ matrix.options }}
      - run: cmake --build build --config Release --parallel 4
      - run: pytest tests/platforms
        env:
          WGSLC: ${{ github.workspace }}/${{ matrix.command }}
