# What tools/dev, tools/lint and .ci/run share: installing what is missing, and building. All of it talks on
# standard error, which leaves standard output to the job.
# shellcheck shell=bash disable=SC2034  # The scripts that source this use its variables.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/wgslc
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
export CCACHE_BASEDIR=$root # Two build folders with the same flags then share their objects.
clang=(-DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22)
sanitize="-fsanitize=address,undefined -fno-sanitize-recover=all"
# A sanitizer's own exit status would be 1, which is also the command's for a rejected shader.
export ASAN_OPTIONS=exitcode=99:${ASAN_OPTIONS:-} UBSAN_OPTIONS=exitcode=99:print_stacktrace=1:${UBSAN_OPTIONS:-}

# need_packages DEBIAN_PACKAGE...: elsewhere than on Debian, CMake finds or fetches what it can.
need_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

need_build_packages() {
  need_packages ninja-build spirv-headers spirv-tools libcli11-dev nlohmann-json3-dev libtomlplusplus-dev libfast-float-dev
}

need_test_packages() {
  need_packages libgtest-dev libvulkan-dev mesa-vulkan-drivers vulkan-validationlayers spirv-cross \
    libspirv-cross-c-shared-dev libx11-dev git pkg-config dpkg-dev file make
  need_pip pytest==9.2.0
}

# need_pip PACKAGE==VERSION...: installs them in an environment of their own, and puts that on the PATH.
need_pip() {
  local venv
  venv=$cache/$(IFS=-; echo "${*//==/-}")
  if [[ ! -e $venv/installed ]]; then
    echo "Installing with pip into $venv: $*" >&2
    python3.15 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet "$@" >&2
    touch "$venv/installed"
  fi
  [[ :$PATH: == *:$venv/bin:* ]] || PATH=$venv/bin:$PATH
}

# need_conda PACKAGE=VERSION: installs it from conda-forge into $cache/PACKAGE=VERSION, with a dash for the equals sign.
need_conda() {
  local prefix=$cache/${1/=/-}
  [[ -e $prefix/installed ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "$1 comes from conda-forge: install micromamba, and run this again" >&2
    return 1
  fi
  echo "Installing with micromamba into $prefix: $1" >&2
  micromamba create -q -y -p "$prefix" -c conda-forge "$1" >&2
  touch "$prefix/installed"
}

# conda-forge's later Emscripten comes with a Binaryen that is too old to optimize its output.
# Its own `node` and `python` stay off the PATH, so that the package is tested with the system's.
need_emscripten() {
  need_conda emscripten=3.1.58
  emscripten=$cache/emscripten-3.1.58
}

# Makes build-wasm/wgslc-VERSION.tgz.
build_npm_package() {
  need_emscripten
  PATH=$emscripten/bin:$PATH build build-wasm all -DWGSLC_BUILD_NPM=ON -DWGSLC_SPIRV_TOOLS=OFF -DWGSLC_INSTALL=OFF \
    -DCMAKE_BUILD_TYPE=MinSizeRel --toolchain "$(echo "$emscripten"/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)" \
    -DCMAKE_PROJECT_wgslc_INCLUDE="$root/tools/cmake/debian-headers.cmake" || return
  echo "$root/build-wasm/$(cd "$root/build-wasm" && npm pack --silent ./package)"
}

# install_packages FOLDER: makes it a Python environment and an npm project, and installs wgslc's packages in both.
install_packages() {
  need_build_packages
  local archive
  archive=$(build_npm_package)
  python3.15 -m venv "$1"
  "$1/bin/pip" install --quiet "$root" >&2
  npm install --silent --prefix "$1" "$archive" >&2
}

# build FOLDER "TARGET..." [CMAKE OPTION...]
build() {
  local folder=$root/$1 targets options=("${@:3}")
  read -ra targets <<<"$2"
  need_build_packages
  if [[ ! -e $folder/CMakeCache.txt ]]; then
    options+=(-G Ninja)
    if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "${options[@]}" >/dev/null
  cmake --build "$folder" --parallel "$jobs" --target "${targets[@]}" >&2
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
  ctest --test-dir "$root/$1" --parallel "$jobs" --output-on-failure --no-tests=error "${@:2}"
}
