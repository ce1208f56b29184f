#!/usr/bin/env bash
# Checks on x86-64 Debian that castle works on other systems. docs/developing.md lists the targets.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

MINGW=x86_64-w64-mingw32-g++-posix
NODE_TOTAL=tests/solving/test_node_total.py

# zig_compiler TARGET: prints the path of a compiler for it, which is Clang with libc++.
zig_compiler() {
    local script=$TOOLS/bin/c++-$1
    printf '#!/bin/sh\nexec "%s" -m ziglang c++ -target %s "$@"\n' "$TOOLS/bin/python" "$1" >"$script"
    chmod +x "$script"
    echo "$script"
}

# core SYSTEM COMPILER [CMAKE_OPTION...]: builds the core and its tests in $out.
core() {
    cmake -S . -B "$out" -G Ninja --log-level WARNING -DCASTLE_WERROR=ON \
        -DCMAKE_SYSTEM_NAME="$1" -DCMAKE_CXX_COMPILER="$2" "${@:3}"
    cmake --build "$out"
}

# package COMPILER PYTHON_HEADERS MODULE [LINK_OPTION...]: makes $out/site/castle.
package() {
    local pybind11
    pybind11=$(python -c "import pybind11; print(pybind11.get_include())")
    mkdir -p "$out/site"
    rm -rf "$out/site/castle"
    cp -r python/castle "$out/site"
    ${CMAKE_CXX_COMPILER_LAUNCHER:-} "$1" -std=c++20 -O1 -fPIC -fvisibility=hidden -Wall -Wextra \
        -Werror -Icpp -isystem "$2" -isystem "$pybind11" -c cpp/bindings.cpp -o "$out/bindings.o"
    "$1" -shared "$out/bindings.o" "$out/libcastle_core.a" "${@:4}" -o "$out/site/castle/$3"
}

# libraries PLATFORM VERSION PACKAGE...: puts Python packages beside castle.
libraries() {
    [[ -d $out/site/pytest ]] || pip install --quiet --no-compile \
        --target "$out/site" --only-binary :all: --platform "$1" --python-version "$2" pytest "${@:3}"
}

# Compiles every source file for macOS and for Windows, without optimising or linking.
check_compile() {
    need "$MINGW" "apt-get install g++-mingw-w64-x86-64-posix"
    local flags=(-std=c++20 -Wall -Wextra -Wshadow -Wpedantic -Werror -Icpp) macos file windows
    macos=$(zig_compiler aarch64-macos)
    find cpp -name '*.cpp' ! -name bindings.cpp >"$out/files"
    # Only for Windows is the standard library read once for all, which hides a missing include.
    printf '#include <%s>\n' algorithm chrono functional memory ranges vector >"$out/standard.hpp"
    "$MINGW" "${flags[@]}" -x c++-header "$out/standard.hpp"
    xargs "$MINGW" "${flags[@]}" -include "$out/standard.hpp" -fsyntax-only <"$out/files" &
    windows=$!
    while read -r file; do
        "$macos" "${flags[@]}" -O0 -g0 -fno-sanitize=all -c "$file" -o "$out/last.o"
    done <"$out/files"
    wait "$windows"
}

check_arm64() {
    need aarch64-linux-gnu-g++ "apt-get install g++-aarch64-linux-gnu"
    need qemu-aarch64 "apt-get install qemu-user"
    conda_env arm64 linux-aarch64 python=3.12
    local home=$ROOT/build/conda/arm64 qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    core Linux aarch64-linux-gnu-g++
    "${qemu[@]}" "$out/core_tests"
    libraries manylinux2014_aarch64 3.12
    package aarch64-linux-gnu-g++ "$home/include/python3.12" _core.so
    PYTHONPATH=$out/site "${qemu[@]}" "$home/bin/python" -m pytest --quiet $NODE_TOTAL
}

check_windows() {
    need "$MINGW" "apt-get install g++-mingw-w64-x86-64-posix"
    need wine "apt-get install wine wine64"
    # Later releases of Python, NumPy and pydantic call functions that wine 8 lacks.
    conda_env windows win-64 python=3.11
    local home=$ROOT/build/conda/windows
    export WINEPREFIX=$out/wine WINEDEBUG=-all
    core Windows "$MINGW"
    wine "$out/core_tests.exe" | tee "$out/core.log"
    grep --quiet " 0 failed" "$out/core.log" # wine gives status 0 after a crash.
    libraries win_amd64 3.11 colorama tzdata tqdm psutil 'numpy<2' pandas \
        fastapi 'pydantic<2.7' uvicorn argon2-cffi platformdirs httpx httpx2 rich \
        charset-normalizer
    pip install --quiet --upgrade --target "$out/site" pysol-cards # It has no wheel.
    package "$MINGW" "$home/include" _core.pyd -static "$home/python311.dll"
    # Under wine, Python can use only pipes and terminals as its standard streams, and the standard
    # library's ProcessPoolExecutor hangs. The examples of surveys.md need matplotlib.
    : | PYTHONPATH=Z:$out/site wine "$home/python.exe" -m pytest --quiet \
        --ignore tests/web/browser -k "not (any_executor and processes) and not surveys.md" 2>&1 | cat
    wineserver --wait
}

check_macos() {
    conda_env macos osx-arm64 python=3.12
    local compiler
    compiler=$(zig_compiler aarch64-macos)
    printf '#!/bin/sh\nexec "%s" -m ziglang ar "$@"\n' "$TOOLS/bin/python" >"$out/ar"
    chmod +x "$out/ar"
    core Darwin "$compiler" -DCMAKE_AR="$out/ar" -DCMAKE_RANLIB="$(type -P true)" \
        -DCMAKE_INSTALL_NAME_TOOL="$(type -P false)"
    package "$compiler" "$ROOT/build/conda/macos/include/python3.12" _core.so -undefined dynamic_lookup
}

# What of macOS can run on Linux: its compiler, its standard library and its threads' small stacks.
check_libcxx() {
    local compiler headers
    compiler=$(zig_compiler x86_64-linux-gnu)
    headers=$(python -c "import sysconfig; print(sysconfig.get_path('include'))")
    core Linux "$compiler"
    "$out/core_tests"
    pip install --quiet pytest
    package "$compiler" "$headers" _core.so
    ulimit -s 512
    PYTHONPATH=$out/site python -m pytest --quiet $NODE_TOTAL
}

check_free_threaded() {
    conda_env free-threaded linux-64 python-freethreading=3.14 pip
    local python=$ROOT/build/conda/free-threaded/bin/python
    CXX=c++ "$python" -m pip install --quiet --root-user-action ignore . pytest psutil pandas \
        pysol-cards -C build-dir="$out" -C cmake.define.CASTLE_WERROR=ON
    "$python" -m pytest --quiet tests/model tests/solving tests/play tests/surveys
}

python_tools
(($#)) || set -- arm64 windows macos libcxx free-threaded
for target; do
    check=check_${target//-/_} out=$ROOT/build/port/$target
    declare -F "$check" >/dev/null || { echo "$0: no target is called $target" >&2; exit 2; }
    echo "== $target"
    mkdir -p "$out"
    ("$check")
done
