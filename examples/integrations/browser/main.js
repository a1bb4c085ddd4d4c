import init, { Game } from "./pkg/browser.js";

const PIXELS_PER_METRE = 600;
const STALL_MS = 2500;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const cap = /** @type {HTMLInputElement} */ (document.querySelector("#cap"));

await init();
let game = new Game();

/** @param {number} timestamp */
function frame(timestamp) {
  game.update(timestamp);
  if (!cap.checked || game.should_draw(timestamp)) draw(game.discs());
  status.textContent = game.status();
  requestAnimationFrame(frame);
}

/** @param {Float64Array} discs */
function draw(discs) {
  pen.reset();
  pen.scale(PIXELS_PER_METRE, PIXELS_PER_METRE);
  for (let start = 0; start < discs.length; start += 4) {
    const [x, y, radius, colour] = discs.subarray(start, start + 4);
    pen.fillStyle = `#${colour.toString(16).padStart(6, "0")}`;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

canvas.addEventListener("pointerdown", (event) => {
  const metresPerPixel = canvas.width / canvas.clientWidth / PIXELS_PER_METRE;
  game.shoot(event.timeStamp, event.offsetX * metresPerPixel, event.offsetY * metresPerPixel);
});

document.querySelector("#break")?.addEventListener("click", () => {
  game.free();
  game = new Game();
});

document.querySelector("#stall")?.addEventListener("click", () => {
  const end = performance.now() + STALL_MS;
  while (performance.now() < end);
});

requestAnimationFrame(frame);
