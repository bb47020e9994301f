// What each key and button does. All of it takes effect on the page at once; the server hears of it afterwards.

import { current, cursor, entries, moveBy, moveOn, moveTo, paint, select, spanOf, undecided } from "./cursor.js";
import { openEditor } from "./editor.js";
import { forget, recall, remember } from "./memory.js";
import { address, byId, justRefused, leave, root, take, unsaved } from "./steps.js";
import { hasSummary, saveSummary, summaryVersion } from "./summary.js";
import { scrollToSpan, sentenceOf, sentences, withEdits, written } from "./text.js";

const history = recall("history") ?? [];
const currentEdit = () => (current()?.dataset.edit ? current() : null);
const ids = (list) => list.map((entry) => entry.dataset.edit).join();

/** A step that can be undone. `fields` is what it does to each entry of `list`. */
function change(action, values, list = [], fields = {}, saved = undefined) {
  const each = (make) => Object.fromEntries(list.map((entry) => [entry.id, make(entry)]));
  const before = each((entry) => Object.fromEntries(Object.keys(fields).map((name) => [name, entry.dataset[name]])));
  const step = take(action, { corrections: ids(list), ...values }, { expected: each(() => fields), saved });
  history.push({ step, before, at: cursor.id });
  remember("history", history);
  paint();
}

function decide(list, decision) {
  if (!list.length) return;
  change("decide", { decision }, list, { decision });
  if (list.includes(current())) moveOn();
}

function acceptFrom(lowest) {
  const band = ({ dataset }) => Number(dataset.band || dataset.scoredBand);
  decide(entries(byId("likely")).filter((entry) => undecided(entry) && band(entry) >= lowest), "accepted");
}

/** Remembers which command opened the editor, so that it is open again after Back and Forward. */
function edit(command, options) {
  remember("editing", { command, cursor });
  openEditor({ mode: command, ...options });
}

function editEntry(command, field, effect, options = {}) {
  const entry = currentEdit();
  if (!entry) return;
  const value = entry.dataset[field].trim();
  const save = (text, saved) => {
    const redrawn = byId(entry.id) ?? entry;
    if (command === "rewrite" && text === value) return decide([redrawn], "accepted");
    const fields = { [field]: text, ...effect(redrawn, text) };
    change(command, { text }, [redrawn], fields, saved);
    if (fields.decision) moveOn();
  };
  const quote = entry.querySelector(".context").cloneNode(true).childNodes;
  edit(command, { name: entry.id, quote, value, save, ...options });
}

/** The selection, or else the sentence of the current entry. */
const target = () => cursor.selection ?? (current() ? sentenceOf(spanOf(current())) : sentences[0]);

function selectSentence(steps) {
  const place = sentences.indexOf(sentenceOf(target()));
  const span = sentences[cursor.selection || current() ? place + steps : place] ?? sentences[place];
  getSelection().removeAllRanges();
  select(span);
  scrollToSpan(span);
}

function markSentence(kind) {
  const [start, end] = target();
  change("remark", { start, end, kind });
  select(null);
}

function retype() {
  const shown = entries().filter((entry) => entry.dataset.decision === "accepted" || (undecided(entry) && entry.closest("#likely")));
  const edits = shown.map(({ id, dataset }) => ({ id, ...dataset, start: Number(dataset.start), end: Number(dataset.end) }));
  const { span, within, reading } = withEdits(target(), edits);
  const save = (text, saved) => {
    const offered = within.map(({ id }) => byId(id)).filter(Boolean);
    change("retype", { start: span[0], end: span[1], text }, offered, { decision: "accepted" }, saved);
    if (offered.includes(current())) moveOn();
    else select(null);
  };
  const selectAll = String(span) !== String(sentenceOf(span));
  const caret = cursor.clicked === null ? reading.length : withEdits([span[0], cursor.clicked], within).reading.length;
  edit("retype", { name: span, quote: [written(...span)], value: reading, selectAll, caret, save });
}

function remark() {
  const [start, end] = target();
  const save = (text, saved) => {
    change("remark", { start, end, text, kind: "comment" }, [], {}, saved);
    select(null);
  };
  edit("remark", { name: [start, end], quote: [written(start, end)], value: "", save });
}

