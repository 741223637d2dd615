// Draws the messages that the server sends, and sends back what the visitor does. It knows no command.

const SETTLING = 400; // ms for which new buttons ignore taps, which were aimed at the old ones
const NEAR = 40; // px within which the view counts as not scrolled away

const dialog = document.querySelector("dialog");
const { locale, words, examples, messageCommands } = await request("introduction");
let isActing = false;
let pressedAt = -Infinity;
let dialogOpenedAt = -Infinity;

async function request(path, body) {
  const response = await fetch(path, body && { method: "POST", body: body instanceof File ? body : JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, ...children);
}

function fillWords(root) {
  for (const each of root.querySelectorAll("[data-word]")) each.textContent = words[each.dataset.word];
}

// Messages

const flatten = (parts) => parts.flatMap((part) => (part.parts ? flatten(part.parts) : [part]));
const pictures = (message) => flatten(message.parts).filter((part) => part.kind === "picture");
const controls = (message) => flatten(message.parts).flatMap((part) => part.id ?? []).join(" ");
const looks = (message) => flatten(message.parts).map((part) => part.id && part.emoji + part.label).join("");
const face = ({ emoji, label }) => [
  emoji && element("img", { className: "emoji", src: emoji, alt: "" }),
  label && element("span", {}, label),
];

const PARTS = {
  plain: ({ text }) => element("p", { className: "plain" }, text),
  text({ html }) {
    const text = element("div", { className: "text", innerHTML: html });
    for (const link of text.querySelectorAll("a")) link.target = "_blank";
    return text;
  },
  picture: ({ url, alt, width, height }) =>
    element("img", { className: "picture", decoding: "sync", src: url, alt, width, height }),
  file: ({ url, name }) => element("a", { className: "file", href: url, download: name }, name),
  row: ({ kind, parts }, tap) => element("div", { className: kind }, ...parts.map((part) => drawPart(part, tap))),
  tiles: (part, tap) => PARTS.row(part, tap),
  button(part, tap) {
    return Object.assign(button(part.style, () => tap(part.id), ...face(part)), { disabled: part.disabled });
  },
  menu(part, tap) {
    const chosen = part.entries.filter((entry) => entry.chosen);
    const use = () => showMenu(part, (values) => tap(part.id, values));
    const shown = (chosen.length ? chosen : [part]).flatMap(face);
    return Object.assign(button("menu", use, ...shown), { disabled: part.disabled, title: part.label });
  },
};

const drawPart = (part, tap) => PARTS[part.kind](part, tap);

/** Rows of pictured buttons run on as one, so that a whole hand fits on a small screen. */
function joinTileRows(parts) {
  const joined = [];
  for (const part of parts) {
    if (part.kind !== "row" || !part.parts.every((each) => each.emoji)) joined.push(part);
    else if (joined.at(-1)?.kind === "tiles") joined.at(-1).parts.push(...part.parts);
    else joined.push({ kind: "tiles", parts: [...part.parts] });
  }
  return joined;
}

/** Leaves in place each part that is as it was, so that a press or the focus on it survives an edit. */
function patch(parent, wanted) {
  const old = [...parent.children];
  const nodes = wanted.map((node) => {
    const at = old.findIndex((each) => each.key === node.key);
    return at < 0 ? node : old.splice(at, 1)[0];
  });
  for (const node of old) node.remove();
  nodes.forEach((node, at) => parent.children[at] === node || parent.insertBefore(node, parent.children[at]));
}

function tellTimes() {
  const units = { day: 86400, hour: 3600, minute: 60, second: 1 };
  for (const time of document.querySelectorAll("time")) {
    const { at, style } = time.dataset;
    const left = at - Date.now() / 1000;
    const unit = Object.keys(units).find((name) => Math.abs(left) >= units[name]) ?? "second";
    const format = {
      dateStyle: { d: "short", D: "long", f: "long", F: "full" }[style],
      timeStyle: { t: "short", T: "medium", f: "short", F: "short" }[style],
    };
    time.textContent =
      style === "R"
        ? new Intl.RelativeTimeFormat(locale).format(Math.round(left / units[unit]), unit)
        : new Date(at * 1000).toLocaleString(locale, format);
  }
}

// Menus and forms

function showDialog(title, body, submit) {
  const cancel = button("", () => dialog.close(), words.cancel);
  const done = submit && element("button", { className: "primary" }, words.done);
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    submit();
  };
  const content = [element("div", { className: "body" }, ...body), element("div", { className: "row" }, cancel, done)];
  dialog.replaceChildren(element("form", { onsubmit }, element("h2", {}, title), ...content));
  dialog.showModal();
  dialogOpenedAt = performance.now();
  return done;
}

