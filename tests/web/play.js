// usage: node play.js SITE PATH/TO/foewit
// Plays the site in headless Chromium with real keys and clicks. SHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const [site, foewit] = process.argv.slice(2);
const GAMES = ["tanks", "invaders", "tactics", "platformer"];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const files = readdirSync(site);

const server = createServer((request, response) => {
  const name = request.url.split("?")[0].slice(1) || "index.html";
  response.writeHead(files.includes(name) ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "" });
  response.end(files.includes(name) ? readFileSync(join(site, name)) : "");
});
await once(server.listen(0, "127.0.0.1"), "listening");

const browser = await chromium.launch({
  executablePath: process.env.PATH.split(":").map((folder) => join(folder, "chromium")).find(existsSync),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"],
});
const page = await browser.newPage({ viewport: { width: 1024, height: 680 } });
const errors = [];
page.on("pageerror", (error) => errors.push(error));
await page.addInitScript(() => {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    window.soundsStarted = (window.soundsStarted ?? 0) + 1;
    start.call(this);
  };
});

const open = (query) => page.goto(`http://127.0.0.1:${server.address().port}/?${query}`);
const expect = (pattern) =>
  page.waitForFunction((text) => RegExp(text).test(document.querySelector("canvas").dataset.state), pattern);
const press = (key) => page.keyboard.press(key, { delay: 50 });
const shot = (name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/web-${name}.png` });
const colourCount = () =>
  page.evaluate(() => {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1024, 640);
    return new Set(new Uint32Array(data.buffer)).size;
  });

// Takes over the page's loop, and times frames on the CPU clock of its thread.
async function timeFrames(query) {
  const [SAMPLES, TICKS, PAINTS] = [12, 60, 4];
  await open(`${query}&watch`);
  await expect("^play .*ai-view");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const clock = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  const steps = await page.evaluateHandle(async () => {
    const { program } = await import("./main.js");
    const { Painter } = await import("./painter.js");
    const { paint } = Painter.prototype;
    const steps = { tick: () => program.call("web_frame", 1 / 60) };
    window.requestAnimationFrame = () => 0;
    Painter.prototype.paint = function (...list) {
      // Reading a pixel back makes the canvas do the work that it has put off.
      steps.paint = () => [paint.apply(this, list), this.context.getImageData(0, 0, 1, 1)];
    };
    return steps;
  });
  const times = { tick: [], paint: [] };
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const [step, count] of [["tick", TICKS], ["paint", PAINTS]]) {
      const start = await clock();
      await steps.evaluate((all, [name, length]) => void Array.from({ length }, all[name]), [step, count]);
      times[step].push((((await clock()) - start) * 1000) / count);
    }
  }
  await session.detach();
  const summary = (list) =>
    `${(list.reduce((a, b) => a + b) / SAMPLES).toFixed(2)} ms (worst sample ${Math.max(...list).toFixed(2)})`;
  console.log(`  ${query}: tick and draw list ${summary(times.tick)}, painting ${summary(times.paint)}`);
}

const tests = {
  "the site is at most 1.5 MB"() {
    const size = files.reduce((sum, name) => sum + statSync(join(site, name)).size, 0);
    console.log(`  ${size} bytes`);
    assert.ok(size <= 1.5e6);
  },

  async "each game starts from a click on the title, and plays with keys, sound and the AI view"() {
    for (const [index, game] of GAMES.entries()) {
      await open("");
      await expect("^title");
      await page.mouse.click(140, 194 + index * 42);
      await expect("^setup");
      await press("Enter");
      await expect(`^play ${game} .* manual`);
      await press("Space");
      await press("Tab");
      await press("o");
      await expect("second [3-9] .*autopilot ai-view");
      await shot(game);
      assert.ok((await colourCount()) > 50);
      await page.waitForFunction(() => window.soundsStarted > 2);
      await press("Escape");
      await expect("^pause");
    }
  },

  async "a match gives the native hash"() {
    await open("");
    for (const game of GAMES) {
      const native = JSON.parse(execFileSync(foewit, ["sim", game, "--seeds", "3", "--json"]));
      const [hash, milliseconds] = await page.evaluate(async (name) => {
        const { program } = await import("./main.js");
        const start = performance.now();
        return [program.text(program.call("web_match_hash", name, 3)), performance.now() - start];
      }, game);
      console.log(`  ${game}: ${milliseconds.toFixed(0)} ms here, ${native.cpu_ms.toFixed(0)} ms native`);
      assert.equal(hash, native.hash);
    }
  },

  async "the cost of a frame with the AI view on and no GPU"() {
    for (const game of [...GAMES, "tanks&level=battle"]) {
      await timeFrames(`game=${game}`);
    }
  },

  async "a wall painted around the start seals it in"() {
    await open("game=playground");
    await expect("^playground found");
    await page.mouse.move(20, 540);
    await page.mouse.down();
    await page.mouse.move(100, 630);
    await page.mouse.up();
    await expect("^playground unreachable");
    await shot("playground");
  },

  async "a saved game and the settings outlast the page"() {
    await open("game=tactics&lang=bo");
    await expect("^play tactics .*second 2");
    await shot("tibetan");
    await open("game=tactics");
    await expect("^play tactics .*second 2");
    await press("m");
    await press("F5");
    await expect("Saved");
    await open("game=tactics");
    await expect("^play muted");
    await press("F9");
    await expect("Loaded");
  },

  async "text from the address stays text"() {
    await open("game=<img>");
    await page.getByText('there is no game called "<img>"').waitFor();
  },
};

try {
  for (const [name, test] of Object.entries(tests)) {
    console.log(name);
    await test();
    assert.deepEqual(errors, []);
  }
  console.log(`web: ${Object.keys(tests).length} passed, 0 failed`);
} finally {
  await browser.close();
  server.close();
}
