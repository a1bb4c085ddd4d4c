// Plays the built page in headless Chromium. NATIVE_CHECKSUM is what the billiards example prints.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { chromium } from "playwright-core";

const TICK_MS = 1000 / 60;
const FILES = new Map([
  ["/", ["index.html", "text/html"]],
  ["/main.js", ["main.js", "text/javascript"]],
  ["/pkg/browser.js", ["pkg/browser.js", "text/javascript"]],
  ["/pkg/browser_bg.wasm", ["pkg/browser_bg.wasm", "application/wasm"]],
]);

/** Serves the page and opens it. The test fails if the page throws. */
async function openPage(context) {
  const server = createServer((request, response) => {
    const [file, type] = FILES.get(request.url) ?? [];
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": type }).end(readFileSync(new URL(file, import.meta.url)));
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");

  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 880, height: 760 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(() => assert.deepEqual(errors, []));

  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.getByText("Rolling.").waitFor();
  return page;
}

/** Stops the page's frames and its clock. From then on, `frameAt(millis)` in the page runs a frame. */
async function takeOverTheDisplay(page) {
  await page.evaluate(async () => {
    let callback;
    await new Promise((resolve) => (globalThis.requestAnimationFrame = (next) => resolve((callback = next))));
    globalThis.now = performance.now();
    performance.now = () => globalThis.now;
    globalThis.frameAt = (millis) => callback((globalThis.now = globalThis.lastFrame = millis));
  });
}

test("a stall is skipped without a burst, and the break ends as it does natively", async (context) => {
  const page = await openPage(context);
  await page.click("#break");
  await page.click("#stall");
  await page.getByText("At rest").waitFor({ timeout: 60_000 });
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  const status = await page.textContent("#status");
  context.diagnostic(status.replaceAll("\n", " "));
  const [, skipped, dropped, mostTicks] = status.match(/skipped: (\d+).*dropped: (\d+).*frame: (\d+)/).map(Number);
  assert.equal(skipped, 1);
  assert.ok(dropped > 2400);
  assert.ok(mostTicks < 15, "a stall that was made up would run 15 ticks in a frame");
  assert.equal(status.match(/checksum (\w+)/)[1], process.env.NATIVE_CHECKSUM);

  // A made-up 144 Hz display, for one second.
  await page.check("#cap");
  await takeOverTheDisplay(page);
  const draws = await page.evaluate(() => {
    let count = 0;
    globalThis.CanvasRenderingContext2D.prototype.reset = () => count++;
    const start = performance.now() + 1000;
    for (let index = 0; index < 144; index++) globalThis.frameAt(start + (index * 1000) / 144);
    return count;
  });
  assert.ok(Math.abs(draws - 30) <= 1, `${draws} draws in a second, with a cap of 30`);
});

test("a click is played inside its tick, at its own timestamp, on any display", async (context) => {
  const page = await openPage(context);
  await takeOverTheDisplay(page);
  await page.evaluate(() => {
    const handleLate = (event) => {
      globalThis.clickedAt = event.timeStamp;
      globalThis.now = event.timeStamp + 5;
    };
    globalThis.addEventListener("pointerdown", handleLate, { capture: true });
  });

  for (const fps of [24, 60, 144]) {
    await page.click("#break");
    const start = await page.evaluate(() => globalThis.now);
    await page.evaluate((start) => globalThis.frameAt(start), start);
    // The page's clock is made up, but the click's timestamp is real, and must come after `start`.
    await page.waitForTimeout(20);
    await page.click("canvas", { position: { x: 300, y: 100 } });
    const clickedAt = await page.evaluate((fps) => {
      while (globalThis.lastFrame < globalThis.clickedAt + 100) globalThis.frameAt(globalThis.lastFrame + 1000 / fps);
      return globalThis.clickedAt;
    }, fps);

    const [said, offset, tick] = (await page.textContent("#status")).match(/([\d.]+) ms into tick (\d+)/);
    context.diagnostic(`At ${fps} fps, a click ${(clickedAt - start).toFixed(3)} ms into the game was played ${said}.`);
    assert.ok(Number(offset) <= TICK_MS);
    assert.ok(Math.abs(Number(tick) * TICK_MS + Number(offset) - (clickedAt - start)) < 0.002);
  }
});
