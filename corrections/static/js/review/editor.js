// The one dialog in which a teacher types or chooses. It opens at once, so the very next key goes into it.

import { focusCurrent } from "./cursor.js";
import { forget, recall, remember } from "./memory.js";
import { byId } from "./steps.js";

const dialog = byId("editor");
const bank = byId("editor-bank");
let session = null;

export const composing = (event) => event.isComposing || event.keyCode === 229; // Safari gives only the second

/** `save(text, saved)` is called on Enter. What was typed is kept under `name` until it calls `saved`. */
export function openEditor({ mode, name, quote, value, errorType, selectAll, caret, save }) {
  for (const part of dialog.querySelectorAll("[data-in]")) part.hidden = !part.dataset.in.split(" ").includes(mode);
  const field = dialog.querySelector(":is(textarea, select):not([hidden])");
  session = { field, save, draft: `${mode}-${name}` };
  const draft = recall(session.draft);
  field.value = draft ?? value;
  byId("editor-quote").replaceChildren(...quote);
  const offered = [...byId("bank").content.children].filter((button) => button.dataset.type === errorType);
  bank.lastElementChild.replaceChildren(...offered.map((button) => button.cloneNode(true)));
  bank.hidden = !offered.length;

  dialog.showModal();
  field.focus();
  if (draft !== null) return;
  if (selectAll) field.select();
  else if (caret !== undefined) field.setSelectionRange(caret, caret);
}

function close() {
  forget("editing");
  dialog.close();
  focusCurrent();
}

function save() {
  const { field, draft } = session;
  const text = field.value;
  close();
  session.save(text.trim(), () => recall(draft) === text && forget(draft));
}

function type(text) {
  session.field.value = text;
  remember(session.draft, text);
}

/** The arrow keys step through the earlier comments, unless the teacher has typed one of their own. */
function stepThroughBank(event) {
  const comments = ["", ...[...bank.querySelectorAll("button")].map((button) => button.textContent)];
  const place = comments.indexOf(session.field.value);
  if (bank.hidden || place < 0) return;
  event.preventDefault();
  type(comments.at((place + (event.key === "ArrowDown" ? 1 : -1)) % comments.length));
}

dialog.addEventListener("keydown", (event) => {
  event.stopPropagation(); // the key that closes the dialog is not also a command
  if (composing(event)) return;
  if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey && event.target === session.field)) {
    event.preventDefault();
    if (event.key === "Enter") save();
    else close();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") stepThroughBank(event);
});
dialog.addEventListener("input", (event) => event.target.matches("textarea") && remember(session.draft, event.target.value));
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
dialog.addEventListener("click", (event) => {
  if (event.target.closest("#editor-close")) close();
  else if (event.target.matches("option")) save();
  else if (event.target.matches("#editor-bank button")) {
    type(event.target.textContent);
    session.field.focus();
  }
});
