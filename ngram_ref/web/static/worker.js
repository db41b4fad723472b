// Python lives here, away from the page, so that typing never waits for it.

const PROGRAM = `
import json
from ngram_ref.web.responses import respond

lambda state: json.dumps(respond(json.loads(state)))
`;

const LONGEST_START = 60_000; // milliseconds

async function fetched(address, options) {
  const reply = await fetch(address, options);
  if (!reply.ok) throw new Error(`${address} is missing`);
  return reply.arrayBuffer();
}

async function load(folder) {
  // Pyodide waits for ever if its large files fail, so they are fetched into the cache first.
  const [{ loadPyodide }, source] = await Promise.all([
    import(`${folder}pyodide.mjs`),
    fetched("ngram_ref.zip", { cache: "no-cache" }),
    fetched(`${folder}pyodide.asm.wasm`),
    fetched(`${folder}python_stdlib.zip`),
  ]);
  const tooLate = new Promise((_, reject) => setTimeout(reject, LONGEST_START, "no start"));
  const python = await Promise.race([loadPyodide({ indexURL: folder }), tooLate]);
  python.unpackArchive(source, "zip");
  return python.runPython(PROGRAM);
}

let respond;
self.onmessage = async ({ data }) => {
  try {
    respond ??= await load(data.pyodide);
    self.postMessage(data.state ? { response: JSON.parse(respond(data.state)) } : {});
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
