// The server draws every message. This script puts them on the page, and sends back what the player does.

const $ = (id) => document.getElementById(id);
const log = $("log"), scroller = $("scroller"), line = $("line"), suggestions = $("suggestions");
const language = document.documentElement.lang;
const keptMessages = 200;

// The seat. A tab keeps its own player, and a new tab takes the one that was chosen last. The server reads the language's cookie.

const query = new URLSearchParams(location.search), seat = Object.fromEntries(new FormData($("seat")));
if (!query.has("as")) seat.as = sessionStorage.player ?? localStorage.player ?? seat.as;
else if (!query.has("once")) localStorage.player = seat.as;
if (query.has("lang")) document.cookie = `clocksbot-language=${language}; max-age=31536000; samesite=lax`;
$("player").value = sessionStorage.player = seat.as;
document.title = `${seat.as} · clocksbot`;
history.replaceState(null, "", seat.in === "server" ? "/" : `?in=${seat.in}`);
$("seat").addEventListener("change", () => $("seat").requestSubmit());

// urlOf adds the tab's seat to a path.
const urlOf = (path, extra = {}) => `${path}?${new URLSearchParams({ ...seat, lang: language, ...extra })}`;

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

const controlsOf = (entry) => [...entry.querySelectorAll(".row button, summary, input")];
const focusedEntry = () => document.activeElement.closest("article");

// gameOf returns the id of the game that can be played in a message, if there is one. A key's value is move:game:key:board.
const gameOf = (entry) => entry?.querySelector("[data-key]:enabled")?.value.split(":")[1];

function isInView(element) {
  const box = element.getBoundingClientRect(), view = scroller.getBoundingClientRect();
  return box.top >= view.top - 1 && box.bottom <= view.bottom + 1;
}

const asksForHint = () => document.activeElement.matches("[value^=hint]");
const fits = (entry) => entry.offsetHeight + 16 <= scroller.clientHeight;
const showsClocks = (entry) => isInView(entry.querySelector(".board") ?? entry);

// reveal scrolls to the whole of a message, or to the top of one that is too long.
const reveal = (entry) => entry.scrollIntoView({ block: fits(entry) ? "nearest" : "start" });

// add puts a new message in its place. It reports whether the page should scroll to it.
function add(entry) {
  const following = !gameOf(focusedEntry()) && scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
  log.insertBefore(entry, [...log.children].find((other) => +other.dataset.entry > +entry.dataset.entry) ?? null);
  if (log.children.length > keptMessages) log.firstElementChild.remove();
  const typing = document.activeElement.matches("input, textarea"), mine = entry.matches(".mine");
  const takesFocus = gameOf(entry) ? !(typing && document.activeElement.value) : !typing && !gameOf(focusedEntry());
  if (mine && takesFocus) entry.focus({ preventScroll: true });
  return mine || following;
}

// replace keeps the keyboard's place in a message, and keeps a game's keys under the pointer. It reports whether the page should scroll to it.
function replace(old, entry) {
  const focused = old === focusedEntry(), control = controlsOf(old).indexOf(document.activeElement);
  const goesOn = gameOf(entry) && gameOf(entry) === gameOf(old);
  const keysAt = (message) => message.querySelector(".row").getBoundingClientRect().top, before = goesOn && keysAt(old);
  if (goesOn) entry.querySelector("details:has(fieldset)")?.toggleAttribute("open", old.querySelector("details[open]") !== null);
  if (goesOn) entry.querySelector(".text").style.minHeight = `${old.querySelector(".text").offsetHeight}px`;
  old.replaceWith(entry);
  if (goesOn && focused) scroller.scrollTop += keysAt(entry) - before;
  const same = controlsOf(entry).length === controlsOf(old).length && controlsOf(entry)[control];
  if (focused) (same && !same.disabled ? same : entry).focus({ preventScroll: true });
  const watched = entry.matches(".mine") || focused && showsClocks(entry);
  return watched && !(goesOn && !asksForHint() && !fits(entry) && showsClocks(entry));
}

