// Serves one request. The page ends the worker afterwards, or sooner to stop it, which also frees its memory.

import initialise, { serve } from "../../wasm/mexcert_wasm";
import type { FromWorker, ToWorker } from "./protocol";

function post(message: FromWorker): void {
  postMessage(message);
}

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    await initialise({ module_or_path: data.module });
    serve(data.request, data.input, {
      event: (json) => post({ kind: "event", json }),
      file: (name, bytes) => post({ kind: "file", name, bytes }),
      panic: (message) => post({ kind: "crash", message: `internal error: ${message}` }),
    });
    post({ kind: "done" });
  } catch (error) {
    const message = `the browser could not go on, most likely for lack of memory or stack (${String(error)}); the command line has more of both`;
    post({ kind: "crash", message });
  }
};
