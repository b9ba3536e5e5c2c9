// The scoreboard's drum roll. The draw is already in the journal; this only delays showing it.

import { sleep } from "./server.js";

const ROLL_MS = [50, 50, 60, 70, 85, 105, 130, 170, 220];

export async function reveal(sides) {
  const drawn = document.querySelector("[data-drawn]");
  if (!drawn || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const call = drawn.closest(".call");
  call.classList.add("rolling");
  for (const ms of ROLL_MS) {
    drawn.textContent = 1 + Math.floor(Math.random() * sides);
    await sleep(ms);
  }
  drawn.textContent = drawn.dataset.drawn;
  call.classList.remove("rolling");
}
