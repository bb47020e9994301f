// The diary's text. Offsets count code points of what the learner typed, which is all that lies outside <ins>.

import { byId, root } from "./steps.js";

function writtenNodes() {
  const walker = document.createTreeWalker(byId("text"), NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest("ins")) nodes.push(walker.currentNode);
  return nodes;
}

const characters = [...writtenNodes().map((node) => node.data).join("")];
export const sentences = JSON.parse(root.dataset.sentences);
export const written = (start, end) => characters.slice(start, end).join("");

export function sentenceAt(offset) {
  return sentences.find(([, end]) => offset < end) ?? sentences.at(-1);
}

/** A missing full stop belongs to the sentence before it. */
export function sentenceOf([start, end]) {
  return sentences.find(([first, last]) => first <= start && end <= last) ?? sentenceAt(start);
}

function offsetOf(node, offset) {
  const before = new Range();
  before.setStart(byId("text"), 0);
  before.setEnd(node, offset);
  const copy = before.cloneContents();
  for (const ins of copy.querySelectorAll("ins")) ins.remove();
  return [...copy.textContent].length;
}

/** The browser's selection as offsets, without white space at either end, or null if it is elsewhere. */
export function nativeSelection() {
  const selection = getSelection();
  if (!selection.rangeCount || !selection.getRangeAt(0).intersectsNode(byId("text"))) return null;
  const range = selection.getRangeAt(0);
  const inside = (node) => byId("text").contains(node);
  let start = inside(range.startContainer) ? offsetOf(range.startContainer, range.startOffset) : 0;
  let end = inside(range.endContainer) ? offsetOf(range.endContainer, range.endOffset) : characters.length;
  while (start < end && !characters[start].trim()) start++;
  while (start < end && !characters[end - 1].trim()) end--;
  return [start, end];
}

function rangeOf([start, end]) {
  const range = new Range();
  let position = 0;
  for (const node of writtenNodes()) {
    const own = [...node.data];
    const units = (offset) => own.slice(0, offset - position).join("").length;
    if (position <= start) range.setStart(node, units(start));
    if (position < end) range.setEnd(node, units(end));
    position += own.length;
  }
  return range;
}

export function highlight(name, ...spans) {
  CSS.highlights?.set(name, new Highlight(...spans.filter(Boolean).map(rangeOf)));
}

const dimReviewed = () => highlight("reviewed", ...JSON.parse(root.dataset.reviewed));
dimReviewed();
root.addEventListener("redrawn", dimReviewed);

export function scrollToSpan(span) {
  const pane = root.querySelector(".paper-side");
  const box = rangeOf(span).getBoundingClientRect();
  const view = pane.getBoundingClientRect();
  const margin = 80;
  pane.scrollBy(0, Math.min(box.top - view.top - margin, Math.max(0, box.bottom - view.bottom + margin)));
}

/** The span, widened to cut none of `edits` in two; those that lie in it; and how it reads with them applied. */
export function withEdits([start, end], edits) {
  const within = edits.filter((edit) =>
    edit.start === edit.end ? start <= edit.start && edit.end <= end : edit.start < end && start < edit.end,
  );
  within.sort((a, b) => a.start - b.start || a.end - b.end);
  const span = [Math.min(start, within[0]?.start ?? start), Math.max(end, within.at(-1)?.end ?? end)];
  let reading = "";
  let position = span[0];
  for (const edit of within) {
    reading += written(position, edit.start) + edit.replacement;
    position = edit.end;
  }
  return { span, within, reading: reading + written(position, span[1]) };
}
