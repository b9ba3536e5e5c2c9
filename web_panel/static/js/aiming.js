// The camera page: advice, the four corner handles, and tapping the pieces of one's own set.

import { ARROWS } from "./keys.js";
import { spotOn } from "./picture.js";
import { get, post, showConnection, sleep, tell } from "./server.js";
import { showStatus } from "./status.js";

const POLL_MS = 500;
const NUDGE = 0.003;
const HOLD_MS = 1500; // after a drag, while the camera looks there

// The camera takes a home-made court for a printed one until the pieces are tapped, and fits it badly.
const keepsDrags = document.querySelector("[data-own-set]") !== null;

let corners = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]];
let heldUntil = 0;
let moves = 0;
let sending = Promise.resolve();

export async function startAiming(main) {
  const image = main.querySelector("[data-picture]");
  const handles = [...main.querySelectorAll(".handle")];
  handles.forEach((handle, index) => makeDraggable(handle, index, image, handles));
  main.querySelector("[data-own-set]")?.addEventListener("click", (event) => tapPieces(event.target, image));
  for (;;) {
    const isFree = performance.now() > heldUntil;
    const [status, aim] = await Promise.all([get("/api/status"), get("/api/camera")]);
    showConnection(status !== null);
    showStatus(status);
    if (aim?.corners && isFree && performance.now() > heldUntil) corners = aim.corners;
    if (aim) showAdvice(main.querySelector("[data-advice]"), aim);
    place(handles);
    await sleep(POLL_MS);
  }
}

function showAdvice(list, { advice, corners: found }) {
  const lines = advice.length || !found ? advice : [list.dataset.fine];
  if (list.textContent === lines.join("")) return;
  list.classList.toggle("fine", !advice.length);
  list.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

function place(handles) {
  handles.forEach((handle, index) => {
    handle.style.left = `${100 * corners[index][0]}%`;
    handle.style.top = `${100 * corners[index][1]}%`;
  });
}

// One after another, so that the table ends with the last.
function sendCorners() {
  const sent = moves;
  sending = sending.then(async () => {
    await post("/api/camera/corners", { corners });
    if (sent === moves && !keepsDrags) heldUntil = performance.now() + HOLD_MS;
  });
}

function makeDraggable(handle, index, image, handles) {
  let hasMoved = false;
  const move = (spot) => {
    corners[index] = spot.map((fraction) => Math.min(1, Math.max(0, fraction)));
    heldUntil = Infinity;
    hasMoved = true;
    moves += 1;
    place(handles);
  };
  const drop = () => {
    if (hasMoved) sendCorners();
    hasMoved = false;
  };
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", (event) => {
    if (handle.hasPointerCapture(event.pointerId)) move(spotOn(image, event));
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(corners[index].map((fraction, axis) => fraction + NUDGE * ARROWS[event.key][axis]));
  });
  handle.addEventListener("pointerup", drop);
  handle.addEventListener("keyup", drop);
}

async function tapPieces(button, image) {
  const pieces = {};
  button.disabled = true;
  image.parentElement.classList.add("tapping");
  for (const request of document.querySelectorAll("[data-asks]")) {
    request.hidden = false;
    tell(request.textContent, true);
    const tap = await new Promise((take) => image.addEventListener("click", take, { once: true }));
    pieces[request.dataset.asks] = spotOn(image, tap);
    request.hidden = true;
  }
  await sending;
  if (await post("/api/camera/corners", { corners, pieces })) tell(button.dataset.done, true);
  image.parentElement.classList.remove("tapping");
  button.disabled = false;
}
