// The server draws every message. This script puts them on the page, and sends back what the player does.

const $ = (id) => document.getElementById(id);
const log = $("log"), scroller = $("scroller"), line = $("line"), suggestions = $("suggestions");
const language = document.documentElement.lang;
const keptMessages = 200;

// urlOf adds the tab's seat to a path.
const urlOf = (path, extra = {}) => `${path}?${new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), ...extra })}`;

// Times

let skipped = 0;
const relative = new Intl.RelativeTimeFormat(language);
const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const inFull = new Intl.DateTimeFormat(language, { dateStyle: "long", timeStyle: "short" });
const inShort = new Intl.DateTimeFormat(language, { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

function drawTimes(within, selector) {
  const now = Date.now() + skipped;
  $("now").textContent = inShort.format(now);
  for (const time of within.querySelectorAll(selector)) {
    const at = time.dataset.at * 1000, left = (at - now) / 1000;
    const [unit, size] = units.find(([, size]) => Math.abs(left) >= 1.5 * size) ?? units.at(-1);
    const formats = { R: () => relative.format(Math.round(left / size), unit), short: () => inShort.format(at) };
    time.textContent = formats[time.dataset.style]?.() ?? inFull.format(at);
  }
}
setInterval(() => drawTimes(log, "time[data-style=R]"), 1000);

// Messages

const controlsOf = (entry) => [...entry.querySelectorAll(".row button, select, summary, input")];

// show adds a message, or replaces its earlier form and keeps the keyboard's place in it.
function show(html) {
  const entry = document.createRange().createContextualFragment(html).firstElementChild, old = $(entry.id);
  drawTimes(entry, "time");
  if (old) {
    const focused = old.contains(document.activeElement), control = controlsOf(old).indexOf(document.activeElement);
    entry.querySelector("details")?.toggleAttribute("open", old.querySelector("details[open]") !== null);
    old.replaceWith(entry);
    const same = controlsOf(entry).length === controlsOf(old).length && controlsOf(entry)[control];
    if (focused) (same && !same.disabled ? same : entry).focus({ preventScroll: true });
    return;
  }
  log.insertBefore(entry, [...log.children].find((other) => +other.dataset.entry > +entry.dataset.entry) ?? null);
  if (log.children.length > keptMessages) log.firstElementChild.remove();
  if (entry.matches(".own, .note")) scroller.scrollTop = 0; // The scroller runs upwards from the newest message.
  if (entry.matches(".own") && document.activeElement.matches("#log *, #shortcuts *")) entry.focus({ preventScroll: true });
}

let events, run = "";

function connect() {
  events?.close();
  events = new EventSource(urlOf("/events", { run }));
  events.onmessage = ({ data }) => {
    const update = JSON.parse(data);
    if (update.run !== run) log.replaceChildren();
    ({ run, skipped } = update);
    $("offline").hidden = $("paused").hidden = true;
    update.messages?.forEach(show);
    update.unread?.forEach((place) => document.querySelector(`nav a[href*="in=${place}"]`).classList.add("unread"));
    drawTimes(log, "time[data-style=R]");
  };
  events.addEventListener("pause", () => {
    events.close();
    $("paused").hidden = false;
  });
  events.onerror = () => {
    events.close();
    $("offline").hidden = false;
    setTimeout(connect, 1000);
  };
}
connect();
for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, () => $("paused").hidden || connect());

// Actions are sent one after another, so that quick presses keep their order.

let sending = Promise.resolve();

function act(fields) {
  sending = sending.then(async () => {
    const seat = await (await fetch(urlOf("/act"), { method: "POST", body: new URLSearchParams(fields) })).text();
    if (seat) location.search = seat;
  }).catch(() => { $("offline").hidden = false; });
}

function press(control) {
  const menu = control.closest("fieldset"), chosen = [...menu?.querySelectorAll(":checked") ?? []].map((box) => box.value);
  act({ entry: control.closest("article").dataset.entry, button: menu?.name ?? control.value, chosen: chosen.join(" ") });
}

addEventListener("click", ({ target }) => {
  const control = target.closest("[data-line], [data-begin], .row button");
  if (control?.dataset.line) act({ line: control.dataset.line });
  else if (control?.dataset.begin) begin(control.dataset.begin);
  else if (control) press(control);
});
log.addEventListener("change", ({ target }) => {
  press(target);
  if (target.matches("select")) target.value = ""; // Otherwise the same item could not be chosen again.
});
$("seat").addEventListener("change", () => $("seat").requestSubmit());

// The keyboard: digits press the keys of the newest game, and a slash begins a command.

addEventListener("keydown", (event) => {
  const typing = event.target.matches("select, #seat input") || event.target === line && line.value !== "";
  if (typing || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key === "/") line.focus();
  const number = "1234567890-=".indexOf(event.key) + 1;
  const game = [...log.querySelectorAll("[data-key]")].at(-1)?.closest("article");
  const key = game?.querySelector(`[data-key="${number}"]`);
  if (!key) return;
  event.preventDefault();
  if (event.target === line) game.focus();
  if (!event.repeat) key.click();
});

// The text box

function begin(text) {
  line.value = text;
  line.focus();
  suggest();
}

let offered = "";

function offer(html) {
  if (html === offered) return; // The chosen suggestion stays chosen.
  suggestions.innerHTML = offered = html;
  line.ariaExpanded = html !== "";
  line.removeAttribute("aria-activedescendant");
}

async function suggest() {
  const typed = line.value, html = await (await fetch(urlOf("/suggestions", { line: typed.slice(0, 500) }))).text();
  if (line.value === typed && typed.length <= 500) offer(html);
}

line.addEventListener("input", suggest);
line.addEventListener("blur", () => offer(""));
suggestions.addEventListener("mousedown", (event) => event.preventDefault()); // The text box keeps the focus.
line.addEventListener("keydown", (event) => {
  const all = [...suggestions.children], at = all.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") offer("");
  else if (step && all.length > 0) {
    const next = all.at((Math.max(at, step < 0 ? 0 : -1) + step) % all.length);
    all.forEach((option) => { option.ariaSelected = option === next; });
    line.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter" && at >= 0 || event.key === "Tab" && !event.shiftKey && all.length > 0) begin(all[Math.max(at, 0)].dataset.begin);
  else return;
  event.preventDefault();
});
$("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  act({ line: line.value });
  line.value = "";
  offer("");
});
