// What the page's own thread cannot do. Each worker is given one job.
// The loader puts Go's wasm_exec.js ahead of this.
"use strict";

const jobs = {
  // stretch runs the game's own program, which in a worker only stretches a room's words and posts the result.
  async stretch({ program, words }) {
    // Ebitengine builds its canvas as the program starts. It is given a page on which nothing has any effect.
    const inert = new Proxy(function () {}, {
      get: () => inert,
      set: () => true,
      apply: () => inert,
      construct: () => inert,
      getOwnPropertyDescriptor: () => ({ get: inert, configurable: true }),
    });
    Object.assign(globalThis, { window: inert, document: inert, Document: inert });

    const go = new Go();
    go.argv.push(words);
    go.exit = code => { if (code !== 0) throw new Error(`exit code ${code}`); };
    await go.run(await WebAssembly.instantiate(program, go.importObject));
  },

  // tick keeps time for a hidden tab, whose own timers are slowed to one a second.
  async tick() {
    setInterval(() => postMessage(null), 8);
  },
};

// reportError reaches the page's onerror, which a rejected promise does not.
onmessage = ({ data }) => jobs[data.job](data).catch(error => reportError(error));
