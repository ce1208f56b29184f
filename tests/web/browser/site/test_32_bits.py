import os
import subprocess

from web.browser.site.hosting import ROOT

FLAGS = "-std=c++20 -O1 -fwasm-exceptions -Icpp -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB"


def test_the_containers_pass_their_tests_where_size_t_has_32_bits(tmp_path):
    tools = os.environ | {"PATH": f"{ROOT}/build/conda/emscripten/bin:{os.environ['PATH']}"}
    sources = ["tests/core/main.cpp", "tests/core/search.cpp", *ROOT.glob("cpp/search/*.cpp")]
    program = tmp_path / "tests.js"
    subprocess.run(
        ["em++", *FLAGS.split(), *sources, "-o", program], cwd=ROOT, env=tools, check=True
    )
    printed = subprocess.check_output(["node", program], env=tools, text=True)
    assert "ok a_list_grows_until_the_addresses_run_out" in printed
