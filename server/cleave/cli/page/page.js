// Reads the data, and connects the map, the filters and the table.

const report = JSON.parse(byId("data").textContent);
const { files, methods } = report;
for (const file of files) file.flaggedLines = 0;
methods.forEach((method, index) => {
  Object.assign(method, { index, path: files[method.file].path });
  files[method.file].flaggedLines += method.metrics.lines;
});

let sources; // Most of the page's bytes, so they are read only when a method is opened.
const table = new MethodTable(report.history > 0, (method) => {
  sources ??= JSON.parse(byId("sources").textContent);
  showMethod(method, sources[method.index]);
});
let focus = folderTree(report.title, files);

function choose(node) {
  focus = node;
  const crumbs = [element("span", {}, node.name)];
  for (let above = node.parent; above; above = above.parent) {
    const folder = above;
    crumbs.unshift(link(folder.name, () => choose(folder)));
  }
  byId("crumbs").replaceChildren(...crumbs);
  drawTreemap(focus, choose);
  filterTable();
}

function filterTable() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const rule = byId("rule").value;
  const shown = methods.filter(
    ({ name, path, findings }) =>
      `${path}/`.startsWith(focus.path) &&
      words.every((word) => `${name} ${path}`.toLowerCase().includes(word)) &&
      (!rule || findings.some((finding) => finding.rule === rule)),
  );
  table.show(shown);
  byId("shown").textContent = methods.length
    ? `${numbers.format(shown.length)} of ${numbers.format(methods.length)}`
    : "No method is flagged.";
}

function showTotals() {
  const methodCount = sum(files, (file) => file.method_count);
  const share = ((100 * methods.length) / Math.max(1, methodCount)).toFixed(1);
  const totals = {
    Files: numbers.format(files.length),
    "Lines of code": numbers.format(focus.lines),
    Methods: numbers.format(methodCount),
    Flagged: `${numbers.format(methods.length)} (${share}%)`,
  };
  for (const [label, value] of Object.entries(totals)) {
    byId("totals").append(element("div", {}, element("dt", {}, label), element("dd", {}, value)));
  }
}

function showProblems() {
  for (const { path, problems } of files) {
    for (const [line, message] of problems) byId("problems").append(element("li", {}, `${path}:${line}: ${message}`));
  }
  byId("problem-card").hidden = !byId("problems").children.length;
}

document.title = `${report.title} · Cleave report`;
byId("title").textContent = report.title;
byId("chart-note").textContent =
  "How far apart the things that a method does lie, for flagged methods " +
  `and all others of ${report.fewest_charted_lines} lines or more.`;
byId("table-note").textContent = report.history
  ? "Priority is cognitive complexity × (1 + commits that changed the method), " +
    `over the last ${numbers.format(report.history)} commits to Java files.`
  : "No git history was found, so the order does not show how often methods change.";
for (const [rule, title] of Object.entries(report.rules)) byId("rule").append(element("option", { title }, rule));
byId("filter").oninput = byId("rule").onchange = filterTable;
byId("method").onclick = ({ target, currentTarget }) => target === currentTarget && currentTarget.close();
addEventListener("resize", () => drawTreemap(focus, choose));

showTotals();
showProblems();
drawHistogram(report.unflagged, methods.map((method) => [method.metrics.intent_complexity, 1]));
choose(focus);
