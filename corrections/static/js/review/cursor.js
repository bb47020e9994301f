// Where the teacher is: at an entry of the list, and perhaps at a stretch of selected text. Only the teacher moves
// it, never an answer from the server, so a key always acts on what was marked when it was pressed.

import { byId, root, waiting } from "./steps.js";
import { highlight, scrollToSpan, sentenceOf } from "./text.js";

export const cursor = { id: null, selection: null, clicked: null };
export const current = () => byId(cursor.id);
export const entries = (within = root) => [...(within?.querySelectorAll(".entry") ?? [])];
export const visibleEntries = () => entries().filter((entry) => entry.closest("details")?.open !== false);
export const undecided = (entry) => entry.dataset.decision === "pending";
export const spanOf = (entry) => [Number(entry.dataset.start), Number(entry.dataset.end)];
export const isOpen = () => "open" in byId("state").dataset;

export function moveTo(entry) {
  Object.assign(cursor, { id: entry?.id ?? null, selection: null, clicked: null });
  getSelection().removeAllRanges();
  entry?.closest("details")?.setAttribute("open", "");
  paint();
  if (entry) scrollToSpan(spanOf(entry));
  entry?.scrollIntoView({ block: "nearest" });
  focusCurrent();
}

/** Past the last undecided entry there is none, so a key too many changes nothing. */
export function moveOn() {
  const shown = visibleEntries();
  moveTo(shown.slice(shown.indexOf(current()) + 1).find(undecided) ?? shown.find(undecided));
}

export function moveBy(steps) {
  const shown = visibleEntries();
  const place = shown.indexOf(current());
  moveTo(place < 0 ? shown.at(steps > 0 ? 0 : -1) : (shown[place + steps] ?? shown[place]));
}

export function select(selection, clicked = null) {
  Object.assign(cursor, { selection, clicked });
  paint();
}

export function focusCurrent() {
  if (root.querySelector("dialog[open]")) return;
  (current() ?? byId("list").parentElement).focus({ preventScroll: true });
}

/** Lays the cursor, and the steps that are still on their way, over what the server last drew. */
export function paint() {
  for (const step of waiting) {
    for (const [id, fields] of Object.entries(step.expected)) Object.assign(byId(id)?.dataset ?? {}, fields);
  }
  root.toggleAttribute("data-closed", !isOpen());
  root.toggleAttribute("data-selecting", Boolean(cursor.selection));
  for (const entry of entries()) {
    const { edit, remark, decision } = entry.dataset;
    entry.ariaCurrent = entry.id === cursor.id ? "true" : null;
    for (const button of entry.querySelectorAll("[data-means]")) button.ariaPressed = button.dataset.means === decision;
    for (const mark of byId("text").querySelectorAll(edit ? `[data-edit="${edit}"]` : `[data-remark="${remark}"]`)) {
      if (edit) mark.dataset.decision = decision;
      mark.classList.toggle("current", entry.id === cursor.id);
      mark.classList.toggle("folded", entry.closest("details")?.open === false && decision === "pending");
    }
  }
  highlight("selected", cursor.selection);
  highlight("sentence", !cursor.selection && current() && sentenceOf(spanOf(current())));
}

let before;
root.addEventListener("redrawing", () => {
  before = { focus: document.activeElement, folds: [...byId("list").querySelectorAll("details[open]")] };
});
root.addEventListener("redrawn", () => {
  for (const fold of before.folds) byId(fold.id)?.setAttribute("open", "");
  paint();
  if (!before.focus.isConnected) {
    byId(before.focus.id)?.focus({ preventScroll: true });
    if (document.activeElement === document.body) focusCurrent();
  }
});
root.addEventListener("toggle", () => (!current() || visibleEntries().includes(current()) ? paint() : moveOn()), true);
