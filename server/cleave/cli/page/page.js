// Reads the data, and draws what the address asks for.

const report = JSON.parse(byId("data").textContent);
const { files, methods, classes } = report;
for (const items of [methods, classes]) {
  items.forEach((item, index) => {
    const file = files[item.file];
    Object.assign(item, { index, file, id: `${file.path}:${item.signature.replaceAll(" ", "")}` });
  });
}
let details; // Most of the page's bytes, so they are read only when a method is opened.

const tree = folderTree(report.title, files);
const methodList = {
  items: methods,
  tab: link({ list: "", sort: "", rows: "" }, {}, "Worst methods"),
  table: new Table(METHOD_COLUMNS.filter((column) => report.history.commits || !column.historic)),
  note: historyNote(report.history),
};
const classList = {
  items: classes,
  tab: link({ list: "classes", rule: "", sort: "", rows: "" }, { hidden: !classes.length }, "Tangled classes"),
  table: new Table(CLASS_COLUMNS),
  note: "Large classes with jobs that Cleave can move out. Weighted methods is the sum of their cyclomatic complexities.",
};
const whereToRun = report.history.checkouts.some(({ folder }) => !folder)
  ? "Run it in the repository's root."
  : `Run it in the folder ${report.title}.`;
const drawn = new Map();

function draw() {
  const state = currentState();
  const focus = nodeAt(tree, state.in ?? "");
  const asked = state.method ?? state.class;
  const opened = asked && named(state.method ? methods : classes, asked);
  // Drawing a part again would take the keyboard's focus out of it.
  const whenChanged = (part, ...inputs) => {
    const key = JSON.stringify(inputs);
    if (drawn.get(part) !== key) part(state, focus ?? tree, opened);
    drawn.set(part, key);
  };
  whenChanged(drawMap, state.in, byId("treemap").clientWidth);
  whenChanged(drawTable, state.list, state.in, state.q, state.rule, state.sort, state.rows);
  whenChanged(drawPanel, state.method, state.class);
  const missing = (!opened && asked) || (!focus && state.in);
  byId("missing").textContent = missing
    ? `${missing} is not flagged in this report. It may have been fixed, moved or renamed.`
    : "";
  document.title = [opened?.name, report.title, "Cleave report"].filter(Boolean).join(" · ");
}

// By its id, or as the command line names it: `FILE:LINE`.
function named(items, id) {
  return items.find((item) => item.id === id) ?? (PLACE.test(id) ? items.findLast(matcher(id)) : undefined);
}

function drawMap(_, focus) {
  drawTreemap(focus);
  const crumbs = [element("span", {}, ...breakable(focus.name))];
  for (let above = focus.parent; above; above = above.parent) {
    crumbs.unshift(link({ in: above.parent ? above.path : "", rows: "" }, {}, ...breakable(above.name)));
  }
  byId("crumbs").replaceChildren(...crumbs);
  byId("focus-size").textContent = focus.parent ? `${counted(focus.methods, "method")}, ${sizeOf(focus)}` : "";
}

function drawTable(state, focus) {
  const list = state.list === "classes" && classes.length ? classList : methodList;
  const { q = "", rule = "" } = state;
  if (byId("filter").value !== q) byId("filter").value = q;
  byId("rule").value = rule;
  const matches = matcher(q);
  const isShown = (item) =>
    isWithin(item.file.path, focus.parent && focus.path) &&
    matches(item) &&
    (!rule || item.findings.some((finding) => finding.rule === rule));
  const shown = list.items.filter(isShown);
  list.table.show(shown, state);
  for (const each of [methodList, classList]) each.tab.ariaCurrent = String(each === list);
  byId("table-note").textContent = list.note;
  byId("filters").hidden = byId("table-note").hidden = !list.items.length;
  byId("rule").hidden = list === classList;
  const where = focus.parent ? `, in ${focus.name}` : "";
  byId("shown").textContent = list.items.length
    ? `${numbers.format(shown.length)} of ${numbers.format(list.items.length)}${where}`
    : "No method is flagged.";
  byId("clear").hidden = !(q || rule || focus.parent);
}

function drawPanel(state, _, opened) {
  if (!opened) return hidePanel();
  const isNeighbour = ({ file }) => file === opened.file;
  if (!state.method) return showPanel("class", opened, classParts(opened, methods.filter(isNeighbour), whereToRun));
  details ??= JSON.parse(byId("details").textContent);
  const host = classes.find((each) => isNeighbour(each) && each.members.some(({ line }) => line === opened.name_line));
  showPanel("method", opened, methodParts(opened, details[opened.index], host, whereToRun));
}

function setUpFilters() {
  const broken = new Set(methods.flatMap(({ findings }) => findings.map(({ rule }) => rule)));
  byId("rule").append(...[...broken].sort().map((rule) => element("option", { title: report.rules[rule] }, rule)));
  byId("lists").append(methodList.tab, classList.tab);
  // One step of Back undoes a whole search, and not a letter of it.
  byId("filter").oninput = ({ target }) => go({ q: target.value, rows: "" }, { replace: "q" in currentState() });
  byId("rule").onchange = ({ target }) => go({ rule: target.value, rows: "" });
  byId("clear").onclick = () => {
    go({ in: "", q: "", rule: "", rows: "" });
    byId("filter").focus();
  };
}

showOrigin(report);
showTotals(report);
showProblems(report);
byId("nothing").hidden = files.length > 0;
byId("results").hidden = files.every((file) => file.failed);
byId("chart-note").textContent =
  "How far apart the things that a method does lie, for flagged methods " +
  `and all others of ${report.fewest_charted_lines} lines or more.`;
drawHistogram(report.unflagged, methods.map((method) => [method.metrics.intent_complexity, 1]));
setUpFilters();
setUpPanel();
addEventListener("popstate", draw);
addEventListener("resize", draw);
draw();
