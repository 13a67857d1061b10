// The sortable table of flagged methods.

const ROWS_AT_A_TIME = 100;
const COLUMNS = [
  { label: "Method", value: (m) => m.name.toLowerCase(), cell: (m) => nameCell("method", m), ascending: true },
  { label: "Findings", value: (m) => m.findings.length, cell: (m) => m.findings.map(ruleTag) },
  { label: "Priority", value: (m) => Math.max(1, m.metrics.cognitive) * (1 + m.commits), historic: true },
  { label: "Commits", value: (m) => m.commits, historic: true },
  { label: "Cognitive", value: (m) => m.metrics.cognitive },
  { label: "Lines", value: (m) => m.metrics.lines },
  { label: "Maintainability", value: (m) => m.metrics.maintainability_index, digits: 1, ascending: true },
  { label: "Intent Complexity", value: (m) => m.metrics.intent_complexity, digits: 1 },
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

class MethodTable {
  constructor(hasHistory) {
    this.columns = COLUMNS.filter((column) => hasHistory || !column.historic);
    this.headers = this.columns.map((column) => {
      const onclick = () => {
        const reversed = column === this.column && !this.reversed;
        go({ sort: `${reversed ? "-" : ""}${sortKey(column)}`, rows: "" }, { replace: true });
      };
      const button = element("button", { type: "button", onclick }, column.label);
      return element("th", { scope: "col", className: column.cell ? "" : "number" }, button);
    });
    byId("columns").append(...this.headers);
    byId("more").onclick = () => {
      const count = byId("rows").rows.length;
      go({ rows: String(count + ROWS_AT_A_TIME) }, { replace: true });
      byId("rows").rows[count].querySelector("a").focus();
    };
  }

  // `sort` names a column, after a minus for the best first.
  show(methods, { sort = "", rows }) {
    const named = this.columns.find((column) => sortKey(column) === sort.replace(/^-/, ""));
    this.column = named ?? this.columns.find((column) => !column.cell);
    this.reversed = sort.startsWith("-");
    const { value, ascending = false } = this.column;
    const sign = ascending === this.reversed ? -1 : 1;
    for (const header of this.headers) header.removeAttribute("aria-sort");
    this.headers[this.columns.indexOf(this.column)].ariaSort = sign > 0 ? "ascending" : "descending";
    const sorted = methods.toSorted((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b))));
    const shown = sorted.slice(0, Math.max(Number(rows) || 0, ROWS_AT_A_TIME));
    byId("rows").replaceChildren(...shown.map((method) => this.row(method)));
    byId("method-table").hidden = !methods.length;
    byId("more").hidden = shown.length === methods.length;
  }

  row(method) {
    const cells = this.columns.map(({ label, cell, value, digits }) =>
      cell ? element("td", {}, ...cell(method)) : numberCell(label, value(method).toFixed(digits)),
    );
    return linkedRow(cells);
  }
}

const sortKey = (column) => column.label.toLowerCase().replace(" ", "-");
