// Fetches the game, shows how that is going, and starts it. The game finds the
// tab's services in globalThis.shoal. Whatever goes wrong ends in a sentence on the cover.
"use strict";

const element = id => document.getElementById(id);

// The game's own catalogues are not loaded yet, so translations.js has the sentences of this file.
const language = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages]
  .map(code => code.toLowerCase().split(/[-_]/)[0]).find(code => Object.hasOwn(translations, code)) ?? "en";
const say = (english, value) => (translations[language][english] ?? english).replace("%s", () => value);

// A Refusal is an error whose message is for the player.
class Refusal extends Error {}

let halted = false;

// halt covers the game, and says why it has stopped. The first reason stands.
function halt(sentence) {
  if (halted) return;
  halted = true;
  element("status").textContent = sentence;
  element("progress").hidden = true;
  element("reload").hidden = false;
  element("cover").classList.remove("lifted");
}

function showProgress(sentence, fraction) {
  if (halted) return;
  element("status").textContent = sentence;
  element("progress").hidden = false;
  element("progress").value = fraction;
}

function checkBrowser() {
  // WebRTC is not among them: without it the page plays through its WebSocket.
  const needs = { WebAssembly: "WebAssembly", AudioContext: "Web Audio", Worker: "Web Workers", DecompressionStream: "DecompressionStream" };
  for (const [global, name] of Object.entries(needs)) {
    if (!globalThis[global]) throw lacking(name);
  }
}

// checkGraphics takes long enough to be worth doing during the download.
function checkGraphics() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) throw lacking("WebGL 2");
  gl.getExtension("WEBGL_lose_context")?.loseContext();
}

// Ebitengine leaves multisampling and a depth buffer on, though it uses neither. They would cost memory, and time in every frame.
function preferPlainCanvas() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, kind === "webgl2" ? { ...options, antialias: false, depth: false } : options);
  };
}

const lacking = what => new Refusal(isWebKit
  ? say("Shoal needs %s, which is turned off here. Lockdown Mode does that: turn it off for this site in Safari's Website Settings. Otherwise, update this device.", what)
  : say("Shoal needs %s, which this browser lacks or has turned off. Open this link in a recent Chrome, Firefox or Safari, or play in the Shoal app.", what));

const unreachable = () => new Refusal(say("Shoal could not be fetched. Check that you are on your friend's Wi-Fi or online, and that the room is still open."));

// get waits for a server that is still compiling the page, which answers 202 with its progress.
async function get(name, options) {
  for (;;) {
    const response = await fetch(name, options).catch(() => { throw unreachable(); });
    if (response.status === 503) throw new Refusal(await response.text());
    if (!response.ok) throw unreachable();
    if (response.status !== 202) return response;
    showProgress(say("Preparing the game. Only the first time takes long"), await response.json());
    await new Promise(resume => setTimeout(resume, 1000));
  }
}

// unpack fetches a file and decompresses it, since a static host cannot be relied on to compress one.
async function unpack(name, type, progress = () => {}) {
  const response = await get(name);
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, out) {
      if (size) progress((received += chunk.length) / size);
      out.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}

// A download that breaks off is a TypeError, wherever it is noticed.
const brokenOff = error => { throw error instanceof TypeError ? unreachable() : error; };

// fetchWorker returns a function that starts a worker. The script is kept in memory, since its server may go.
async function fetchWorker() {
  const texts = ["wasm_exec.js", "worker.js"].map(name => get(name).then(response => response.text()));
  const url = URL.createObjectURL(new Blob(await Promise.all(texts), { type: "text/javascript" }));
  return () => new Worker(url);
}

// stretcher returns a function that stretches a room's words in a worker, and remembers the result.
function stretcher(program, workers) {
  const known = new Map();
  const stretch = async words => {
    const worker = (await workers)(); // It cannot start while this thread is busy starting the game.
    const job = { job: "stretch", program: await program.catch(brokenOff), words };
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(job);
    }).finally(() => worker.terminate());
  };
  return words => {
    if (!known.has(words)) {
      known.set(words, stretch(words).catch(error => {
        known.delete(words);
        fail(error);
        throw error;
      }));
    }
    return known.get(words);
  };
}

function fail(error) {
  console.error(error);
  halt(error instanceof Refusal ? error.message : say("Shoal has stopped (%s). Close some other tabs, then reload.", error.message));
}

