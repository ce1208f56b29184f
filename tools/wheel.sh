#!/usr/bin/env bash
# Builds dist/: the sdist, and from it a manylinux wheel for $PYTHON. Needs no Docker.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

machine=$(uname -m)
platform=$(host_platform)
python_tools
conda_env compiler "$platform" "gxx_impl_$platform=13" "sysroot_$platform=2.17"
work=$ROOT/build/manylinux
rm -rf "$work"

# Old systems lack this libstdc++, so it goes into the module. libgcc must stay shared: Python ends
# a daemon thread by unwinding it with the system's copy, and a second copy aborts the process.
# The compiler's own specs would make the module look for libraries in the compiler's folder.
compiler=$ROOT/build/conda/compiler/bin/$machine-conda-linux-gnu-g++
CXX=$compiler LDFLAGS="-static-libstdc++ -Wl,--exclude-libs,ALL" \
    python -m build --outdir "$work" >"$ROOT/build/wheel.log" || { cat build/wheel.log; exit 1; }
python -m wheel unpack --dest "$work/unpacked" "$work"/*.whl
patchelf --remove-rpath "$work"/unpacked/*/castle/_core*.so
python -m wheel pack --dest-dir "$work" "$work"/unpacked/*
auditwheel repair --plat "manylinux_2_17_$machine" --only-plat --wheel-dir "$work/repaired" "$work"/*.whl

# As a user would: no compiler on the path, and nothing may be built.
"$PYTHON" -m venv "$work/venv"
PATH=$work/venv/bin pip install --quiet --only-binary :all: \
    "$work"/repaired/*.whl pytest
(cd "$work" && PATH=$work/venv/bin castle solve --deal 7 --json >/dev/null)
PATH=$work/venv/bin pytest --quiet tests/solving/test_host.py tests/solving/test_node_total.py

mkdir -p dist
cp -v "$work"/*.tar.gz "$work"/repaired/*.whl dist
