// The Service chat. The server keeps no conversation: this tab does, and sends its last turns with each question.

import { csrfToken, element } from "./api.js";

const KEPT_TURNS = 20;
const BROKEN = "The connection broke before the answer was finished.";

const chat = document.getElementById("chat");
const [transcript, composer, input, send, stop] = ["transcript", "composer", "question", "send", "stop"].map((id) =>
  document.getElementById(id),
);
const suggestions = [...chat.querySelectorAll("[data-ask]")];
let turns = recall();
let answering = null;

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(chat.dataset.memory)) ?? [];
  } catch {
    return [];
  }
}

function remember() {
  for (const button of suggestions) button.hidden = turns.some((turn) => turn.question === button.textContent);
  try {
    sessionStorage.setItem(chat.dataset.memory, JSON.stringify(turns.slice(-KEPT_TURNS)));
  } catch {
    // Without storage the conversation lasts until the page is left.
  }
}

function addBubbles(turn) {
  const reply = element("div", { className: "bubble trivet" });
  transcript.append(element("div", { className: "bubble cook" }, element("p", {}, turn.question)), reply);
  return reply;
}

function draw(reply, turn, finished) {
  // The server's own rendering, which holds no markup of a guest's or a model's.
  const parts = turn.html ? [element("div", { className: "answer", innerHTML: turn.html })] : [];
  if (turn.problem) parts.push(element("p", { className: "notice warn" }, turn.problem));
  if (!finished) parts.push(element("p", {}, element("span", { className: "spinner" })));
  else if (turn.model) parts.push(element("p", { className: "muted small" }, `Worded by ${turn.model}`));
  reply.replaceChildren(...parts);
  reply.ariaBusy = String(!finished);
}

async function* events(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let waiting = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const blocks = (waiting + read.value).split("\n\n");
    waiting = blocks.pop();
    for (const block of blocks) {
      const found = block.match(/^event: (\w+)\ndata: (.*)$/s);
      if (found) yield [found[1], JSON.parse(found[2])];
    }
  }
}

function history() {
  return turns
    .filter((turn) => turn.answer)
    .slice(-Number(chat.dataset.turns))
    .map(({ question, answer }) => ({ question, answer: [...answer].slice(0, Number(chat.dataset.longestAnswer)).join("") }));
}

/** Fills `turn` as its answer arrives. Resolves to what went wrong, if anything did. */
async function receive(turn, changed) {
  const reply = await fetch(chat.dataset.url, {
    method: "POST",
    body: JSON.stringify({ question: turn.question, history: history() }),
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    signal: answering.signal,
  });
  if (reply.status === 401) return "You are logged out. Reload the page to log in.";
  if (!reply.ok) return (await reply.json().catch(() => null))?.error ?? `Trivet answered ${reply.status}.`;
  for await (const [name, data] of events(reply.body)) {
    if (name === "done") {
      Object.assign(turn, { answer: data.text, html: data.html, model: data.model });
      return data.problem;
    }
    Object.assign(turn, { answer: turn.answer + data.text, html: data.html });
    changed();
  }
  return BROKEN;
}

function setAnswering(controller) {
  answering = controller;
  send.hidden = Boolean(controller);
  stop.hidden = !controller;
}

async function ask(question) {
  const turn = { question, answer: "", html: "" };
  const reply = addBubbles(turn);
  const show = (finished) => {
    const following = composer.getBoundingClientRect().top < innerHeight;
    draw(reply, turn, finished);
    if (following) composer.scrollIntoView({ block: "nearest" });
  };
  setAnswering(new AbortController());
  show(false);
  composer.scrollIntoView({ block: "nearest" });
  turn.problem = await receive(turn, () => show(false)).catch(() => {
    if (answering.signal.aborted) return "You stopped this answer.";
    return turn.answer ? BROKEN : "Trivet cannot be reached. Check the connection and try again.";
  });
  setAnswering(null);
  if (!reply.isConnected) return; // a new chat began meanwhile
  if (!turn.answer) input.value ||= question;
  turns.push(turn);
  remember();
  show(true);
  reply.previousSibling.scrollIntoView({ block: "nearest" });
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  const question = input.value.trim();
  if (!question || answering) return;
  input.value = "";
  ask(question);
});
for (const button of suggestions) button.addEventListener("click", () => answering || ask(button.textContent));
stop.addEventListener("click", () => answering?.abort());
document.getElementById("new-chat").addEventListener("click", () => {
  answering?.abort();
  turns = [];
  transcript.replaceChildren();
  remember();
  input.focus();
});

for (const turn of turns) draw(addBubbles(turn), turn, true);
remember();
