#!/usr/bin/env bash
# Builds the wasm32 wheel in dist/, and from it the static site in build/site.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

# These must match: Pyodide loads only what its own release of Emscripten compiled.
PYODIDE=0.29.5 EMSCRIPTEN=4.0.9 PYTHON_VERSION=3.13 WHEEL_PLATFORM=pyodide_2025_0_wasm32

platform=$(host_platform)
conda_env emscripten "$platform" emscripten=$EMSCRIPTEN python=$PYTHON_VERSION \
    pip "cmake>=4.2" ninja nodejs
home=$ROOT/build/conda/emscripten
PATH=$home/bin:$PATH
work=build/wasm
npm install --silent --no-audit --no-fund --prefix build/pyodide pyodide@$PYODIDE

if [[ ! -f $work/headers-$PYODIDE/pyconfig.h ]]; then
    rm -rf $work && mkdir -p $work
    cp -r "$home/include/python$PYTHON_VERSION" $work/headers
    node tools/site/pyodide.mjs tools/site/pyconfig.py $work/headers/pyconfig.h >$work/pyconfig.h
    mv $work/pyconfig.h $work/headers && mv $work/headers $work/headers-$PYODIDE
fi

# Not isolated, or each build would find pybind11 in a new place, and compile afresh.
python -m pip install --quiet --root-user-action ignore scikit-build-core pybind11
rm -f dist/*_wasm32.whl
_PYTHON_HOST_PLATFORM=$WHEEL_PLATFORM \
    SETUPTOOLS_EXT_SUFFIX=.cpython-${PYTHON_VERSION/./}-wasm32-emscripten.so \
    python -m pip wheel --quiet --no-deps --no-build-isolation --wheel-dir dist . \
    -C build-dir=$work/cmake \
    -C cmake.define.CMAKE_TOOLCHAIN_FILE="$ROOT/tools/site/toolchain.cmake" \
    -C cmake.define.Python_INCLUDE_DIR="$ROOT/$work/headers-$PYODIDE" \
    -C cmake.define.PYBIND11_USE_CROSSCOMPILING=ON -C cmake.define.CASTLE_WERROR="${CI:-OFF}"
node tools/site/pyodide.mjs tools/site/pack.py dist/*_wasm32.whl
chmod -R go-w build/site
echo "The site is in build/site. To try it: $PYTHON -m http.server --bind 127.0.0.1 --directory build/site"
