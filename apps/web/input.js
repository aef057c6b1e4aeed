// Passes keys, the pointer and gamepads to the program, under the names that SDL gives them.
import { WIDTH } from "./painter.js";

/** @typedef {import("./program.js").Program} Program */

/** @type {Record<string, string>} */
const KEY_NAMES = {
  Enter: "Return",
  NumpadEnter: "Keypad Enter",
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
  Comma: ",",
  Period: ".",
};

// In the order of the browser's standard gamepad.
const BUTTON_NAMES = [
  "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger",
  "back", "start", "leftstick", "rightstick", "dpup", "dpdown", "dpleft", "dpright",
];
const STICK_THRESHOLD = 0.43;

/** @param {KeyboardEvent} event */
function keyName(event) {
  const isLatinLetter = /^[a-z]$/i.test(event.key);
  return isLatinLetter ? event.key : KEY_NAMES[event.code] ?? event.code.replace(/^Key|^Arrow/, "");
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Program} program
 */
export function listen(canvas, program) {
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    addEventListener(type, (event) => {
      // The browser keeps its own shortcuts, and the function keys other than save and load.
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (type === "keyup" || !(isShortcut || /^F(?![59]$)\d/.test(event.code))) {
        event.preventDefault();
        program.call("web_key", keyName(event), type === "keydown");
      }
    });
  }
  for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerup"])) {
    addEventListener(type, (event) => {
      const box = canvas.getBoundingClientRect();
      const scale = WIDTH / box.width;
      const [x, y] = [event.clientX - box.x, event.clientY - box.y];
      program.call("web_pointer", x * scale, y * scale);
      program.call("web_key", "mouse1", (event.buttons & 1) !== 0);
      program.call("web_key", "mouse3", (event.buttons & 2) !== 0);
    });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["blur", "pagehide", "gamepaddisconnected"]) {
    addEventListener(type, () => program.call("web_blur"));
  }
}

/** @param {Program} program */
export function pollGamepads(program) {
  // Browsers offer gamepads only to secure pages.
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (pad) {
      BUTTON_NAMES.forEach((name, i) => {
        program.call("web_gamepad", pad.index, name, pad.buttons[i]?.pressed ?? false);
      });
      ["leftx", "lefty"].forEach((name, i) => {
        program.call("web_gamepad", pad.index, `-${name}`, pad.axes[i] < -STICK_THRESHOLD);
        program.call("web_gamepad", pad.index, `+${name}`, pad.axes[i] > STICK_THRESHOLD);
      });
    }
  }
}
