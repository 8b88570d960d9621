// Sends forms as they are typed, and shows the pages that come back. Every word and figure is the server's.
"use strict";
const PULSE_MS = 400, TYPING_MS = 200;
const STOPPED = "The workbench has stopped. Your work is kept: start it again, and open the address that it prints.";
const trouble = () => document.getElementById("trouble");

let queue = Promise.resolve(); // one request at a time, so that answers come in order
let edits = 0; // an answer from before the latest would take back what has been typed since
let waiting = null; // sends what is typed, once the typing pauses
let timer, unanswered = 0;

function tell(text) {
  trouble().hidden = !text;
  trouble().firstElementChild.textContent = text;
}

function enqueue(task) {
  unanswered++;
  queue = queue.then(task).catch(() => tell(STOPPED)).finally(() => unanswered--);
  return queue;
}

// Makes a node like another, touching only what differs, so that focus, folds and scrolling stay.
function morph(node, fresh) {
  if (node.isEqualNode(fresh) || node.dataset?.keep === "") return;
  if (!node.attributes) return void (node.nodeValue = fresh.nodeValue);
  const { value, checked } = fresh;
  for (const { name } of [...node.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  const children = [...fresh.childNodes], ids = new Set(children.map((child) => child.id));
  for (const child of [...node.children]) if (child.id && !ids.has(child.id)) child.remove();
  children.forEach((child, place) => {
    const here = node.childNodes[place];
    const old = child.id ? [...node.children].find((each) => each.id === child.id) : here?.id ? null : here;
    if (old?.nodeName !== child.nodeName) return void node.insertBefore(child, here ?? null);
    if (old !== here) node.insertBefore(old, here);
    morph(old, child);
  });
  while (node.childNodes.length > children.length) node.lastChild.remove();
  if (node.matches("#editor :is(input, select, textarea)")) {
    if (node.value !== value) node.value = value;
    if (node.type === "checkbox") node.checked = checked;
  }
}

function focusAsAsked() {
  const path = document.getElementById("editor")?.dataset.focus;
  const control = path && document.getElementById(`at-${path}`)?.querySelector("input:not([type=hidden]), select, button");
  control?.focus?.();
  if (path === "name") control.select();
}

async function show(response, sentAt) {
  const text = await response.text();
  if (!response.headers.get("Content-Type").includes("html")) return tell(text);
  const page = new DOMParser().parseFromString(text, "text/html"), { view, address } = page.body.dataset;
  const isElsewhere = response.redirected && address !== document.body.dataset.address;
  if (isElsewhere || view !== document.body.dataset.view) {
    location.assign(response.url);
    return new Promise(() => {}); // nothing more is asked for this page
  }
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
  if (sentAt !== edits) {
    const base = page.querySelector("[name=_base]");
    if (base && response.sentEditor) document.querySelector("[name=_base]").value = base.value;
    return;
  }
  const focused = document.activeElement;
  morph(document.body, page.body);
  document.title = page.title;
  if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
  focusAsAsked();
}

function formData(form, button, typing = "") {
  const data = new FormData(form, button?.isConnected ? button : null);
  if (form.id === "editor") data.set("_typing", typing);
  return data;
}

function send(form, button, typing) {
  return enqueue(async () => {
    const sentAt = edits, body = formData(form, button, typing), sentEditor = form.id === "editor";
    const target = sentEditor ? location.href : button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    const request = form.id === "finder" ? fetch(`?${new URLSearchParams(body)}`) : fetch(target, { method: "POST", body });
    tell("");
    document.documentElement.classList.toggle("busy", Boolean(button));
    const response = await request.finally(() => document.documentElement.classList.remove("busy"));
    await show(Object.assign(response, { sentEditor }), sentAt);
  });
}

function flush() {
  clearTimeout(timer);
  waiting?.send();
  waiting = null;
  return queue;
}

addEventListener("input", ({ target }) => {
  const { form, name } = target;
  if (!form?.matches("#editor, #finder") || name === "_fact") return;
  const typing = target.matches("select, [type=checkbox], [type=radio]") ? "" : name;
  if (waiting && waiting.form !== form) flush();
  edits++;
  waiting = { form, typing, send: () => send(form, null, typing) };
  clearTimeout(timer);
  timer = setTimeout(flush, typing ? TYPING_MS : 0);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  flush();
  send(event.target, event.submitter);
});

addEventListener("click", async (event) => {
  if (event.target.matches("#trouble button")) tell("");
  const link = event.target.closest("a[href]:not([download], [target], [href^='#'])");
  if (link && (waiting || unanswered) && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    await flush();
    location.assign(link.href);
  }
});

const insertFact = () => document.querySelector("[value=insert]").click();
addEventListener("dblclick", ({ target }) => target.closest("#fact") && insertFact());

addEventListener("keydown", (event) => {
  const isSave = event.key === "s" && (event.ctrlKey || event.metaKey), isFact = event.key === "Enter" && event.target.id === "fact";
  if (isSave || isFact) event.preventDefault();
  if (isSave) document.getElementById("save").click();
  if (isFact) insertFact();
});

addEventListener("pagehide", () => {
  if (waiting?.form.id === "editor") navigator.sendBeacon(location.href, formData(waiting.form, null, waiting.typing));
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

async function pulse() {
  try {
    const response = await fetch(document.body.dataset.pulse), { mark, bars } = await response.json();
    if (trouble().textContent.startsWith(STOPPED)) tell("");
    for (const [id, fraction] of Object.entries(bars)) document.getElementById(id)?.setAttribute("value", fraction);
    if (mark !== document.body.dataset.mark && !waiting && !unanswered && !document.querySelector("[data-hold]")) {
      const sentAt = edits;
      await enqueue(async () => show(await fetch(location.href, { headers: { "X-Refresh": "1" } }), sentAt));
    }
  } catch {
    tell(STOPPED);
  }
  setTimeout(pulse, PULSE_MS);
}

addEventListener("DOMContentLoaded", () => {
  if (!edits) focusAsAsked();
  history.replaceState(null, "", document.body.dataset.address + location.hash);
  pulse();
});