function showMenu({ label, entries, least, most }, choose) {
  const isSingle = least === 1 && most === 1;
  const chosen = new Set(entries.filter((entry) => entry.chosen).map((entry) => entry.value));
  const rows = entries.map((entry) => {
    const pick = () => {
      if (isSingle) {
        dialog.close();
        choose([entry.value]);
      } else {
        chosen.delete(entry.value) || chosen.add(entry.value);
        mark();
      }
    };
    return button("entry", pick, ...face(entry), entry.detail && element("small", {}, entry.detail));
  });
  const done = showDialog(label, rows, isSingle ? null : () => choose([...chosen]));
  const mark = () => {
    rows.forEach((row, at) => (row.ariaPressed = chosen.has(entries[at].value)));
    if (done) done.disabled = chosen.size < least || chosen.size > most;
  };
  mark();
}

function showForm({ id, title, fields }, chat) {
  const inputs = fields.map(({ label, ...properties }) => element("input", properties));
  const labels = fields.map(({ label }, at) => element("label", {}, label, inputs[at]));
  showDialog(title, labels, () => chat.act("submit", { form: id, values: inputs.map((input) => input.value) }));
}

// A chat: the server's channel, or the DM

class Chat {
  shown = new Map(); // by message id: the message, its element, and when its controls last changed
  followed = null; // the element that is kept in view
  isFollowing = true;
  restingAt = 0;

  constructor(name) {
    this.name = name;
    this.root = document.querySelector("#chat").content.firstElementChild.cloneNode(true);
    this.root.id = name;
    this.root.ariaLabel = words[name];
    this.find(".tip").textContent = words[`${name}Tip`];
    this.log = this.find(".log");
    this.tab = button("tab", () => this.open(), words[name]);
    this.box = new CommandBox(this);
    document.querySelector("nav").append(this.tab);
    document.querySelector("main").append(this.root);

    this.log.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.log;
      if (!clientHeight || scrollTop === this.restingAt) return;
      const isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR;
      this.isFollowing = isAtEnd || Math.abs(scrollTop - this.restingAt) < NEAR;
      if (isAtEnd) this.followed = null;
      if (isAtEnd) this.find(".unread").hidden = true;
    };
    this.find(".unread").onclick = () => this.follow(null);
    new ResizeObserver(() => this.scroll()).observe(this.log);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  open() {
    for (const chat of chats) {
      chat.root.classList.toggle("open", chat === this);
      chat.tab.ariaCurrent = chat === this;
    }
    this.tab.classList.remove("news");
  }

  /** Returns whether it was accepted. Only one action is in flight at a time. */
  async act(path, body) {
    if (isActing) return false;
    isActing = true;
    this.isAwaitingReply = true;
    try {
      const { form, refusal } = await request(path, body);
      this.refuse(refusal);
      if (form) showForm(form, this);
      return !refusal;
    } catch {
      this.refuse(words.stopped);
      return false;
    } finally {
      isActing = false;
      setTimeout(() => (this.isAwaitingReply = isActing), SETTLING);
    }
  }

  refuse(reason) {
    Object.assign(this.find(".refusal"), { textContent: reason ?? "", hidden: !reason });
  }

