// Shortcuts, and moving about the board with the arrow keys.

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function startKeys() {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input, select, textarea, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target.closest(".target");
    if (target && event.key in ARROWS) neighbour(target, ARROWS[event.key])?.focus();
    else if (event.repeat) return;
    else if (target && (event.key === "Enter" || event.key === " ")) click(target);
    else if (event.key === "b") document.querySelector('.target[tabindex="0"]')?.focus();
    else if (!click(document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`))) return;
    event.preventDefault();
  });
}

function click(element) {
  element?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  return Boolean(element);
}

function neighbour(from, [right, down]) {
  const { e: x, f: y } = from.getCTM();
  const cost = (to) => {
    const { e, f } = to.getCTM();
    const ahead = (e - x) * right + (f - y) * down;
    return ahead > 0 ? ahead + 3 * Math.abs((e - x) * down + (f - y) * right) : Infinity;
  };
  const ahead = [...document.querySelectorAll(".target")].filter((to) => cost(to) < Infinity);
  return ahead.sort((one, other) => cost(one) - cost(other))[0];
}
