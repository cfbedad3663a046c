// Files and text going in and out: picking, dropping, pasting, downloading and copying.

import { isTyping } from "./keys.js";
import { tell } from "./conversation.js";
import { findTable } from "./storage.js";
import { transmit } from "./transport.js";

const LARGEST_COPY = 2 ** 26;
let unfinished = null;
const offered = new Map();
// What was opened, by a name of our own, since correcting a reading sends the file again.
const opened = new Map();

/** The server checks the size and then asks for the bytes. */
function offer(blob, about) {
  offered.set(about.name, blob);
  tell({ is: "upload", size: blob.size, ...about });
}

export function readFile(file, options = null) {
  const { blob, name } = opened.get(file);
  unfinished = () => offer(blob, { name, file, options });
  unfinished();
}

async function openFile(picked, prefix = "", options = null) {
  const file = prefix + (opened.size + 1);
  opened.set(file, { blob: picked, name: (picked.name ?? "Pasted cells").slice(0, 200) });
  readFile(file, options);
  // A file that changes on disk can no longer be read, so later readings use a copy.
  if (picked.size > LARGEST_COPY) return;
  const bytes = await picked.arrayBuffer().catch(() => null);
  if (bytes) opened.get(file).blob = new Blob([bytes]);
}

export const resumeUpload = () => unfinished?.();
export const isUnfinished = () => unfinished !== null;
export const uploadEnded = () => (unfinished = null);
export const sendOffered = (name) => transmit(offered.get(name));

export async function restoreTable(name) {
  const blob = await findTable(name);
  if (blob) offer(blob, { name, restoring: true });
  else tell({ is: "lost", name });
}

export function download(name, blob) {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(blob),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A PNG is the same drawing, at enough pixels to print. */
export async function saveFigure({ name, svg }) {
  if (name.endsWith("svg")) return download(name, new Blob([svg], { type: "image/svg+xml" }));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const size = { width: image.width * 2.5, height: image.height * 2.5 };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  canvas.toBlob((blob) => download(name, blob));
}

/** `navigator.clipboard` is missing on plain http, which is how a class reaches a laptop. */
export function copy(text) {
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write, { once: true });
  return document.execCommand("copy");
}

export function acceptFiles() {
  const picker = document.getElementById("file");
  if (!picker) return;
  picker.addEventListener("change", () => {
    if (picker.files.length) openFile(picker.files[0]);
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    const table = document.querySelector("#drawer:has(#table-panel:not([hidden]))");
    const intoTable = table?.contains(event.target) && /[\n\t]./.test(text.trim());
    if (isTyping(event) && !intoTable) return;
    event.preventDefault();
    const file = text ? new Blob([text]) : event.clipboardData.files[0];
    // More rows run the same way as those before them, however few there are.
    const options = intoTable && table.querySelector("[data-point]") ? { layout: "down" } : null;
    if (file) openFile(file, intoTable ? "rows-" : table ? "beside-" : "", options);
  });
  document.getElementById("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    openFile(new Blob([event.target.elements.cells.value]));
  });
}
