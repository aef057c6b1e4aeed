// Starts the arcade. The address may say where: ?game=tanks&level=NAME&seed=1&watch&lang=zh
import { listen, pollGamepads } from "./input.js";
import { Painter } from "./painter.js";
import { Program } from "./program.js";
import { Speaker } from "./speaker.js";
import * as storage from "./storage.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const speaker = new Speaker();

/** @type {Record<string, (...values: number[]) => unknown>} */
const page = {
  seconds: () => performance.now() / 1000,
  paint: (commands, count) => painter.paint(commands, count),
  play: (id, samples, count, rate) =>
    speaker.play(id, new Float32Array(program.memory.buffer, samples, count), rate),
  store: (name, data, size) => storage.store(program.text(name), program.bytes(data, size)),
  load: (name, stream) => {
    const bytes = storage.load(program.text(name));
    return bytes !== null && program.call("fw_stream_write", stream, bytes, bytes.length) === 0;
  },
  toggleFullScreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen(),
};

/** @type {Program} */
export const program = await Program.load("foewit.wasm", page);
/** @type {Painter} */
const painter = new Painter(canvas, program);

/** @param {number} last the time of the frame before, in milliseconds */
function nextFrame(last) {
  requestAnimationFrame((now) => {
    pollGamepads(program);
    canvas.dataset.state = program.text(program.call("web_frame", Math.max(now - last, 0) / 1000));
    nextFrame(now);
  });
}

const options = new URLSearchParams(location.search);
const names = ["game", "level", "lang"].map((name) => program.keep(options.get(name) ?? ""));
const failure = program.call("web_start", ...names, Number(options.get("seed") ?? 1), options.has("watch"));
if (failure) {
  document.body.textContent = program.text(failure);
} else {
  listen(canvas, program);
  nextFrame(performance.now());
}
