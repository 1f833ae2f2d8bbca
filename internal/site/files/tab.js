// What the game needs of a tab, where that must be ready before the game has
// loaded, or is much plainer in JavaScript. docs/dev/page.md lists who calls what.
"use strict";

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
  // On a busy machine this page can start before the one that it replaces has given up its lease.
  const replaces = sessionStorage.getItem("shoal/tab");
  sessionStorage.setItem("shoal/tab", tab);
  const free = player => !(lease(player)?.until > Date.now()) || lease(player).tab === replaces;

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
function whileHidden(newWorker, tick) {
  let worker;
  const follow = () => {
    worker?.terminate();
    if (!document.hidden) return;
    worker = newWorker();
    worker.onmessage = () => tick();
    worker.postMessage({ job: "tick" });
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}

// watchScreen keeps up to date the pixels to a CSS pixel, and how many CSS pixels of
// each edge are out of sight: under a notch or the keyboard, or beyond a pinch's zoom.
function watchScreen() {
  const display = {};
  const safeArea = document.getElementById("safe-area");
  const measure = () => {
    const safe = getComputedStyle(safeArea);
    const page = document.body.getBoundingClientRect();
    const { offsetLeft, offsetTop, width, height } = visualViewport;
    // While a phone turns with its keyboard open, the viewport and the page disagree for a moment.
    const within = (length, size) => Math.max(0, Math.min(length, size - 100));
    display.top = within(Math.max(parseFloat(safe.paddingTop), offsetTop), page.height);
    display.left = within(Math.max(parseFloat(safe.paddingLeft), offsetLeft), page.width);
    display.bottom = within(Math.max(parseFloat(safe.paddingBottom), page.height - offsetTop - height), page.height - display.top);
    display.right = within(Math.max(parseFloat(safe.paddingRight), page.width - offsetLeft - width), page.width - display.left);
    // Past two pixels to a point nobody sees more, and a phone's battery pays for each.
    display.density = Math.min(devicePixelRatio, 2);
    display.width = Math.round(page.width * display.density);
    display.height = Math.round(page.height * display.density);
  };
  // Ebitengine reads the pixel ratio only once, so its canvas would go soft at a zoom.
  // It is told to ignore the ratio, and sizes the canvas by these.
  Object.defineProperties(document.body, { clientWidth: { get: () => display.width }, clientHeight: { get: () => display.height } });
  addEventListener("resize", measure);
  visualViewport.addEventListener("resize", measure);
  visualViewport.addEventListener("scroll", measure);
  // These change with no resize: the notch of a phone that is turned right round, and the ratio on another monitor.
  const resized = () => dispatchEvent(new Event("resize"));
  new ResizeObserver(measure).observe(safeArea, { box: "border-box" });
  screen.orientation?.addEventListener("change", measure);
  const watchRatio = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
    resized();
    watchRatio();
  }, { once: true });
  watchRatio();
  measure();
  return display;
}

// Gestures runs what a browser allows only during a gesture. The game acts a frame
// after the event, which is too late for WebKit. But WebKit passes a gesture on to
// the timers that are set during it, for a second, so the action waits for one of those.
class Gestures {
  #waiting = [];
  #timers = 0;

  constructor() {
    if (!isWebKit) return;
    onGesture(() => {
      for (const delay of [40, 100, 200, 400, 650, 900]) {
        this.#timers++;
        setTimeout(() => {
          this.#timers--;
          for (const action of this.#waiting.splice(0)) action();
        }, delay);
      }
    });
  }

  // run returns what action does, or true if it has to wait.
  run(action) {
    if (this.#timers === 0) return action();
    this.#waiting.push(action);
    return true;
  }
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
