# Runs programs that MinGW has built.
# shellcheck shell=bash disable=SC2034

wine=/usr/lib/wine/wine64 # Debian's `wine` is a script that may print advice on standard error.

# start_wine FOLDER: Wine keeps its files there, and stops when this shell does.
start_wine() {
  local runtime threads
  runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")
  threads=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libwinpthread-1.dll)")
  export WINEPREFIX=$1 WINEPATH="$runtime;$threads" WINEDEBUG=-all LC_ALL=C.UTF-8

  # A server that stays up saves each program a start, and its services then hold no test's pipes open.
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  trap 'wineserver --kill; wineserver --wait' EXIT
  wineboot &>/dev/null </dev/null
}