function show(html) {
  const entry = document.createRange().createContextualFragment(html).firstElementChild, old = $(entry.id);
  if (+old?.dataset.version >= +entry.dataset.version) return;
  drawTimes(entry, "time");
  entry.querySelectorAll(".spoiler").forEach((spoiler) => { spoiler.role = "button"; });
  if (!(old ? replace(old, entry) : add(entry))) return;
  reveal(entry);
  if (old && asksForHint()) entry.querySelector(".text").scrollIntoView({ block: "nearest" }); // A hint is near the end of the text.
  entry.querySelector(".picture img")?.addEventListener("load", () => entry === log.lastElementChild && reveal(entry));
}

// Messages wait while a button is held down, because the browser drops a click on a button that has been replaced.
let released = Promise.resolve();
log.addEventListener("pointerdown", ({ target, button, ctrlKey }) => {
  if (button !== 0 || ctrlKey || !target.closest("button:enabled, label")) return;
  released = new Promise((release) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(release), { once: true });
  });
});

let events, run = "";

function connect() {
  events?.close();
  events = new EventSource(urlOf("/events"));
  events.onmessage = async ({ data }) => {
    await released;
    const update = JSON.parse(data);
    if (run && update.run !== run) {
      log.replaceChildren();
      $("restarted").hidden = false;
    }
    ({ run, skipped } = update);
    $("offline").hidden = $("paused").hidden = true;
    update.messages?.forEach(show);
    update.unread?.forEach((place) => document.querySelector(`nav a[href*="in=${place}"]`).classList.add("unread"));
    drawTimes(log, "time[data-style=R]");
    log.ariaBusy = false;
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

// act resolves to whether the bot received the action. It calls fields only when the action's turn has come.
function act(fields) {
  sending = sending.then(async () => {
    const answer = await (await fetch(urlOf("/act"), { method: "POST", body: new URLSearchParams(fields()) })).text();
    await released;
    if (answer.startsWith("?")) location.search = answer;
    else if (answer) show(answer);
    return true;
  }).catch(() => { $("offline").hidden = false; });
  return sending;
}

// latestOf returns a shared game's key as it is now. The bot refuses a key that was drawn before the last press.
function latestOf(control) {
  const then = control.closest(".public"), now = then && $(then.id);
  return gameOf(now) === gameOf(then) && now?.querySelector(`[data-key="${control.dataset.key}"]`) || control;
}

function press(control) {
  const menu = control.closest("fieldset"), chosen = [...menu?.querySelectorAll(":checked") ?? []].map((box) => box.value);
  act(() => ({ entry: control.closest("article").dataset.entry, button: menu?.name ?? latestOf(control).value, chosen: chosen.join(" ") }));
  const list = control.closest("details:has(.menu)");
  list?.removeAttribute("open");
  list?.querySelector("summary").focus({ preventScroll: true });
}

addEventListener("click", ({ target }) => {
  target.closest(".spoiler")?.classList.add("revealed");
  const control = target.closest("[data-line], [data-begin], [data-solve], button[value]");
  if (!control) return;
  control.closest("[popover]")?.hidePopover();
  if (control.dataset.line) act(() => ({ line: control.dataset.line }));
  else if (control.dataset.begin) begin(control.dataset.begin);
  else if (control.dataset.solve) act(() => ({ solve: control.dataset.solve }));
  else press(control);
});
log.addEventListener("change", ({ target }) => press(target));
log.addEventListener("toggle", ({ target }) => target.matches("[open]:has(summary:focus)") && target.scrollIntoView({ block: "nearest" }), true);

// The second click of a double click counts only on the same button as the first, and only if that is worth pressing twice.

let firstClicked;

// repeatable names a button in a way that outlasts a redrawing of its message. A shared game's keys carry its latest board.
function repeatable(control) {
  if (!control?.matches("#clock button, article:has(.board) .row button")) return undefined;
  const parts = control.dataset.key ? (control.closest(".public") ? 3 : 4) : 2;
  return [control.closest("article")?.id, control.textContent, control.value.split(":", parts)].join();
}

for (const type of ["mousedown", "click"]) addEventListener(type, (event) => {
  const control = event.target.closest("button, a, summary, fieldset label, .spoiler, [role=option]"), name = repeatable(control);
  if (event.detail === 1 && type === "mousedown") firstClicked = { name, control };
  if (event.detail < 2 || !firstClicked?.control && !control || name && name === firstClicked?.name) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// The keyboard: digits press the keys of the game that has the focus, a slash begins a command, and the arrows move through a menu.

// typeKey reads one key of the keyboard. In a game with more than nine keys, a 1 waits for the rest of its number.
function typeKey(game, typed) {
  const keyOf = (number) => game.querySelector(`[data-key="${number}"]`);
  const begun = log.classList.contains("begun");
  if (log.classList.toggle("begun", !begun && typed === "1" && keyOf(10) !== null)) return;
  if (begun && /[0-2]/.test(typed)) return keyOf(`1${typed}`)?.click();
  if (begun) keyOf(1).click();
  keyOf(typed)?.click();
}

addEventListener("pointerdown", () => log.classList.remove("begun"));
addEventListener("keydown", (event) => {
  const { key, target } = event, game = focusedEntry();
  if (target.matches("textarea, #player") || event.ctrlKey || event.altKey || event.metaKey || key === "Shift") return;
  const items = [...target.closest("details[open], .menu")?.querySelectorAll("a, button, input") ?? []], step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const plays = gameOf(game) && (/^\d$/.test(key) || key === "Enter" && log.classList.contains("begun"));
  if (!plays) log.classList.remove("begun");
  if (key === "/") return line.focus();
  if (plays && !showsClocks(game)) reveal(game);
  else if (plays) event.repeat || typeKey(game, key);
  else if (step && items.length > 0) items.at((items.indexOf(target) + step) % items.length).focus();
  else if (target.matches(".spoiler") && (key === "Enter" || key === " ")) target.click();
  else return;
  event.preventDefault();
});

// The text box

function begin(text) {
  line.value = text;
  offer("");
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
  const typed = line.value;
  const html = typed.length > 500 ? "" : await fetch(urlOf("/suggestions", { line: typed })).then((answer) => answer.text(), () => "");
  if (line.value === typed && document.activeElement === line) offer(html);
}

// backToGame gives the focus to the game that changed last, or else to the newest message.
function backToGame() {
  const games = [...log.children].filter(gameOf).sort((a, b) => a.dataset.version - b.dataset.version);
  const entry = games.at(-1) ?? log.lastElementChild;
  entry?.focus({ preventScroll: true });
  if (entry) reveal(entry);
}

line.addEventListener("input", suggest);
line.addEventListener("blur", () => offer(""));
suggestions.addEventListener("mousedown", (event) => event.preventDefault()); // The text box keeps the focus.
line.addEventListener("keydown", (event) => {
  const all = [...suggestions.children], at = all.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (event.key === "Escape") all.length > 0 ? offer("") : backToGame();
  else if (step && all.length > 0) {
    const next = all.at((Math.max(at, step < 0 ? 0 : -1) + step) % all.length);
    all.forEach((option) => { option.ariaSelected = option === next; });
    line.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Tab" && !event.shiftKey && all.length > 0) begin(all[Math.max(at, 0)].dataset.begin);
  else return;
  event.preventDefault();
});
line.addEventListener("keypress", (event) => { // The Enter that ends a word of an input method does not cause this event.
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  const chosen = suggestions.querySelector("[aria-selected=true]");
  if (chosen) begin(chosen.dataset.begin);
  else $("composer").requestSubmit();
});
$("composer").addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = line.value;
  line.value = "";
  offer("");
  if (!await act(() => ({ line: typed }))) line.value = `${line.value}\n${typed}`.trim(); // It waits there until the bot is back.
});
