// Replaces an element's content without disturbing the control that the user is in.

import { beingTyped } from "./controls.js";

/** Gives `old` the attributes and the neighbours of `twin`. */
function standIn(old, twin) {
  for (const name of old.getAttributeNames())
    if (!twin.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of twin.attributes) old.setAttribute(name, value);
  while (old.previousSibling) old.previousSibling.remove();
  while (old.nextSibling) old.nextSibling.remove();
  const siblings = [...twin.parentNode.childNodes];
  old.before(...siblings.slice(0, siblings.indexOf(twin)));
  old.after(...siblings.slice(siblings.indexOf(twin) + 1));
}

const lastPieces = new WeakMap();

/** In a drag only the figures change. Changing just those spares styling everything afresh. */
function changedInPlace(place, pieces) {
  const before = lastPieces.get(place);
  const isText = (n) => n % 2 === 0;
  const differs = (piece, n) =>
    piece !== before[n] && !(isText(n) && piece && before[n] && !piece.includes("&"));
  if (before?.length !== pieces.length || pieces.some(differs)) return false;
  // Other keys write into elements that have ids, so those would hold more text than is here.
  if (place.querySelector("[id]")) return false;
  const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
  pieces.forEach((piece, n) => {
    const node = isText(n) && piece && walker.nextNode();
    if (node && piece !== before[n]) node.data = piece;
  });
  return true;
}

/** False if it must wait, because it has no place for a box that is being typed in. */
export function setMarkup(place, html) {
  const pieces = html.split(/(<[^>]*>)/);
  const isSet = changedInPlace(place, pieces) || replaced(place, html);
  if (isSet) lastPieces.set(place, pieces);
  return isSet;
}

function replaced(place, html) {
  const focused = document.activeElement;
  if (!place.contains(focused) || !focused.matches("input[data-send]")) {
    // After a row is removed, the keyboard stays on the button that takes its place.
    const buttons = () => [...place.querySelectorAll("button")];
    const at = place.contains(focused) ? buttons().indexOf(focused) : -1;
    place.innerHTML = html;
    if (at >= 0) (buttons()[at] ?? buttons().at(-1))?.focus({ preventScroll: true });
    return true;
  }
  const fresh = place.cloneNode(false);
  fresh.innerHTML = html;
  const name = (input) => [input.dataset.send, input.getAttribute("value")].join();
  let twin = [...fresh.querySelectorAll("input")].find((each) => name(each) === name(focused));
  if (!twin && beingTyped.has(focused)) return false;
  if (!twin) place.replaceChildren(...fresh.childNodes);
  for (let old = focused; twin && old !== place; old = old.parentNode) {
    const parent = twin.parentNode;
    standIn(old, twin);
    twin = parent;
  }
  return true;
}
