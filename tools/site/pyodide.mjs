// Runs a Python script in Pyodide, under Node, with the checkout as its working folder.
// Usage: node tools/site/pyodide.mjs SCRIPT [ARGUMENT...]

import { createRequire } from "node:module";
import process from "node:process";

const checkout = process.cwd();
const { loadPyodide } = createRequire(`${checkout}/build/pyodide/`)("pyodide");
const pyodide = await loadPyodide({ args: process.argv.slice(2) });
pyodide.mountNodeFS("/checkout", checkout);
pyodide.FS.chdir("/checkout");
try {
  pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
runpy.run_path(sys.argv[0], run_name="__main__")`);
} catch (error) {
  console.error(error.message); // Node would quote a line of Pyodide, which is a megabyte long.
  process.exit(1);
}
