"""Prints the `pyconfig.h` of the Pyodide that runs it. Pyodide's package has no headers.

Its argument is a native `pyconfig.h` of the same Python, which names every macro.
"""

import re
import sys
import sysconfig
from pathlib import Path

names = re.findall(r"#\s*(?:define|undef) ([A-Z]\w+)", Path(sys.argv[1]).read_text())
for name in dict.fromkeys(names):
    if value := sysconfig.get_config_var(name):
        print(f"#define {name} {value}")