  update(messages) {
    const before = this.shown;
    this.shown = new Map();
    let news = null;
    for (const message of messages) {
      const old = before.get(message.id);
      const node = old?.node ?? element("article", { key: message.id });
      const hasNewControls = !old || controls(old.message) !== controls(message);
      // Buttons that look as they did, such as a replay's, can be tapped as fast as one likes.
      const changedAt = old && looks(old.message) === looks(message) ? old.changedAt : performance.now();
      this.shown.set(message.id, { message, node, changedAt });
      if (JSON.stringify(old?.message) !== JSON.stringify(message)) this.draw(message, node);
      if (!old || (hasNewControls && controls(message))) news = node;
    }
    patch(this.find(".messages"), [...this.shown.values()].map(({ node }) => node));
    if (news && before.size && !this.log.clientHeight) this.tab.classList.add("news");
    if (news && (this.isFollowing || this.isAwaitingReply)) this.follow(news);
    else if (news) this.find(".unread").hidden = false;
    else this.scroll();
  }

  draw(message, node) {
    const tap = (control, values = []) => {
      const shown = this.shown.get(message.id);
      if (shown && performance.now() - shown.changedAt > SETTLING) {
        this.act("tap", { message: message.id, control, values });
      }
    };
    const keyed = (key, made) => Object.assign(made, { key: JSON.stringify(key) });
    const parts = joinTileRows(message.parts).map((part) => keyed(part, drawPart(part, tap)));
    if (message.command) {
      const again = button("command", () => this.box.fill(message.command), message.command);
      parts.unshift(keyed("command", Object.assign(again, { title: words.again })));
    }
    for (const note of ["thinking", "private"].filter((flag) => message[flag])) {
      parts.push(keyed(note, element("small", { className: note }, words[note])));
    }
    for (const [command, label] of message.own ? Object.entries(messageCommands) : []) {
      parts.push(keyed(command, button("", () => this.act("apply", { message: message.id, command }), label)));
    }
    node.classList.toggle("own", message.own);
    node.classList.toggle("panel", message.parts[0]?.kind === "picture" && pictures(message).length > 1);
    patch(node, parts);
  }

  follow(node) {
    this.followed = node;
    this.isFollowing = true;
    this.find(".unread").hidden = true;
    this.scroll();
  }

  scroll() {
    if (!this.isFollowing) return;
    const { log, followed } = this;
    if (followed?.isConnected) {
      const [top, end] = [followed.offsetTop - 8, followed.offsetTop + followed.offsetHeight + 8];
      // A long answer is read from its top, but a panel is used from its end.
      const isRead = followed.querySelector(".command") && !followed.matches(".panel");
      log.scrollTop = isRead ? Math.min(top, end - log.clientHeight) : end - log.clientHeight;
    } else {
      log.scrollTop = log.scrollHeight;
    }
    this.restingAt = log.scrollTop;
  }
}

class CommandBox {
  suggestions = [];
  picked = -1;
  lastSent = "";

