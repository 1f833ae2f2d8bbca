// What the game needs of a tab, where that must be ready before the game has
// loaded, or is much plainer in JavaScript. docs/dev/page.md lists who calls what.
"use strict";

// Sound plays buffers on the clock of the sound card, where no stall of the page can move them.
class Sound {
  static rate = 48000;

  constructor() {
    if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes it
    this.context = new AudioContext({ sampleRate: Sound.rate });
    this.context.onstatechange = () => { document.getElementById("silent").hidden = this.context.state === "running"; };
    this.context.onstatechange();
    // Sound may start only at a gesture, and again after a call or a lock has interrupted it.
    for (const event of ["touchend", "mousedown", "keydown", "visibilitychange"]) {
      addEventListener(event, () => {
        if (this.context.state !== "running") this.context.resume().catch(() => {});
      }, { capture: true });
    }
  }

  // play takes the bytes of interleaved stereo floats, and the context's frame at which they begin.
  play(bytes, frame) {
    const samples = new Float32Array(bytes.buffer);
    if (samples.every(sample => sample === 0)) return;
    const buffer = this.context.createBuffer(2, samples.length / 2, Sound.rate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < channel.length; i++) channel[i] = samples[2 * i + side];
    }
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    // A buffer that is late loses its start. Played whole, it would overlap the next.
    const at = frame / Sound.rate;
    source.start(at, Math.max(0, this.context.currentTime - at));
  }
}

// openStorage returns what internal/localstore needs, or null if the site may store nothing.
function openStorage(lost) {
  try {
    // A friend's game makes this browser's secret from the salt, so no two guests have the same.
    const salt = localStorage.getItem("shoal/salt") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    localStorage.setItem("shoal/salt", salt);
    return { player: leasePlayer(lost), salt, answers: "" };
  } catch {
    return null;
  }
}

// leasePlayer picks one of this browser's players that no other tab is using, and
// returns the prefix of its entries in localStorage. It calls lost if another tab
// takes that player over. Web Locks would do, but a page over plain HTTP has none.
function leasePlayer(lost) {
  const life = 5000; // ms
  const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const lease = player => JSON.parse(localStorage.getItem(`${player}/lease`));
  const free = player => !(lease(player)?.until > Date.now());

  let player = sessionStorage.getItem("shoal/player"); // the one that this tab had before a reload
  for (let n = 1; !player || !free(player); n++) player = `shoal/player-${n}`;
  sessionStorage.setItem("shoal/player", player);

  const hold = until => localStorage.setItem(`${player}/lease`, JSON.stringify({ tab, until }));
  const watching = new AbortController();
  const renew = ({ type }) => {
    if (watching.signal.aborted) return;
    if (lease(player) && lease(player).tab !== tab) {
      watching.abort();
      lost();
    } else if (type !== "storage") {
      // A phone opens a new tab at each scan of a code, and that must be the same fish.
      const yields = type === "pagehide" || (document.hidden && matchMedia("(pointer: coarse)").matches);
      if (type === "pagehide") watching.abort();
      hold(yields ? 0 : Date.now() + life);
    }
  };
  hold(Date.now() + life);
  setInterval(() => renew({ type: "timer" }), life / 5);
  for (const event of ["storage", "visibilitychange", "pagehide"]) addEventListener(event, renew);
  return player;
}

// whileHidden calls tick many times a second while the tab is hidden.
function whileHidden(tick) {
  let worker;
  const follow = () => {
    worker?.terminate();
    if (!document.hidden) return;
    worker = new Worker("worker.js");
    worker.onmessage = () => tick();
    worker.postMessage({ job: "tick" });
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}

// watchInsets keeps up to date how much of each edge a notch or the keyboard covers, in CSS pixels.
function watchInsets() {
  const insets = {};
  const measure = () => {
    const safe = getComputedStyle(document.getElementById("safe-area"));
    const { offsetTop, height } = visualViewport;
    insets.top = Math.max(parseFloat(safe.paddingTop), offsetTop);
    insets.right = parseFloat(safe.paddingRight);
    insets.bottom = Math.max(parseFloat(safe.paddingBottom), document.body.clientHeight - offsetTop - height);
    insets.left = parseFloat(safe.paddingLeft);
  };
  visualViewport.addEventListener("resize", measure);
  visualViewport.addEventListener("scroll", measure);
  // A phone that is turned right round keeps its size, and moves its notch.
  new ResizeObserver(measure).observe(document.getElementById("safe-area"), { box: "border-box" });
  screen.orientation?.addEventListener("change", measure);
  measure();
  return insets;
}

// setFullscreen does nothing on an iPhone, which has no full screen for a page, or without a recent gesture.
function setFullscreen(on) {
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

// copy reports whether text reached the clipboard. A page over plain HTTP has no navigator.clipboard.
function copy(text) {
  const focused = document.activeElement;
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.style.cssText = "position: fixed; top: 0; opacity: 0; font-size: 16px";
  document.body.append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  focused.focus();
  return copied;
}