function comment() {
  const entry = current();
  if (cursor.selection || !entry) return remark();
  if (entry.dataset.edit) {
    const accepts = (entry, text) => (text && undecided(entry) ? { decision: "accepted" } : {});
    return editEntry("comment", "comment", accepts, { errorType: entry.dataset.type });
  }
  const save = (text, saved) => change("change-remark", { remark: entry.dataset.remark, text }, [], {}, saved);
  edit("comment", { name: entry.id, quote: [written(...spanOf(entry))], value: entry.dataset.comment, save });
}

function reject() {
  if (currentEdit()) decide([current()], "rejected");
  else if (current()) {
    change("change-remark", { remark: current().dataset.remark, remove: true });
    moveOn();
  }
}

function undo() {
  const last = history.pop();
  if (!last) return;
  remember("history", history);
  take("undo", { undone: last.step }, { expected: last.before });
  moveTo(byId(last.at));
}

function toggleDoubtful() {
  const fold = byId("doubtful");
  if (!fold) return;
  fold.open = !fold.open;
  if (fold.open) moveTo(entries(fold).find(undecided) ?? entries(fold)[0]);
  else if (fold.contains(current())) moveOn();
}

function send() {
  if (justRefused()) return;
  const begun = hasSummary() || history.length || entries().some((entry) => !undecided(entry) && !entry.closest("#repeated"));
  const unreviewed = entries(byId("likely")).length || "incomplete" in byId("state").dataset;
  const warning = byId("untouched");
  warning.hidden = Boolean(begun || !unreviewed || !warning.hidden);
  if (!warning.hidden) return;
  saveSummary();
  take("send", {}, { seen: summaryVersion(), saved: () => forget("history") });
}

function skip() {
  saveSummary();
  if (unsaved()) root.addEventListener("idle", skip, { once: true });
  else leave(address("next"));
}

function sameEdit() {
  if (!currentEdit()) return;
  const place = byId("same-edit").firstElementChild;
  place.replaceChildren();
  byId("same-edit").showModal();
  const values = { opened_in: root.dataset.page };
  htmx.ajax("GET", address(`like/${current().dataset.edit}`), { source: place, target: place, values });
}

function closeSameEdit() {
  const dialog = byId("same-edit");
  const decided = [...dialog.querySelectorAll("input[data-decision]")];
  const expected = Object.fromEntries(decided.map(({ value, dataset }) => [`correction-${value}`, { ...dataset }]));
  dialog.close();
  take("news", {}, { expected });
  paint();
  if (cursor.id in expected) moveOn();
}

function showLate() {
  if (!byId("show-late")) return;
  const busy = () => current() || cursor.selection || document.activeElement.closest("#summary");
  const saved = () => root.addEventListener("redrawn", () => busy() || moveOn(), { once: true });
  take("news", { afresh: true }, { saved });
}

/** These only look, so they work on feedback that has been sent as well. */
export const looking = {
  next: () => moveBy(1),
  previous: () => moveBy(-1),
  nextSentence: () => selectSentence(1),
  previousSentence: () => selectSentence(-1),
  toggleDoubtful,
  skip,
  help: () => byId("keys").showModal(),
  dismiss: () => {
    for (const id of ["problem", "refused", "untouched"]) byId(id).hidden = true;
    moveTo(current());
  },
};

export const changing = {
  accept: () => decide(currentEdit() ? [current()] : [], "accepted"),
  reject,
  acceptChanging: () => acceptFrom(2),
  acceptBlurring: () => acceptFrom(1),
  acceptAll: () => acceptFrom(0),
  rewrite: () => (cursor.selection ? retype() : editEntry("rewrite", "replacement", () => ({ decision: "accepted" }), { selectAll: true })),
  comment,
  type: () => editEntry("type", "type", () => ({})),
  band: () => editEntry("band", "band", () => ({})),
  retype,
  remark,
  good: () => markSentence("good"),
  unclear: () => markSentence("unclear"),
  overall: () => {
    byId("overall").focus();
    byId("overall").selectionStart = byId("overall").value.length;
  },
  undo,
  send,
  sameEdit,
  closeSameEdit,
  showLate,
  retry: () => take("retry"),
};
