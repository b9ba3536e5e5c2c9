// Taps and forms. The page only carries orders that the server wrote into it.

import { changeUi, live, refresh } from "./live.js";
import { post, tell } from "./server.js";

// A second tap may land on a fresh page, where the same button would act for the other team.
const DOUBLE_TAP_MS = 500;
const question = document.getElementById("question");
let isBusy = false;
let last = { signature: "", time: 0 };

export function startOrders() {
  document.addEventListener("click", (event) => {
    const open = document.querySelector(".opens[open]");
    if (open && event.isTrusted && !event.target.closest(".opens[open], dialog")) {
      closeSheets();
      if (event.target.closest(".stage")) return; // that tap was to close it, and is no move
    }
    const element = event.target.closest("[data-tap], button[data-post]");
    if (!element) return;
    const { tap, body } = element.dataset;
    send(element.dataset, tap ? JSON.parse(tap) : { body: JSON.parse(body ?? "{}") });
  });
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    const facts = { ...form.dataset, ...event.submitter?.dataset };
    if (!facts.command && !facts.post) return;
    event.preventDefault();
    const values = valuesOf(form);
    const action = facts.pattern?.replace(/{(\w+)}/g, (_, name) => values[name]);
    const order = { command: facts.command, body: action ? { actions: [action] } : values };
    await send(facts, order, () => {
      form.closest("details.mend")?.removeAttribute("open");
      if ("resets" in facts || (!facts.then && !facts.done)) form.reset();
    });
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && !question.open && closeSheets());
  document.addEventListener("change", (event) => {
    const form = event.target.closest("form[data-on-change]");
    if (form) submit(form);
  });
}

// As a tap on a button would, with checks and listeners. The built-in way needs Safari 16.
function submit(form) {
  const button = form.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  button.click();
  button.remove();
}

function closeSheets() {
  for (const sheet of document.querySelectorAll(".opens[open]")) sheet.open = false;
}

async function send(facts, { command, body, ui }, onDone) {
  const address = facts.post ?? (command && `${live.base}/do/${command}`);
  const signature = JSON.stringify([address, body, ui]);
  const isRepeat = signature === last.signature && performance.now() - last.time < DOUBLE_TAP_MS;
  if (isBusy || (address && isRepeat)) return;
  const at = live.at; // what was on the page at the tap, however long the question stays open
  isBusy = true;
  document.body.setAttribute("aria-busy", "true");
  try {
    if (facts.confirm && !(await ask(facts.confirm))) return;
    last = { signature, time: performance.now() };
    if (!address || (await post(address, { ...body, at }, Boolean(facts.then)))) {
      changeUi(ui);
      if (command) closeSheets(); // so that what it did can be seen
      onDone?.();
      if (facts.done) tell(facts.done, true);
      if (facts.then) return location.assign(facts.then);
    }
    await refresh();
  } finally {
    isBusy = false;
    document.body.removeAttribute("aria-busy");
  }
}

function ask(words) {
  question.querySelector("p").textContent = words;
  question.returnValue = "";
  question.showModal();
  return new Promise((answer) => {
    question.addEventListener("close", () => answer(question.returnValue === "yes"), { once: true });
  });
}

// A field named `options.handicap.red` gives nested objects. Empty fields are left out.
function valuesOf(form) {
  const values = {};
  for (const field of form.elements) {
    if (!field.name || field.value === "" || (field.type === "radio" && !field.checked)) continue;
    const path = field.name.split(".");
    const holder = path.slice(0, -1).reduce((parent, name) => (parent[name] ??= {}), values);
    holder[path.at(-1)] = field.type === "checkbox" ? field.checked : field.value;
  }
  return values;
}
