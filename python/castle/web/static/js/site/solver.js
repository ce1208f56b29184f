// The worker: Pyodide, with castle in it. `make site` puts BUILD before this text.
/* biome-ignore-all lint/correctness/noUndeclaredVariables: BUILD, and what Pyodide defines */

// A phone kills a tab that takes much more. Refused memory, a search ends as unsettled.
const MOST_BYTES = 512 << 20;
const PAGE_BYTES = 1 << 16;
const LOOK_MS = 40;

const address = (path) => new URL(`../../../${path}`, location).href;
const fault = (error) => postMessage({ fault: String(error) });

function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("no memory");
    return grow.call(this, pages);
  };
}

/** Fetches every file at once, and tells the page how much has come. */
async function download() {
  const sum = (sizes) => Object.values(sizes).reduce((total, size) => total + size);
  const loaded = {};
  async function get(path, cache) {
    loaded[path] = 0;
    function count(chunk, stream) {
      loaded[path] += chunk.length;
      postMessage({ loaded: sum(loaded) / sum(BUILD.sizes) });
      stream.enqueue(chunk);
    }
    const { body } = await fetch(address(path), { cache });
    const file = await new Response(
      body.pipeThrough(new TransformStream({ transform: count })),
    ).arrayBuffer();
    if (file.byteLength !== BUILD.sizes[path]) throw new Error(`${path} did not come whole`);
    return [address(path), file];
  }
  // The browser may have cached what the host gave in a file's place.
  const whole = (path) => get(path).catch(() => get(path, "reload"));
  return new Map(await Promise.all(Object.keys(BUILD.sizes).map(whole)));
}

async function load() {
  const files = await download();
  postMessage({ hasCome: true });
  limitMemory();
  const bytes = (path) => new Uint8Array(files.get(address(path)));
  // Pyodide has no other way to be handed its files, and would hide a failure to compile.
  self.fetch = async (url) => new Response(files.get(String(url)));
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(bytes(`${BUILD.pyodide}/pyodide.asm.wasm`), imports).catch(fault);
  for (const name of ["pyodide.js", "pyodide.asm.js"]) {
    const script = new Blob([bytes(`${BUILD.pyodide}/${name}`)], { type: "text/javascript" });
    importScripts(URL.createObjectURL(script));
  }
  const indexURL = address(`${BUILD.pyodide}/`);
  self.pyodide = await loadPyodide({ indexURL, lockFileContents: BUILD.lock });
  pyodide.FS.writeFile("/castle.zip", bytes(BUILD.package));
  pyodide.FS.writeFile("/tmp/_core.so", bytes(BUILD.core));
  files.clear();
  return pyodide.runPython(`
import sys
sys.path.insert(0, "/castle.zip")
import castle
castle.__path__.append("/tmp")  # No compiled module loads from a zip file.
from castle.web.in_browser import answer
answer`);
}

function isRevoked(blob) {
  const request = new XMLHttpRequest();
  request.open("GET", blob, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** Whether the page has withdrawn its leave to search. Looking takes a millisecond. */
function watch(leave) {
  let [isStopped, due] = [false, performance.now() + LOOK_MS];
  return () => {
    if (!isStopped && performance.now() > due) {
      [isStopped, due] = [isRevoked(leave), performance.now() + LOOK_MS];
    }
    return isStopped;
  };
}

load().then((answer) => {
  self.onmessage = ({ data }) => {
    try {
      postMessage({ reply: answer(data.question, watch(data.leave)) });
    } catch (error) {
      fault(error);
    }
  };
  postMessage({ isReady: true });
}, fault);
