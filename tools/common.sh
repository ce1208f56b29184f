# What the scripts here share. Everything that they fetch or build goes under build/.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PIP_DISABLE_PIP_VERSION_CHECK=1
ROOT=$PWD
PYTHON=${PYTHON:-python3}
CONDA=${CONDA:-micromamba}
TOOLS=$ROOT/build/tools

# need PROGRAM WHERE_IT_COMES_FROM
need() {
    command -v "$1" >/dev/null || { echo "$0 needs $1: $2" >&2; exit 2; }
}

# conda_env NAME PLATFORM PACKAGE...: makes build/conda/NAME, unless it holds these packages.
conda_env() {
    local folder=$ROOT/build/conda/$1 platform=$2
    shift 2
    [[ $(cat "$folder/.made" 2>/dev/null) == "$platform $*" ]] && return
    need "$CONDA" "install it, or set CONDA to mamba or conda"
    rm -rf "$folder"
    "$CONDA" create --quiet --yes --prefix "$folder" --platform "$platform" \
        --override-channels --channel conda-forge "$@" >/dev/null
    echo "$platform $*" >"$folder/.made"
}

# Prints what conda calls this system.
host_platform() {
    case "$(uname -s) $(uname -m)" in
    "Linux x86_64") echo linux-64 ;;
    "Linux aarch64") echo linux-aarch64 ;;
    *) echo "$0 needs Linux on x86-64 or arm64" >&2 && exit 2 ;;
    esac
}

python_tools() {
    if ! cmp --silent tools/requirements.txt "$TOOLS/.made"; then
        "$PYTHON" -m venv "$TOOLS"
        "$TOOLS/bin/pip" install --quiet -r tools/requirements.txt
        cp tools/requirements.txt "$TOOLS/.made"
    fi
    PATH=$TOOLS/bin:$PATH
}

if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi
