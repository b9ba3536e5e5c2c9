// Talking to the table, and telling people when that fails.

const toast = document.getElementById("toast");
const TOAST_MS = 6000;
const PATIENCE_MS = 8000;
const MOST_ROUNDS = 20;
let toastTimer;

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// A signal for `fetch`. The built-in one needs Safari 16.
export function givingUpAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

export function tell(words, isGood = false) {
  toast.textContent = words;
  toast.classList.toggle("good", isGood);
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

export function showConnection(isConnected) {
  document.body.classList.toggle("offline", !isConnected);
}

// The answer, or null if the table cannot be reached.
export async function get(address, patienceMs = PATIENCE_MS) {
  try {
    const response = await fetch(address, { signal: givingUpAfter(patienceMs) });
    if (response.status === 403) location.reload(); // signed out: the page asks for the PIN
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

// The field that a refusal is about is marked until the next try, and brought into view.
function markField(name) {
  document.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  const [field] = document.getElementsByName(name ?? "");
  field?.setAttribute("aria-invalid", "true");
  field?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "center" });
}

// A signal for work that takes a small Pi longer than a tap may, such as pairing or a restore.
function whileTheTableAnswers(isOver) {
  const controller = new AbortController();
  const answers = () => fetch("/api/health", { signal: givingUpAfter(PATIENCE_MS) }).catch(() => null);
  (async () => {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      await sleep(PATIENCE_MS);
      if (isOver()) return;
      if (!(await answers())) break;
    }
    controller.abort();
  })();
  return controller.signal;
}

// Whether it was done. It is never sent again by itself: people decide that, seeing the board.
export async function post(address, body = {}, mayBeLong = false) {
  let isOver = false;
  try {
    const response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: mayBeLong ? whileTheTableAnswers(() => isOver) : givingUpAfter(PATIENCE_MS),
    });
    const { error, field } = response.ok ? {} : await response.json();
    markField(field);
    if (response.ok) toast.hidden = true;
    else tell(error);
    return response.ok;
  } catch {
    tell(document.body.dataset.offline);
    return false;
  } finally {
    isOver = true;
  }
}
