// Makes Chromium behave as an iPhone does where the page depends on the difference.
// Each rule names the part of WebKit that it follows.
"use strict";

Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
delete Navigator.prototype.vibrate;

const ios = globalThis.ios = { inGesture: false, pickers: 0, copied: [], outputLatency: 0.1, contexts: [] };

// A gesture lasts as long as its event's task. The end of a touch is one only if the finger has not
// moved (the event's isPotentialTap).
let gestureAt = 0;
const plainTimeout = setTimeout;
{
  let moved = false;
  addEventListener("touchstart", () => { moved = false; }, true);
  addEventListener("touchmove", () => { moved = true; }, true);
  addEventListener("touchend", () => {
    ios.inGesture = !moved;
    if (!moved) gestureAt = performance.now();
  }, true);
  addEventListener("touchend", () => { ios.inGesture = false; });
}

// A timer inherits the gesture in which it was set, for one second (DOMTimer::fired).
globalThis.setTimeout = (callback, ...rest) => !ios.inGesture ? plainTimeout(callback, ...rest) : plainTimeout(() => {
  ios.inGesture = performance.now() - gestureAt < 1000;
  callback();
  ios.inGesture = false;
}, ...rest);

// The picker and the clipboard need a gesture.
HTMLInputElement.prototype.click = () => { if (ios.inGesture) ios.pickers++; };
Document.prototype.execCommand = () => ios.inGesture && ios.copied.push(document.activeElement.value) > 0;

globalThis.AudioContext = class extends AudioContext {
  #unlocked = false;
  #stuck = null; // { time, cure }

  constructor(options) {
    super(options);
    ios.contexts.push(this);
  }

  get state() { return this.#unlocked ? super.state : "suspended"; }

  resume() {
    this.#unlocked ||= ios.inGesture;
    return this.#unlocked ? super.resume() : new Promise(() => {});
  }

  // After a lock the state can be "running" while the clock stands still (WebKit's bug 263627).
  // The cure is "suspend" or "replace": both have been reported.
  stick(cure) { this.#stuck = { time: this.currentTime, cure }; }

  get stuck() { return this.#stuck !== null; }

  get currentTime() { return this.#stuck?.time ?? super.currentTime; }

  suspend() {
    if (this.#stuck?.cure === "suspend") this.#stuck = null;
    return super.suspend();
  }

  get outputLatency() { return ios.outputLatency; }

  // It is the time of rendering, with no latency (RemoteAudioDestinationProxy::renderAudio).
  getOutputTimestamp() { return { contextTime: this.currentTime, performanceTime: performance.now() }; }
};
