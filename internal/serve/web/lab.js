// Sends what the user does to the server, and shows what comes back. It knows nothing of games.

const $ = id => document.getElementById(id);

let state = fromAddress(); // the server's own text
let view, edition, report; // as they were last sent
let waiting = []; // acts that are not sent yet
let holding = false; // more acts wait for the server's first words on the last
let lastAct; // edits to one field make one step of the browser's history
let working = new AbortController();

function fromAddress() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash; // the server says that it is damaged
  }
}

function act(control, name = control.name) {
  const value = control.type === "checkbox" && !control.checked ? "" : control.value;
  if (control === typing) waiting = waiting.filter(a => a.name !== name); // only its last value counts
  waiting.push({ name, value, quiet: "quiet" in control.dataset });
  if (!holding) ask();
}

// ask cancels the last question, unless this one only searches.
async function ask() {
  const acts = waiting.splice(0);
  const quiet = acts.length > 0 && acts.every(a => a.quiet);
  const own = new AbortController();
  if (!quiet) {
    working.abort();
    working = own;
    document.body.setAttribute("aria-busy", "true");
  }
  let held = holding = true;
  const release = () => {
    if (!held) return;
    held = holding = false;
    if (waiting.length) ask();
  };
  try {
    const response = await fetch("ask", { method: "POST", body: JSON.stringify({ state, acts, quiet }), signal: own.signal });
    if (!response.ok) return say(await response.text());
    say("");
    for await (const message of lines(response)) {
      if (own.signal.aborted) break;
      if (message.state) adopt(message, acts, quiet);
      show(message);
      // A slider that keeps moving must still let first answers through.
      if (message.state) setTimeout(release, 100); else release();
    }
  } catch (error) {
    if (!own.signal.aborted) say(lost);
  } finally {
    if (working === own) {
      $("working")?.remove();
      if (!waiting.length) document.body.removeAttribute("aria-busy");
    }
    release();
  }
}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const whole = (rest + chunk.value).split("\n");
    rest = whole.pop();
    for (const line of whole) yield JSON.parse(line);
  }
}

const lost = "The lab does not answer. Start balance serve again, and add what follows the # in this address to the new one to keep your changes.";

function say(text) {
  $("lost").textContent = text;
  $("lost").hidden = !text;
}

let remembering;

function adopt(message, acts, quiet) {
  const name = acts.at(-1)?.name;
  if (message.state !== state) {
    const remember = () => history.replaceState(null, "", "#" + encodeURIComponent(state));
    const goesOn = name && (quiet || name === lastAct && name !== "view");
    if (name && !goesOn) {
      remember();
      history.pushState(null, "");
    }
    state = message.state;
    lastAct = name;
    clearTimeout(remembering);
    // Browsers refuse to change the address as often as a slider moves.
    if (goesOn && holdingPointer) remembering = setTimeout(remember, 100); else remember();
  }
  if (quiet) return;
  edition = message.edition;
  $("answer").classList.add("stale");
  if (message.view !== view) {
    for (const part of $("answer").children) part.replaceChildren();
    $("main").scrollTo(0, 0);
    scrollTo(0, 0);
  }
  document.body.dataset.view = view = message.view;
}

function show(message) {
  for (const [id, html] of Object.entries(message.parts ?? {})) {
    const template = document.createElement("template");
    template.innerHTML = html;
    morph($(id), template.content);
  }
  if (message.parts?.source === undefined) return;
  report = message.report ?? "";
  const page = new DOMParser().parseFromString(report, "text/html");
  page.querySelector("main")?.replaceWith(...page.querySelector("main").childNodes);
  morph($("report"), page.body);
  document.title = page.title || "Balance Lab";
  $("answer").classList.remove("stale");
  if (view !== "replay") return;
  const logs = [...$("report").querySelectorAll("section .scroll")];
  for (const log of logs) log.scrollTop = log.scrollHeight;
  if (lastAct === "step") logs.at(-1)?.scrollIntoView({ block: "nearest" });
}

// morph makes the children of old like those of fresh, and keeps the elements that it can,
// so that focus, dragging, scrolling and open folds outlast a redraw.
function morph(old, fresh) {
  let at = old.firstChild;
  for (const node of [...fresh.childNodes]) {
    let twin = at;
    while (node.id && twin && twin.id !== node.id) twin = twin.nextSibling;
    if (twin?.nodeName !== node.nodeName || twin.id !== node.id) {
      old.insertBefore(node, at);
      continue;
    }
    while (at !== twin) at = remove(at);
    at = twin.nextSibling;
    if (node.nodeType === Node.ELEMENT_NODE) update(twin, node);
    else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
  }
  while (at) at = remove(at);
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function update(old, fresh) {
  const { value, checked } = fresh;
  if (old.tagName === "DETAILS") fresh.open = old.open;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morph(old, fresh);
  const inUse = waiting.some(a => a.name === old.name) || old === typing || old.form && !fresh.hasAttribute("aria-invalid");
  if (old.matches("input, select, textarea") && !inUse) Object.assign(old, old.type === "checkbox" ? { checked } : { value });
}

let typing; // the field whose text is the user's until they leave it
let holdingPointer = false;

addEventListener("pointerdown", () => holdingPointer = true);
addEventListener("pointerup", () => holdingPointer = false);
addEventListener("focusout", () => typing = undefined);

addEventListener("input", event => {
  const control = event.target;
  if (!control.form) {
    typing = control.matches("select, [type=checkbox]") ? undefined : control;
    act(control);
  } else if (control.list && (event.inputType ?? "insertReplacementText") === "insertReplacementText") {
    control.form.requestSubmit(); // a name was picked from the list
  }
});

addEventListener("submit", event => {
  event.preventDefault();
  const control = event.target.elements[0];
  act(control, `${control.name} ${event.submitter?.value ?? ""}`.trim());
  control.value = "";
});

// The arrow keys move a number by its slider's step, and / goes to the search.
addEventListener("keydown", event => {
  if (event.key === "/" && !event.target.matches("input:not([type=range], [type=checkbox]), textarea")) {
    event.preventDefault();
    $("find")?.focus();
  }
  const field = event.target, way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!way || !("slides" in field.dataset) || isNaN(field.value)) return;
  event.preventDefault();
  field.value = +(+field.value + way * field.previousElementSibling.step).toFixed(6);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

addEventListener("click", event => {
  const button = event.target.closest("button"), link = event.target.closest("a[href^='#']");
  if (link) { // the address after # is taken
    event.preventDefault();
    $(link.hash.slice(1)).scrollIntoView();
    $(link.hash.slice(1)).focus();
  } else if (button?.name) {
    typing = undefined;
    act(button);
  } else if (button?.id === "stop") {
    working.abort();
    $("notice").textContent = "Stopped.";
    $("start")?.focus();
  } else if (button?.id === "download") {
    const href = URL.createObjectURL(new Blob([report], { type: "text/html" }));
    Object.assign(document.createElement("a"), { href, download: view + ".html" }).click();
    URL.revokeObjectURL(href);
  }
});

addEventListener("popstate", () => {
  clearTimeout(remembering);
  state = fromAddress();
  lastAct = typing = undefined;
  waiting = [];
  $("notice").textContent = "";
  ask();
});

// Files that are saved elsewhere are picked up.
setInterval(async () => {
  if (document.hidden || holding || !edition) return;
  try {
    const response = await fetch("edition");
    if (!response.ok) say(lost);
    else if (+await response.text() > edition && !holding) ask();
    else if ($("lost").textContent === lost) say("");
  } catch {
    say(lost);
  }
}, 500);

ask();
