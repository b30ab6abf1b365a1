// The page's state, which its address mirrors, and the controls that change it.

const NO_FILTERS = { search: "", docs: "", smell: "", severity: "", within: "", package: "" };
const FIELDS = ["search", "docs", "order"];
const PAGE_STEP = 10;
const state = { ...NO_FILTERS, order: "", colour: "", at: "" };
let addressTimer;

function remember() {
  // Browsers refuse a page that changes its address on every repeat of a key.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
    history.replaceState(null, "", `#${query}`);
  }, 200);
}

function chooseRow(at) {
  if (!listed.length) return;
  markRow(Math.max(0, Math.min(at, listed.length - 1)));
  drawDetail(listed[chosenAt]);
  state.at = placeOf(listed[chosenAt]);
  remember();
}

function drawRows() {
  const { shown, tally } = filtered(state);
  for (const name of FIELDS) if (byId(name).value !== state[name]) byId(name).value = state[name];
  for (const chip of byId("smells").children) {
    chip.ariaPressed = state[chip.name] === chip.value;
    chip.lastChild.textContent = number(tally[chip.value] ?? 0);
  }
  const [methods, fields] = ["method", "field"].map((kind) => shown.filter((row) => row.kind === kind).length);
  const types = shown.length - methods - fields;
  const counts = [(methods || !shown.length) && counted(methods, "method"), fields && counted(fields, "field"), types && counted(types, "type")];
  byId("count").textContent = counts.filter(Boolean).join(" and ");
  byId("nothing").hidden = shown.length > 0 || !rows.length;
  showRows(shown);
  markRow(state.at ? Math.max(0, shown.findIndex((row) => placeOf(row) === state.at)) : 0);
  drawDetail(shown[chosenAt]);
}

function change(changes) {
  Object.assign(state, changes, { at: "" });
  if ("package" in changes) drawMap(state, change);
  drawRows();
  remember();
}

function followAddress() {
  clearTimeout(addressTimer);
  const query = new URLSearchParams(location.hash.slice(1));
  for (const name in state) state[name] = query.get(name) ?? "";
  drawMap(state, change);
  drawRows();
}

function chip(name, value) {
  const onclick = () => change({ [name]: state[name] === value ? "" : value });
  return element("button", { name, value, onclick }, `${value} `, element("small", {}));
}

for (const name of FIELDS) byId(name).oninput = ({ target }) => change({ [name]: target.value });
for (const button of byId("shading").children) {
  button.onclick = () => {
    state.colour = button.value;
    drawMap(state, change);
    remember();
  };
}
if (data.smells.length) byId("smells").append(chip("severity", "major"), ...data.smells.map((smell) => chip("smell", smell)));

byId("clear").onclick = () => {
  change(NO_FILTERS);
  list.focus();
};
byId("theme").onclick = () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
};
list.onclick = ({ target }) => {
  const clicked = target.closest("[role=option]");
  if (!clicked) return;
  chooseRow(Number(clicked.dataset.at));
  byId("detail").scrollIntoView({ block: "nearest" });
};
list.onkeydown = (event) => {
  const steps = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: PAGE_STEP, PageUp: -PAGE_STEP, Home: -Infinity, End: Infinity };
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter") byId("detail").focus();
  else if (event.key in steps) chooseRow(chosenAt + steps[event.key]);
  else return;
  event.preventDefault();
};
byId("search").onkeydown = (event) => {
  if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  list.focus();
};
document.onkeydown = (event) => {
  if (event.target === byId("search") || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") list.focus();
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
    byId("search").select();
  }
};

addEventListener("hashchange", followAddress);
followAddress();
new ResizeObserver(() => drawMap(state, change)).observe(byId("map"));
