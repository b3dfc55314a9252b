// Building blocks of the page. The results' text only ever becomes text nodes.

const byId = (id) => document.getElementById(id);
const FIRST_ROWS = 20, FURTHER_ROWS = 200;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const number = new Intl.NumberFormat("en-US").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const tag = (outcome, text) => html("span", { class: "tag " + outcome }, text);
const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

// Appends items to `parent` a page at a time. Returns the button that asks for the next.
function paged(parent, items, draw, firstRows = FIRST_ROWS) {
  const more = html("button", { type: "button" });
  let shown = 0;
  more.onclick = () => {
    parent.append(...items.slice(shown, shown += shown ? FURTHER_ROWS : firstRows).map(draw));
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
  };
  more.onclick();
  return more;
}

// On a narrow screen each row becomes a block, and each cell shows its `data-heading`.
function table(headings, items, cellsOf) {
  const body = html("tbody");
  const drawRow = (item) =>
    html("tr", {}, cellsOf(item).map((cell, i) => html("td", { "data-heading": headings[i] }, cell)));
  return [html("table", { class: "list" },
               html("thead", {}, html("tr", {}, headings.map((heading) => html("th", {}, heading)))), body),
          paged(body, items, drawRow)];
}

// Its body is drawn when it is first opened.
function folded(title, isOpen, drawBody, onToggle = () => {}) {
  const details = html("details", {}, html("summary", {}, title));
  const draw = () => {
    if (details.open && details.children.length === 1) fill(details, {}, [drawBody()]);
  };
  details.open = isOpen;
  draw();
  details.ontoggle = draw;
  details.firstChild.onclick = () => onToggle(!details.open);
  return details;
}

function commandToCopy(command) {
  const code = html("code", {}, command), button = html("button", { type: "button" }, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(code);
    // A page that came over plain HTTP has no clipboard, and the selection must do.
    await navigator.clipboard?.writeText(command);
    button.textContent = navigator.clipboard ? "Copied" : "Selected";
  };
  return html("div", { class: "command" }, code, button);
}

function show(id, title, isShown, drawBody) {
  byId(id).replaceChildren();
  byId(id).hidden = !isShown;
  if (isShown) fill(byId(id), {}, [html("h2", { tabindex: -1 }, title), drawBody()]);
}
