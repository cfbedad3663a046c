// The keyboard. The page's list of keys carries what each one sends.

export const isTyping = (event) =>
  event.composedPath()[0].matches?.("textarea, input:not([type]), input[type=text]");

export function bindKeys(act) {
  const table = (selector) =>
    Object.assign(
      {},
      ...[...document.querySelectorAll(selector)].map((row) => JSON.parse(row.dataset.keys)),
    );
  const [onPlot, anywhere] = [table("[data-keys]"), table("[data-keys]:not([data-on-plot])")];
  document.addEventListener("keydown", (event) => {
    const popup = document.querySelector(".popup[open]");
    if (popup && event.key === "Escape") {
      popup.open = false;
      return popup.firstElementChild.focus();
    }
    const ctrl = event.ctrlKey || event.metaKey;
    const inMenu = !ctrl && event.composedPath()[0].matches?.("select");
    if (isTyping(event) || inMenu || event.altKey || document.querySelector("dialog[open]")) return;
    // A single character already says whether Shift was needed to type it.
    const shift = event.shiftKey && (ctrl || event.key.length > 1);
    const name = `${ctrl ? "ctrl+" : ""}${shift ? "shift+" : ""}${event.key.toLowerCase()}`;
    const action = (event.target.closest("#plot") ? onPlot : anywhere)[name];
    if (!action) return;
    event.preventDefault();
    act(action, event.repeat);
  });
}
