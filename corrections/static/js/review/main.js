// The review page: turns keys and clicks into commands, and asks for news while the worker is busy.

import { changing, looking } from "./commands.js";
import { current, cursor, focusCurrent, isOpen, moveOn, moveTo, paint, select } from "./cursor.js";
import { composing } from "./editor.js";
import { recall } from "./memory.js";
import { byId, root, sending, take, waiting } from "./steps.js";
import { nativeSelection, sentenceAt } from "./text.js";

const NEWS_MS = 1500;
const KEYS = {
  j: "next", arrowdown: "next", k: "previous", arrowup: "previous",
  l: "nextSentence", arrowright: "nextSentence", h: "previousSentence", arrowleft: "previousSentence",
  a: "accept", r: "reject", e: "rewrite", c: "comment", t: "type", b: "band", m: "sameEdit",
  1: "acceptChanging", 2: "acceptBlurring", 3: "acceptAll", d: "toggleDoubtful", v: "showLate",
  w: "retype", g: "good", q: "unclear",
  u: "undo", o: "overall", s: "send", n: "skip", "?": "help", escape: "dismiss",
};
let begun = false;
let pointing = false;

function run(name) {
  if (sending() || root.inert) return; // the next diary is not on screen yet, so no key can be meant for it
  begun = true;
  if (name !== "send") byId("untouched").hidden = true;
  (looking[name] ?? (isOpen() ? changing[name] : null))?.();
}

/** On a keyboard with no Latin letters, a key counts by its place. */
const keyName = ({ key, code }) => (/^[ -~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();

function typedInField(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run("send");
  else if (event.key === "Escape" || (event.key === "Enter" && event.target.id === "mark")) focusCurrent();
}

document.addEventListener("keydown", (event) => {
  if (composing(event) || root.querySelector("dialog[open]")) return;
  if (event.target.matches("input, textarea")) return typedInField(event);
  const name = event.ctrlKey || event.metaKey ? keyName(event) === "z" && "undo" : KEYS[keyName(event)];
  if (!name || event.altKey || (event.shiftKey && event.key.length > 1)) return;
  event.preventDefault();
  if (!event.repeat || /^(next|previous)/.test(name)) run(name);
});

root.addEventListener("click", ({ target }) => {
  const entry = target.closest(".entry");
  const command = target.closest("[data-do]")?.dataset.do;
  if (entry && (entry !== current() || cursor.selection)) moveTo(entry);
  if (command) run(command);
  else if (target.closest("#text") && getSelection().isCollapsed) {
    const { edit, remark } = target.closest("[data-edit], [data-remark]")?.dataset ?? {};
    const clicked = nativeSelection()?.[0];
    if (edit || remark) moveTo(byId(edit ? `correction-${edit}` : `remark-${remark}`));
    else if (clicked !== undefined) select(sentenceAt(clicked), clicked);
  }
});

document.addEventListener("selectionchange", () => {
  const span = nativeSelection();
  if (span && span[0] < span[1] && !root.querySelector("dialog[open]")) select(span);
});

// Tab moves the cursor too. A click waits for its end, since moving opens the entry and shifts it under the pointer.
root.addEventListener("focusin", ({ target }) => {
  const entry = target.closest(".entry");
  if (entry && entry !== current() && !pointing) {
    cursor.id = entry.id;
    paint();
  }
});
document.addEventListener("pointerdown", () => (pointing = begun = true));
for (const name of ["click", "pointercancel", "keydown"]) document.addEventListener(name, () => (pointing = false), true);

byId("same-edit").addEventListener("cancel", (event) => {
  event.preventDefault();
  run("closeSameEdit");
});

// Suggestions are shown unasked only while the teacher has not begun.
root.addEventListener("redrawn", () => begun || changing.showLate());
setInterval(() => {
  if ("expectsNews" in byId("state").dataset && !waiting.length && !pointing && !document.hidden) take("news");
}, NEWS_MS);

moveOn();
scrollTo(0, 0); // in one column, the diary comes before the list
const editing = recall("editing");
if (editing && isOpen()) {
  moveTo(byId(editing.cursor.id));
  select(editing.cursor.selection);
  run(editing.command);
}
