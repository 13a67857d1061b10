// Reads the data, and draws what the address asks for.

const report = JSON.parse(byId("data").textContent);
const { files, methods } = report;
methods.forEach((method, index) => {
  const file = files[method.file];
  Object.assign(method, { index, file, id: `${file.path}:${method.signature.replaceAll(" ", "")}` });
});
let details; // Most of the page's bytes, so they are read only when a method is opened.

const tree = folderTree(report.title, files);
const table = new MethodTable(report.history.commits > 0);
const whereToRun = report.history.checkouts.some(({ folder }) => !folder)
  ? "Run it in the repository's root."
  : `Run it in the folder ${report.title}.`;
const drawn = new Map();

function draw() {
  const state = currentState();
  const focus = nodeAt(tree, state.in ?? "");
  const method = state.method && named(methods, state.method);
  // Drawing a part again would take the keyboard's focus out of it.
  const whenChanged = (part, ...inputs) => {
    const key = JSON.stringify(inputs);
    if (drawn.get(part) !== key) part(state, focus ?? tree, method);
    drawn.set(part, key);
  };
  whenChanged(drawMap, state.in, byId("treemap").clientWidth);
  whenChanged(drawTables, state.in, state.q, state.rule, state.sort, state.rows);
  whenChanged(drawPanel, state.method);
  const missing = (!method && state.method) || (!focus && state.in);
  byId("missing").textContent = missing
    ? `${missing} is not flagged in this report. It may have been fixed, moved or renamed.`
    : "";
  document.title = [method?.name, report.title, "Cleave report"].filter(Boolean).join(" · ");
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

function drawTables(state, focus) {
  const { q = "", rule = "" } = state;
  if (byId("filter").value !== q) byId("filter").value = q;
  byId("rule").value = rule;
  const matches = matcher(q);
  const isShown = (item) =>
    isWithin(item.file.path, focus.parent && focus.path) &&
    matches(item) &&
    (!rule || item.findings.some((finding) => finding.rule === rule));
  const shown = methods.filter(isShown);
  table.show(shown, state);
  const where = focus.parent ? `, in ${focus.name}` : "";
  byId("shown").textContent = methods.length
    ? `${numbers.format(shown.length)} of ${numbers.format(methods.length)}${where}`
    : "No method is flagged.";
  byId("clear").hidden = !(q || rule || focus.parent);
}

function drawPanel(_state, _focus, method) {
  if (!method) return hidePanel();
  details ??= JSON.parse(byId("details").textContent);
  showPanel("method", method, methodParts(method, details[method.index], whereToRun));
}

function setUpFilters() {
  for (const [rule, title] of Object.entries(report.rules)) byId("rule").append(element("option", { title }, rule));
  // One step of Back undoes a whole search, and not a letter of it.
  byId("filter").oninput = ({ target }) => go({ q: target.value, rows: "" }, { replace: "q" in currentState() });
  byId("rule").onchange = ({ target }) => go({ rule: target.value, rows: "" });
  byId("clear").onclick = () => {
    go({ in: "", q: "", rule: "", rows: "" });
    byId("filter").focus();
  };
  byId("filters").hidden = byId("table-note").hidden = !methods.length;
}

showOrigin(report);
showTotals(report);
showProblems(report);
byId("nothing").hidden = files.length > 0;
byId("results").hidden = files.every((file) => file.failed);
byId("table-note").textContent = historyNote(report.history);
byId("chart-note").textContent =
  "How far apart the things that a method does lie, for flagged methods " +
  `and all others of ${report.fewest_charted_lines} lines or more.`;
drawHistogram(report.unflagged, methods.map((method) => [method.metrics.intent_complexity, 1]));
setUpFilters();
setUpPanel();
addEventListener("popstate", draw);
addEventListener("resize", draw);
draw();
