// The sortable table of flagged methods.

const ROWS_AT_A_TIME = 100;
const COLUMNS = [
  { label: "Method", value: (m) => m.name.toLowerCase(), cell: nameCell, ascending: true },
  { label: "Findings", value: (m) => m.findings.length, cell: (m) => m.findings.map(ruleTag) },
  { label: "Priority", value: (m) => Math.max(1, m.metrics.cognitive) * (1 + m.commits), historic: true },
  { label: "Commits", value: (m) => m.commits, historic: true },
  { label: "Cognitive", value: (m) => m.metrics.cognitive },
  { label: "Lines", value: (m) => m.metrics.lines },
  { label: "Maintainability", value: (m) => m.metrics.maintainability_index, digits: 1, ascending: true },
  { label: "Intent Complexity", value: (m) => m.metrics.intent_complexity, digits: 1 },
];

function nameCell(method) {
  const place = note(`${method.path.replace(/^.+?((\/[^/]+){3})$/, "…$1")}:${method.name_line}`);
  place.title = method.path;
  return [link(method.name, null), place];
}

function ruleTag({ rule }) {
  return element("span", { className: `tag ${rule}` }, rule);
}

class MethodTable {
  constructor(hasHistory, open) {
    this.columns = COLUMNS.filter((column) => hasHistory || !column.historic);
    this.open = open;
    this.methods = [];
    this.headers = this.columns.map((column) => {
      const button = element("button", { type: "button", onclick: () => this.sortBy(column) }, column.label);
      return element("th", { scope: "col", className: column.cell ? "" : "number" }, button);
    });
    byId("columns").append(...this.headers);
    byId("more").onclick = () => this.addRows();
    this.sortBy(this.columns.find((column) => !column.cell));
  }

  sortBy(column) {
    this.ascending = column === this.column ? !this.ascending : Boolean(column.ascending);
    this.column = column;
    for (const header of this.headers) header.removeAttribute("aria-sort");
    this.headers[this.columns.indexOf(column)].ariaSort = this.ascending ? "ascending" : "descending";
    this.show(this.methods);
  }

  show(methods) {
    const { value } = this.column;
    const sign = this.ascending ? 1 : -1;
    this.methods = methods.toSorted((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b))));
    byId("rows").replaceChildren();
    this.addRows();
  }

  addRows() {
    const body = byId("rows");
    const next = this.methods.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME);
    body.append(...next.map((method) => this.row(method)));
    byId("more").hidden = body.rows.length === this.methods.length;
  }

  row(method) {
    const cells = this.columns.map(({ cell, value, digits }) =>
      cell
        ? element("td", {}, ...cell(method))
        : element("td", { className: "number" }, value(method).toFixed(digits)),
    );
    return element("tr", { onclick: () => this.open(method) }, ...cells);
  }
}