// A Game runs the program, and can start it again with nothing more from the server.
class Game {
  #program;
  #go = null;

  constructor(program) { this.#program = program; }

  async start() {
    this.stop();
    const go = this.#go = new Go();
    const instance = await WebAssembly.instantiate(this.#program, go.importObject);
    if (halted || go !== this.#go) return;
    const running = go.run(instance);
    // Ebitengine has added a viewport of its own, which would allow zooming and leave out the notches.
    document.querySelectorAll("meta[name=viewport]")[1]?.remove();
    await running;
    halt(say("Shoal has stopped. Reload to swim again."));
  }

  // stop ends the program as closing its tab would. Go has no call for that, so this uses the fields of its wasm_exec.js.
  stop() {
    const go = this.#go;
    this.#go = null;
    if (!go) return;
    go._resume = () => {}; // Its event listeners remain, and now do nothing.
    for (const timer of go._scheduledTimeouts.values()) clearTimeout(timer);
    for (const value of go._values ?? []) {
      if (value instanceof WebSocket || (globalThis.RTCPeerConnection && value instanceof RTCPeerConnection)) value.close();
    }
    go._inst = go.mem = go._values = go._ids = go.importObject = null;
    document.querySelector("canvas")?.remove();
    element("field").hidden = true;
  }
}

let game = null; // once it has been fetched
let replaced = false; // another tab has taken this one's player

// restart is a reload that needs no server.
function restart() {
  if (!game || replaced) return location.reload();
  halted = false;
  element("reload").hidden = true;
  element("status").textContent = "";
  element("cover").classList.remove("lifted");
  Promise.resolve().then(checkGraphics).then(() => game.start()).catch(fail);
}

// Ebitengine cannot recover a lost context, and would reload the page.
function graphicsLost(event) {
  event.stopPropagation();
  game.stop();
  // A phone takes the context from a hidden tab, and gives none back until it shows.
  if (document.hidden) document.addEventListener("visibilitychange", restart, { once: true });
  else setTimeout(restart, 300);
}

function playerTaken() {
  replaced = true;
  game?.stop();
  halt(say("Your koi is swimming in another tab. You can close this one."));
}

async function start() {
  showProgress(say("Loading the game"), 0);
  checkBrowser();
  const compiled = WebAssembly.compileStreaming(unpack("shoal.wasm.gzip", "application/wasm", fraction => showProgress(say("Loading the game"), fraction)));
  const font = unpack("font.ttf.gzip", "font/ttf").then(async response => new Uint8Array(await response.arrayBuffer()));
  const workers = fetchWorker();
  const stretch = stretcher(compiled, workers);
  const storage = openStorage(playerTaken);
  const site = get(`site.json?salt=${storage?.salt ?? ""}`, { cache: "no-store" }).then(response => {
    if (storage) storage.answers = response.headers.get("Shoal-Storage-Key") ?? "";
    return response.text();
  });
  const address = new Address();
  const words = address.code.match(/^([a-z]+(?:-[a-z]+){3})(?:@|$)/)?.[1];
  if (words) stretch(words).catch(() => {}); // while the game starts, and not after
  preferPlainCanvas();
  checkGraphics();

  const sound = new Sound();
  const gestures = new Gestures();
  const shoal = globalThis.shoal = {
    storage, address, stretch, setFullscreen, halt, sound,
    display: watchScreen(),
    keepAwake: screenKeeper(sound),
    copy: text => gestures.run(() => copy(text)),
    pickFiles: () => gestures.run(() => element("picker").click()),
    lift: () => halted || element("cover").classList.add("lifted"),
    tick() {}, // The game replaces it.
  };
  let program, newWorker;
  [program, newWorker, shoal.font, shoal.site] = await Promise.all([compiled, workers, font, site]).catch(brokenOff);
  await import("./wasm_exec.js").catch(() => { throw unreachable(); }); // It is made with the game, so not before.
  whileHidden(newWorker, () => shoal.tick());
  addEventListener("webglcontextlost", graphicsLost, { capture: true });
  game = new Game(program);
  await game.start();
}

document.documentElement.lang = language;
element("reload").textContent = say("Reload");
element("field").ariaLabel = say("Type here");
element("reload").onclick = restart;
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("gesturestart", event => event.preventDefault()); // Safari's pinch ignores the viewport's limits.
start().catch(fail);
