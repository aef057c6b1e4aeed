// Plays the program's sounds. Browsers allow that only after a key press or a click.

export class Speaker {
  constructor() {
    /** @type {AudioContext | undefined} */
    this.context = undefined;
    /** @type {Map<number, AudioBufferSourceNode>} */
    this.playing = new Map();
    for (const type of ["keydown", "pointerup"]) {
      addEventListener(type, () => (this.context ??= new AudioContext()).resume());
    }
  }

  /**
   * A sound that is playing starts again.
   * @param {number} id
   * @param {Float32Array} samples
   * @param {number} sampleRate
   */
  play(id, samples, sampleRate) {
    if (this.context?.state !== "running") {
      return;
    }
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start();
    this.playing.get(id)?.stop();
    this.playing.set(id, source);
  }
}
