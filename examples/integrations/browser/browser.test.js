// Plays the built page in headless Chromium. NATIVE_CHECKSUM is what the billiards example prints.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { chromium } from "playwright-core";

const FILES = new Map([
  ["/", ["index.html", "text/html"]],
  ["/main.js", ["main.js", "text/javascript"]],
  ["/pkg/browser.js", ["pkg/browser.js", "text/javascript"]],
  ["/pkg/browser_bg.wasm", ["pkg/browser_bg.wasm", "application/wasm"]],
]);

test("a stall is skipped without a burst, and the break ends as it does natively", async (context) => {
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
  const page = await browser.newPage({ viewport: { width: 880, height: 680 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));

  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.getByText("Rolling.").waitFor();
  await page.click("#break");
  await page.click("#stall");
  await page.getByText("At rest").waitFor({ timeout: 60_000 });
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  const status = await page.textContent("#status");
  context.diagnostic(status.replaceAll("\n", " "));
  const [, skipped, dropped, mostTicks] = status.match(/skipped: (\d+).*dropped: (\d+).*frame: (\d+)/).map(Number);
  assert.deepEqual(errors, []);
  assert.equal(skipped, 1);
  assert.ok(dropped > 2400);
  assert.ok(mostTicks < 15, "a stall that was made up would run 15 ticks in a frame");
  assert.equal(status.match(/checksum (\w+)/)[1], process.env.NATIVE_CHECKSUM);

  // A made-up 144 Hz display, for one second.
  await page.check("#cap");
  const draws = await page.evaluate(async () => {
    let [callback, count] = [undefined, 0];
    globalThis.CanvasRenderingContext2D.prototype.reset = () => count++;
    await new Promise((resolve) => (globalThis.requestAnimationFrame = (next) => resolve((callback = next))));
    const start = performance.now() + 1000;
    count = 0;
    for (let index = 0; index < 144; index++) callback(start + (index * 1000) / 144);
    return count;
  });
  assert.ok(Math.abs(draws - 30) <= 1, `${draws} draws in a second, with a cap of 30`);
});
