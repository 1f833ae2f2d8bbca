// The audio worklet for listening along. It posts its input to the game as interleaved stereo
// floats, at the rate in its options, and plays nothing.
registerProcessor("record", class extends AudioWorkletProcessor {
  packet = new Float32Array(2 * 2048);
  filled = 0;
  owed = 0; // frames: finding the beat needs no better resampling than dropping or repeating one

  constructor({ processorOptions: { rate } }) {
    super();
    this.ratio = rate / sampleRate;
  }

  process([[left = [], right = left]]) {
    for (let i = 0; i < left.length; i++) {
      for (this.owed += this.ratio; this.owed >= 1; this.owed--) {
        this.packet[this.filled++] = left[i];
        this.packet[this.filled++] = right[i];
        if (this.filled === this.packet.length) {
          this.port.postMessage(this.packet.buffer);
          this.filled = 0;
        }
      }
    }
    return true;
  }
});
