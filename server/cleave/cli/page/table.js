// The sortable table of flagged methods, or classes.

const ROWS_AT_A_TIME = 100;
const METHOD_COLUMNS = [
  { label: "Method", value: (m) => m.name.toLowerCase(), cell: (m) => nameCell("method", m), ascending: true },
  { label: "Findings", value: (m) => m.findings.length, cell: (m) => m.findings.map(ruleTag) },
  { label: "Priority", value: (m) => Math.max(1, m.metrics.cognitive) * (1 + m.commits), historic: true },
  { label: "Commits", value: (m) => m.commits, historic: true },
  { label: "Cognitive", value: (m) => m.metrics.cognitive },
  { label: "Lines", value: (m) => m.metrics.lines },
  { label: "Maintainability", value: (m) => m.metrics.maintainability_index, digits: 1, ascending: true },
  { label: "Intent Complexity", value: (m) => m.metrics.intent_complexity, digits: 1 },
];
const CLASS_COLUMNS = [
  { label: "Class", value: (c) => c.name.toLowerCase(), cell: (c) => nameCell("class", c), ascending: true },
  { label: "Other jobs", value: (c) => c.jobs.length, cell: (c) => c.jobs.map(({ name }, i) => groupTag(i, name)) },
  { label: "Weighted methods", value: (c) => c.metrics.weighted_methods },
  { label: "Lines", value: (c) => c.metrics.lines },
  { label: "Methods", value: (c) => c.metrics.methods },
  { label: "Fields", value: (c) => c.metrics.fields },
  { label: "Types used", value: (c) => c.metrics.types_used },
];

function nameCell(kind, { id, name, file, name_line }) {
  const place = note(...breakable(`${file.path.replace(/^.+?((\/[^/]+){3})$/, "…$1")}:${name_line}`));
  place.title = file.path;
  return [link({ [kind]: id }, {}, ...breakable(name)), place];
}

const ruleTag = ({ rule, severity }) => element("span", { className: `tag ${severity}`, title: severity }, rule);

// On a phone the headings stand apart from the cells, so each figure carries its own.
function numberCell(label, text) {
  const cell = element("td", { className: "number" }, text);
  cell.dataset.label = label;
  return cell;
}

// A click anywhere in it follows its link, unless that ends a selection of text.
function linkedRow(cells) {
  const row = element("tr", {}, ...cells);
  row.onclick = ({ target, detail }) => {
    if (target.closest("a") || detail > 1 || !getSelection().isCollapsed) return;
    row.querySelector("a").focus({ preventScroll: true });
    row.querySelector("a").click();
  };
  return row;
}

class Table {
  constructor(columns) {
    this.columns = columns;
    this.headers = columns.map((column) => {
      const onclick = () => {
        const reversed = column === this.column && !this.reversed;
        go({ sort: `${reversed ? "-" : ""}${sortKey(column)}`, rows: "" }, { replace: true });
      };
      const button = element("button", { type: "button", onclick }, column.label);
      return element("th", { scope: "col", className: column.cell ? "" : "number" }, button);
    });
  }

  // `sort` names a column, after a minus for the best first.
  show(items, { sort = "", rows }) {
    const named = this.columns.find((column) => sortKey(column) === sort.replace(/^-/, ""));
    this.column = named ?? this.columns.find((column) => !column.cell);
    this.reversed = sort.startsWith("-");
    const { value, ascending = false } = this.column;
    const sign = ascending === this.reversed ? -1 : 1;
    for (const header of this.headers) header.removeAttribute("aria-sort");
    this.headers[this.columns.indexOf(this.column)].ariaSort = sign > 0 ? "ascending" : "descending";
    const sorted = items.toSorted((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b))));
    const shown = sorted.slice(0, Math.max(Number(rows) || 0, ROWS_AT_A_TIME));
    if (!this.headers[0].isConnected) byId("columns").replaceChildren(...this.headers);
    byId("rows").replaceChildren(...shown.map((item) => this.row(item)));
    byId("table").hidden = !items.length;
    byId("more").hidden = shown.length === items.length;
    byId("more").onclick = () => {
      go({ rows: String(shown.length + ROWS_AT_A_TIME) }, { replace: true });
      byId("rows").rows[shown.length].querySelector("a").focus();
    };
  }

  row(item) {
    const cells = this.columns.map(({ label, cell, value, digits }) =>
      cell ? element("td", {}, ...cell(item)) : numberCell(label, value(item).toFixed(digits)),
    );
    return linkedRow(cells);
  }
}

const sortKey = (column) => column.label.toLowerCase().replace(" ", "-");
