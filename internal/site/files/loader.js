// Fetches the game, shows how that is going, and starts it. The game finds the
// tab's services in globalThis.shoal. Whatever goes wrong ends in a sentence on the cover.
"use strict";

const element = id => document.getElementById(id);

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

const lacking = what => new Refusal(
  `Shoal needs ${what}, which this browser lacks or has turned off. Open this link in a recent Chrome, Firefox or Safari, or play in the Shoal app.`);

function checkBrowser() {
  const needs = {
    WebAssembly: "WebAssembly", RTCPeerConnection: "WebRTC", AudioContext: "Web Audio",
    Worker: "Web Workers", DecompressionStream: "compression streams",
  };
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

const unreachable = () => new Refusal("Shoal could not be fetched. Check that you are on your friend's Wi-Fi or online, and that the room is still open.");

// get waits for a server that is still compiling the page, which answers 202 with its progress.
async function get(name, options) {
  for (;;) {
    const response = await fetch(name, options).catch(() => { throw unreachable(); });
    if (response.status === 503) throw new Refusal(await response.text());
    if (!response.ok) throw unreachable();
    if (response.status !== 202) return response;
    showProgress("Preparing the pond, for the first time", await response.json());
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

// stretcher returns a function that stretches a room's words in a worker, and remembers the result.
function stretcher(program) {
  const known = new Map();
  const stretch = async words => {
    const worker = new Worker("worker.js"); // It cannot start while this thread is busy starting the game.
    const job = { job: "stretch", program: await program.catch(brokenOff), words };
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(message ? new Error(message) : unreachable());
      worker.postMessage(job);
    }).finally(() => worker.terminate());
  };
  return words => {
    if (!known.has(words)) known.set(words, stretch(words).catch(error => { fail(error); throw error; }));
    return known.get(words);
  };
}

function fail(error) {
  console.error(error);
  halt(error instanceof Refusal ? error.message : `Shoal has stopped (${error.message}). Close some other tabs, then reload.`);
}

async function start() {
  showProgress("Filling the pond", 0);
  checkBrowser();
  const game = WebAssembly.compileStreaming(unpack("shoal.wasm.gzip", "application/wasm", fraction => showProgress("Filling the pond", fraction)));
  const font = unpack("font.ttf.gzip", "font/ttf").then(async response => new Uint8Array(await response.arrayBuffer()));
  const stretch = stretcher(game);
  const storage = openStorage(() => location.replace("elsewhere.html"));
  const site = get(`site.json?salt=${storage?.salt ?? ""}`, { cache: "no-store" }).then(response => {
    if (storage) storage.answers = response.headers.get("Shoal-Storage-Key") ?? "";
    return response.text();
  });
  const address = new Address();
  const words = address.code.match(/^([a-z]+(?:-[a-z]+){3})(?:@|$)/)?.[1];
  if (words) stretch(words).catch(() => {}); // while the game starts, and not after
  checkGraphics();

  // Past two pixels to a point nobody sees more, and a phone's battery pays for each.
  globalThis.devicePixelRatio = Math.min(devicePixelRatio, 2);
  const shoal = globalThis.shoal = {
    storage, address, stretch, copy, setFullscreen, whileHidden, halt,
    sound: new Sound(),
    insets: watchInsets(),
    lift: () => halted || element("cover").classList.add("lifted"),
  };
  let program;
  [program, shoal.font, shoal.site] = await Promise.all([game, font, site]).catch(brokenOff);
  await import("./wasm_exec.js").catch(() => { throw unreachable(); }); // It is made with the game, so not before.
  const go = new Go();
  const instance = await WebAssembly.instantiate(program, go.importObject);
  if (halted) return;
  const running = go.run(instance);
  // Ebitengine has added a viewport of its own, which would allow zooming and leave out the notches.
  document.querySelectorAll("meta[name=viewport]")[1]?.remove();
  await running;
  halt("Shoal has stopped. Reload to swim again.");
}

element("reload").onclick = () => location.reload();
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("gesturestart", event => event.preventDefault()); // Safari's pinch ignores the viewport's limits.
start().catch(fail);
