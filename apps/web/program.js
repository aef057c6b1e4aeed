// The wasm program: calling it, and reading its memory.

export class Program {
  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.functions = /** @type {Record<string, (...values: number[]) => number>} */ (
      instance.exports
    );
    this.decoder = new TextDecoder();
  }

  /**
   * @param {string} url
   * @param {WebAssembly.ModuleImports} page the functions that main.c imports
   */
  static async load(url, page) {
    // libc links in its file functions, but a page has no files: each answers "bad descriptor".
    const EBADF = 8;
    const noFiles = new Proxy({}, { get: () => () => EBADF });
    const bytes = await (await fetch(url)).arrayBuffer();
    const imports = { page, wasi_snapshot_preview1: noFiles };
    const program = new Program((await WebAssembly.instantiate(bytes, imports)).instance);
    program.call("_initialize");
    return program;
  }

  /**
   * Copies text or bytes into the program's memory, with a zero after them.
   * @param {string | Uint8Array} value
   */
  keep(value) {
    const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
    const address = this.functions.malloc(bytes.length + 1);
    this.bytes(address, bytes.length + 1).fill(0).set(bytes);
    return address;
  }

  /**
   * Text and bytes are passed as pointers that last for the call.
   * @param {string} name
   * @param {(number | boolean | string | Uint8Array)[]} values
   */
  call(name, ...values) {
    /** @type {number[]} */
    const borrowed = [];
    const numbers = values.map((value) => {
      if (typeof value === "number" || typeof value === "boolean") {
        return Number(value);
      }
      borrowed.push(this.keep(value));
      return borrowed[borrowed.length - 1];
    });
    const result = this.functions[name](...numbers);
    borrowed.forEach((address) => this.functions.free(address));
    return result;
  }

  /**
   * @param {number} address
   * @param {number} [size]
   */
  bytes(address, size) {
    return new Uint8Array(this.memory.buffer, address, size);
  }

  /** @param {number} address */
  text(address) {
    const bytes = this.bytes(address);
    return this.decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