  constructor(chat) {
    this.chat = chat;
    this.popup = chat.find(".popup");
    this.input = Object.assign(chat.find("input"), { placeholder: words.prompt, ariaLabel: words.prompt });
    this.input.oninput = () => this.complete();
    this.input.onkeydown = (event) => this.onKey(event);
    this.input.onblur = () => this.show();
    this.popup.onmousedown = (event) => event.preventDefault(); // the box keeps the focus
    chat.find("form").onsubmit = async (event) => {
      event.preventDefault();
      const text = this.input.value;
      if ((await this.send(text)) && this.input.value === text) this.input.value = "";
    };
    for (const [label, text] of chat.name === "server" ? Object.entries(examples) : []) {
      chat.find(".examples").append(button("", (event) => event.detail < 2 && this.send(text), label));
    }
    const picker = element("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
    picker.onchange = async () => {
      const [file] = picker.files;
      const query = new URLSearchParams({ name: file?.name, text: this.input.value });
      if (file && (await chat.act(`upload?${query}`, file))) this.input.value = "";
      picker.value = "";
    };
    if (chat.name === "server") chat.find(".examples").append(button("", () => picker.click(), words.attach));
  }

  send(text) {
    this.lastSent = text;
    this.show();
    return this.chat.act("send", { chat: this.chat.name, text });
  }

  fill(text) {
    this.input.value = text;
    this.input.focus();
    this.complete();
  }

  async complete() {
    this.chat.refuse(null);
    this.picked = -1;
    const asking = (this.asking = request("complete", { chat: this.chat.name, text: this.input.value }));
    const found = await asking.catch(() => ({}));
    if (asking === this.asking) this.show(found);
  }

  show({ about = "", suggestions = [] } = {}) {
    Object.assign(this, { suggestions, picked: -1, asking: null });
    const rows = suggestions.map(({ label, detail, text }) => {
      const row = button("entry", () => this.fill(text), element("span", {}, label), element("small", {}, detail));
      return Object.assign(row, { role: "option", tabIndex: -1 });
    });
    this.popup.querySelector(".about").textContent = about;
    this.popup.querySelector(".suggestions").replaceChildren(...rows);
    this.popup.hidden = !about && !rows.length;
  }

  onKey(event) {
    const [{ key }, count] = [event, this.suggestions.length];
    if (event.isComposing) return;
    if (key === "Escape") {
      this.show();
    } else if (count && (key === "ArrowDown" || key === "ArrowUp")) {
      this.picked = key === "ArrowDown" ? (this.picked + 1) % count : (Math.max(this.picked, 0) || count) - 1;
      const rows = [...this.popup.querySelectorAll(".entry")];
      rows.forEach((row, at) => (row.ariaSelected = at === this.picked));
      rows[this.picked].scrollIntoView({ block: "nearest" });
    } else if (count && ((key === "Tab" && !event.shiftKey) || (key === "Enter" && this.picked >= 0))) {
      this.fill(this.suggestions[Math.max(this.picked, 0)].text);
    } else if (key === "ArrowUp" && !this.input.value) {
      this.fill(this.lastSent);
    } else {
      return;
    }
    event.preventDefault();
  }
}

// Keeping up

const decoded = new Map(); // by address; holding the images keeps them in the browser's memory

/** A picture goes on the page only once it is ready to paint, or it would blink at every move. */
async function preload(messages) {
  const urls = new Set(messages.flatMap(pictures).map((picture) => picture.url));
  for (const url of decoded.keys()) if (!urls.has(url)) decoded.delete(url);
  const fresh = [...urls].filter((url) => !decoded.has(url));
  const load = async (url) => {
    const image = element("img", { src: url });
    await image.decode();
    decoded.set(url, image);
  };
  return (await Promise.allSettled(fresh.map(load))).every(({ status }) => status === "fulfilled");
}

async function keepUp() {
  for (let seen = "", hasSkipped = false; ; ) {
    const latest = await request(`chats?seen=${hasSkipped ? "" : seen}`);
    seen = latest.version;
    // A picture is missing if its message has changed again, so the next state is the one to draw.
    hasSkipped = !(await preload(Object.values(latest.chats).flat())) && !hasSkipped;
    if (hasSkipped) continue;
    for (const chat of chats) chat.update(latest.chats[chat.name]);
    tellTimes();
  }
}

document.documentElement.lang = locale;
document.title = words.title;
const chats = [new Chat("server"), new Chat("dm")];
chats[1].open();
fillWords(document);
// The second half of a double tap must not pick from a menu that has just opened, or select what was under a button.
for (const type of ["mousedown", "click"]) {
  const dropIfEarly = (event) => {
    if (performance.now() - dialogOpenedAt > SETTLING) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  dialog.addEventListener(type, dropIfEarly, true);
}
document.onmousedown = (event) => {
  if (event.target.closest("button")) pressedAt = performance.now();
  else if (event.detail > 1 && performance.now() - pressedAt < 2 * SETTLING) event.preventDefault();
};
dialog.onmousedown = (event) => event.target === dialog && dialog.querySelector(".entry") && dialog.close();
setInterval(tellTimes, 1000);
keepUp().catch((error) => {
  document.querySelector("#stopped").hidden = false;
  throw error;
});
