// The overall comment and the mark, saved as they are typed.

import { forget, recall, remember } from "./memory.js";
import { byId, root, take } from "./steps.js";

const PAUSE_MS = 500;
const comment = byId("overall");
const mark = byId("mark");
let version = Number(byId("state").dataset.version); // of the text that is in the box
let timer = null;

export const summaryVersion = () => ({ summary: version });
export const hasSummary = () => Boolean(comment.value.trim() || mark.value.trim());

export function saveSummary() {
  if (timer === null) return;
  clearTimeout(timer);
  timer = null;
  const values = { text: comment.value, mark: mark.value };
  const saved = () => comment.value === values.text && mark.value === values.mark && forget("summary");
  take("summarise", values, { seen: summaryVersion(), saved });
}

function changed() {
  remember("summary", { comment: comment.value, mark: mark.value });
  clearTimeout(timer);
  timer = setTimeout(saveSummary, PAUSE_MS);
}

/** Where someone else has written too, the box shows both texts, for the teacher to make one of. */
function mergeWith(theirs) {
  const mine = recall("summary");
  version = Number(theirs.version);
  const keepsBoth = mine && !mine.comment.includes(theirs.comment);
  comment.value = keepsBoth ? `${theirs.comment}\n${mine.comment}` : (mine ?? theirs).comment;
  mark.value = mine?.mark || theirs.mark;
  if (mine) changed();
}

if (comment) {
  byId("summary").addEventListener("input", changed);
  byId("summary").addEventListener("focusout", saveSummary);
  byId("summary").addEventListener("click", ({ target }) => {
    if (!target.dataset.closing) return;
    comment.value = `${comment.value} ${target.dataset.closing}`.trim();
    changed();
  });
  root.addEventListener("redrawn", () => {
    const state = byId("state").dataset;
    if (state.changedIn === root.dataset.page) version = Number(state.version);
    else if (Number(state.version) !== version) mergeWith(state);
  });
  if (recall("summary")) mergeWith(byId("state").dataset);
}
