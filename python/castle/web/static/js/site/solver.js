// The worker: Pyodide, with castle in it. `make site` puts BUILD before this text.
/* biome-ignore-all lint/correctness/noUndeclaredVariables: BUILD, and what Pyodide defines */

// A phone kills a tab that takes much more. Refused memory, a search ends as unsettled.
const MOST_BYTES = 512 << 20;
const PAGE_BYTES = 1 << 16;
const LOOK_MS = 40;

const address = (path) => new URL(`../../../${path}`, location).href;
const fault = (error) => postMessage({ fault: String(error) });

const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("no memory");
  return grow.call(this, pages);
};

/** Starts to fetch every large file at once, and tells the page how much has come. */
function download() {
  const total = Object.values(BUILD.sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  function count(chunk, stream) {
    loaded += chunk.length;
    postMessage({ loaded: loaded / total });
    stream.enqueue(chunk);
  }
  async function get(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} gave ${response.status}`);
    const counter = new TransformStream({ transform: count });
    response.body.pipeTo(counter.writable).catch(fault); // Pyodide would wait for ever.
    const headers = { "Content-Type": "application/wasm" }; // Not every host knows it.
    return new Response(counter.readable, { headers });
  }
  return new Map(Object.keys(BUILD.sizes).map((path) => [address(path), get(address(path))]));
}

async function load() {
  const files = download();
  Promise.all(files.values()).catch(fault);
  self.fetch = (url) => files.get(String(url)); // Pyodide has no other way to be handed them.
  const bytes = async (path) => new Uint8Array(await (await fetch(address(path))).arrayBuffer());
  const ours = Promise.all([BUILD.package, BUILD.core].map(bytes));
  importScripts(address(`${BUILD.pyodide}/pyodide.js`), address(`${BUILD.pyodide}/pyodide.asm.js`));
  const indexURL = address(`${BUILD.pyodide}/`);
  self.pyodide = await loadPyodide({ indexURL, lockFileContents: BUILD.lock });
  const [castle, core] = await ours;
  pyodide.FS.writeFile("/castle.zip", castle);
  pyodide.FS.writeFile("/tmp/_core.so", core);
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
