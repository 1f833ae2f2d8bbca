// The page's sound. docs/dev/page.md says how each browser differs.
"use strict";

// Safari, and every other browser on an iPhone.
const isWebKit = navigator.vendor === "Apple Computer, Inc.";

// onGesture calls act at each event that may count as a gesture. On iOS the end of a tap does, and that of a drag does not.
function onGesture(act) {
  for (const event of ["touchend", "mousedown", "mouseup", "keydown"]) addEventListener(event, act, { capture: true });
}

// A Sound plays buffers on the clock of the sound card, where no stall of the page can move them.
class Sound {
  static rate = 48000;
  static checkEvery = 500; // ms

  // Chromium's timestamps swing by the length of the card's buffer, so the shortest keeps the music best in step.
  #options = { sampleRate: Sound.rate, latencyHint: "interactive" };
  #lastTime = -1;
  #lastCheck = 0;
  #stalledChecks = 0;
  #patience = 6; // checks, before a context whose clock stands still is replaced

  constructor() {
    if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes it
    this.context = new AudioContext(this.#options);
    // Sound may start only at a gesture, and again after a call or a lock has interrupted it.
    onGesture(() => this.#resume());
    addEventListener("visibilitychange", () => this.#resume());
    setInterval(() => this.#checkClock(), Sound.checkEvery);
  }

  get needsTap() { return this.context.state !== "running"; }

  get playing() { return !this.needsTap && this.#stalledChecks === 0; }

  #resume() {
    if (this.needsTap) this.context.resume().catch(() => {});
  }

  // After a lock or a call, iOS can say "running" while the clock stands still.
  // Suspending and resuming usually starts it, and otherwise a new context does.
  #checkClock() {
    // After a stall of the page two checks can come too close together to see the clock move.
    if (this.needsTap || document.hidden || performance.now() - this.#lastCheck < 0.8 * Sound.checkEvery) return;
    this.#lastCheck = performance.now();
    if (this.context.currentTime !== this.#lastTime) {
      this.#lastTime = this.context.currentTime;
      this.#stalledChecks = 0;
    } else if (++this.#stalledChecks === 2) {
      this.context.suspend().then(() => this.#resume(), () => {});
    } else if (this.#stalledChecks >= this.#patience) {
      this.#patience *= 2; // A Bluetooth speaker may only be slow to wake.
      this.context.close().catch(() => {});
      this.context = new AudioContext(this.#options);
      this.#lastTime = 0;
      this.#stalledChecks = 1;
      this.#resume();
    }
  }

  // heard returns a time of the context, and a time of performance.now() by which it has left the speaker.
  heard() {
    if (!isWebKit) return this.context.getOutputTimestamp();
    // WebKit's timestamp says when a sample was rendered, and in some versions is wrong even in that.
    const { currentTime, baseLatency, outputLatency = 0 } = this.context;
    return { contextTime: currentTime, performanceTime: performance.now() + 1000 * (baseLatency + outputLatency) };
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
