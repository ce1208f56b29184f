#!/usr/bin/env bash
# Lints the GitHub workflow and the shell scripts.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

platform=$(host_platform)
conda_env linters "$platform" actionlint shellcheck
PATH=$ROOT/build/conda/linters/bin:$PATH
actionlint .github/workflows/*.yml
shellcheck --external-sources .ci/run tools/*.sh
