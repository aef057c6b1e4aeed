// Shows a draw list on a canvas. The kinds and the offsets are those of fw_draw_command.

export const WIDTH = 1024;
const HEIGHT = 680;
const [CLIP, LINE, RECT, CIRCLE, TRIANGLE, TEXT, SPRITE] = [0, 1, 2, 3, 4, 5, 6];
const [KIND, COLOR, A, B, C, SIZE, ALIGN, MIRRORED, STRING, PICTURE] =
  [0, 1, 2, 4, 6, 8, 9, 10, 11, 12];
const COMMAND_WORDS = 13;
const MOST_SPRITES = 4096;
const FONTS = '"DejaVu Sans", Verdana, "WenQuanYi Micro Hei", "Noto Serif Tibetan", sans-serif';

export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./program.js").Program} program
   */
  constructor(canvas, program) {
    this.canvas = canvas;
    this.program = program;
    this.context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    this.scale = 1;
    this.color = -1;
    /** @type {Map<number, HTMLCanvasElement>} */
    this.sprites = new Map();
  }

  /**
   * @param {number} address of the first command
   * @param {number} count
   */
  paint(address, count) {
    const width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    this.scale = width / WIDTH;
    if (this.canvas.width !== width) {
      this.canvas.width = width;
      this.canvas.height = Math.round(HEIGHT * this.scale);
    }
    const words = new Uint32Array(this.program.memory.buffer, address, count * COMMAND_WORDS);
    const floats = new Float32Array(words.buffer, address, words.length);
    this.context.imageSmoothingEnabled = false;
    this.context.save();
    this.color = -1;
    for (let at = 0; at < words.length; at += COMMAND_WORDS) {
      this.paintCommand(words, floats, at);
    }
    this.context.restore();
  }

  /**
   * @param {Uint32Array} words
   * @param {Float32Array} floats
   * @param {number} at
   */
  paintCommand(words, floats, at) {
    const { context, scale } = this;
    const kind = words[at + KIND];
    const [ax, ay] = [floats[at + A] * scale, floats[at + A + 1] * scale];
    const [bx, by] = [floats[at + B] * scale, floats[at + B + 1] * scale];
    const size = floats[at + SIZE] * scale;
    // Both corners snap to pixels, so that neighbouring tiles meet with no seam.
    const [left, top] = [Math.round(ax), Math.round(ay)];
    const [width, height] = [Math.round(bx) - left || 1, Math.round(by) - top || 1];
    if (kind === SPRITE) {
      const picture = this.sprite(words[at + PICTURE], words[at + COLOR]);
      const [angle, flip] = [floats[at + SIZE], words[at + MIRRORED] & 0xff ? -1 : 1];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      context.globalAlpha = (words[at + COLOR] & 0xff) / 255;
      context.setTransform(cos * flip, sin * flip, -sin, cos, left + width / 2, top + height / 2);
      context.drawImage(picture, -width / 2, -height / 2, width, height);
      context.resetTransform();
      context.globalAlpha = 1;
      return;
    }
    this.useColor(words[at + COLOR]);
    context.beginPath();
    if (kind === RECT) {
      context.fillRect(left, top, width, height);
    } else if (kind === CLIP) {
      context.restore();
      context.save();
      context.rect(left, top, width, height);
      context.clip();
      this.color = -1;
    } else if (kind === TEXT) {
      context.font = `${size}px ${FONTS}`;
      context.textAlign = /** @type {const} */ (["left", "center", "right"])[words[at + ALIGN]];
      context.fillText(this.program.text(words[at + STRING]), ax, ay + size * 0.35);
    } else if (kind === CIRCLE) {
      context.arc(ax, ay, bx, 0, 2 * Math.PI);
      this.finishShape(size);
    } else if (kind === LINE || kind === TRIANGLE) {
      context.moveTo(ax, ay);
      context.lineTo(bx, by);
      if (kind === TRIANGLE) {
        context.lineTo(floats[at + C] * scale, floats[at + C + 1] * scale);
      }
      this.finishShape(size);
    }
  }

  /** @param {number} strokeWidth 0 fills the shape */
  finishShape(strokeWidth) {
    if (strokeWidth > 0) {
      this.context.lineWidth = strokeWidth;
      this.context.stroke();
    } else {
      this.context.fill();
    }
  }

  /** @param {number} color */
  useColor(color) {
    if (color !== this.color) {
      this.color = color;
      this.context.fillStyle = this.context.strokeStyle = `#${color.toString(16).padStart(8, "0")}`;
    }
  }

  /**
   * @param {number} address of an fw_sprite
   * @param {number} color
   */
  sprite(address, color) {
    const key = address * 2 ** 24 + (color >>> 8);
    const known = this.sprites.get(key);
    if (known) {
      return known;
    }
    const [width, height] = new Int32Array(this.program.memory.buffer, address, 2);
    const image = new ImageData(width, height);
    const pixels = new DataView(image.data.buffer);
    const { fw_sprite_pixel: pixelOf } = this.program.functions;
    for (let i = 0; i < width * height; i++) {
      pixels.setInt32(i * 4, pixelOf(address, color, i % width, Math.floor(i / width)));
    }
    const picture = Object.assign(document.createElement("canvas"), { width, height });
    picture.getContext("2d")?.putImageData(image, 0, 0);
    if (this.sprites.size === MOST_SPRITES) {
      this.sprites.clear();
    }
    this.sprites.set(key, picture);
    return picture;
  }
}
