"""Makes build/site from the wasm32 wheel and Pyodide's files. It runs inside Pyodide.

Compiling Python is most of Pyodide's start. So castle, and the standard modules that it imports,
are packed compiled.
"""

import base64
import hashlib
import importlib
import io
import json
import marshal
import re
import shutil
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SITE, PYODIDE = Path("build/site"), Path("build/pyodide/node_modules/pyodide")
POLICY = "default-src 'self'; form-action 'none'"
LATE = "The table is loading. If it does not come, reload the page."
NEEDLESS = re.compile(
    "(_pyrepl|argparse|doctest|email|http|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools"
    "|pydoc|smtplib|tarfile|unittest|wsgiref|xmlrpc)[./]"
)
NOTICE = """
This site includes Pyodide {version}, under the Mozilla Public License 2.0, and with it CPython,
under the Python Software Foundation License. Their source and licences are at
https://github.com/pyodide/pyodide and https://github.com/python/cpython.
"""

Files = dict[str, bytes]


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files, to_compile: set[str]) -> bytes:
    """The same files give the same bytes, so that a browser keeps what has not changed."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            if name in to_compile:
                code = compile(data, name, "exec", dont_inherit=True, optimize=2)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)
    return packed.getvalue()


def modules_in_use(wheel: Path) -> set[str]:
    """The files of the standard library that are loaded once castle has dealt a daily board."""
    shutil.unpack_archive(wheel, "/wheel", "zip")
    sys.path.insert(0, "/wheel")
    importlib.import_module("castle.web.in_browser")
    importlib.import_module("castle").daily()
    paths = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    return {path.partition(".zip/")[2] for path in paths}


def folder(name: str, files: Files) -> str:
    digest = hashlib.sha256(json.dumps(sorted(files)).encode())
    for _, data in sorted(files.items()):
        digest.update(data)
    return f"{name}-{digest.hexdigest()[:12]}"


def integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


def with_build(script: bytes, **facts: object) -> bytes:
    return f"const BUILD = {json.dumps(facts)};\n".encode() + script


def page_of(table: Files, name: str) -> str:
    """The solver starts first, and the other modules are fetched together, not as each is met."""
    modules = [path for path in table if re.fullmatch(r"js/[^/]+", path)]
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        f'<base href="{name}/">',
        '<script type="module" src="js/site/host.js"></script>',
        *(f'<link rel="modulepreload" href="{path}">' for path in sorted(modules)),
    ]
    # Under <base>, a link to the page would lose the deal.
    page = re.sub("The table has not loaded.*</a>", LATE, table["index.html"].decode())
    return page.replace("<title>", "\n    ".join([*head, "<title>"]), 1)


def site_of(wheel: Path) -> Files:
    ours, static = unzipped(wheel), "castle/web/static/"
    names = "pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm"
    runtime = {name: (PYODIDE / name).read_bytes() for name in names}
    library = unzipped(PYODIDE / "python_stdlib.zip")
    library = {name: data for name, data in library.items() if not NEEDLESS.match(name)}
    runtime["python_stdlib.zip"] = zipped(library, modules_in_use(wheel))
    pyodide = folder("pyodide", runtime)

    table = {name.removeprefix(static): ours[name] for name in ours if name.startswith(static)}
    python = {name: ours[name] for name in ours if name.endswith(".py")}
    table["castle.zip"] = zipped(python, set(python))
    [table["core.wasm"]] = [ours[name] for name in ours if name.endswith(".so")]
    table["js/host.js"] = b'export * from "./site/host.js";\n'
    build = folder("table", table | {pyodide: b"", "packer": Path(__file__).read_bytes()})
    page, offline = page_of(table, build), table.pop("js/site/offline.js")
    del table["index.html"]

    site = {f"{pyodide}/{name}": data for name, data in runtime.items()}
    site |= {f"{build}/{name}": data for name, data in table.items()}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text())
    package, core = f"{build}/castle.zip", f"{build}/core.wasm"
    needed = [package, core, *(f"{pyodide}/{name}" for name in runtime)]
    site[f"{build}/js/site/solver.js"] = with_build(
        table["js/site/solver.js"],
        pyodide=pyodide,
        lock={"info": lock["info"], "packages": {}},
        package=package,
        core=core,
        sizes={path: len(site[path]) for path in needed},
    )
    digests = {path: integrity(data) for path, data in site.items()}
    version = json.loads((PYODIDE / "package.json").read_text())["version"]
    return site | {
        "index.html": page.encode(),
        "offline.js": with_build(offline, name=build, files=digests, page=page),
        "LICENSE.txt": (Path("LICENSE").read_text() + NOTICE.format(version=version)).encode(),
        wheel.name: wheel.read_bytes(),
    }


if __name__ == "__main__":
    files = site_of(Path(sys.argv[1]))
    shutil.rmtree(SITE, ignore_errors=True)
    for name, data in files.items():
        (SITE / name).parent.mkdir(parents=True, exist_ok=True)
        (SITE / name).write_bytes(data)
