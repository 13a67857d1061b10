// The panel about one method: its findings, its fix, its cuts and its source.

const panel = byId("panel");

function setUpPanel() {
  const close = () => go({ method: "", class: "" });
  byId("close").onclick = ({ detail }) => detail < 2 && close();
  byId("close").before(copyButton("Copy link", byId("panel-link")));
  // Escape closes it without the address, which then has to follow.
  panel.onclose = () => panel.open || panel.returnValue || close();
  // A drag that ends beside the panel is a click there too, and so is half of a double click.
  let pressed;
  panel.onpointerdown = ({ target }) => (pressed = target);
  panel.onclick = ({ target, detail }) => target === panel && pressed === panel && detail < 2 && close();
}

const hidePanel = () => panel.close("by the address");

function showPanel(kind, { id, name }, parts) {
  byId("panel-name").replaceChildren(...breakable(name));
  byId("panel-link").textContent = new URL(fragmentOf({ [kind]: id }), location.href).href;
  byId("panel-body").replaceChildren(...parts);
  panel.returnValue = "";
  panel.open || panel.showModal();
  byId("panel-name").focus();
  panel.scrollTop = 0;
}

const heading = (text) => element("h3", {}, text);
const paragraph = (...children) => element("p", {}, ...children);
const withCode = (message) => message.split("`").map((text, index) => (index % 2 ? code(text) : text));

function placeAndFindings({ file, name_line, findings }, summary) {
  return [
    note(link({ in: file.path, q: "", rule: "", rows: "" }, {}, ...breakable(`${file.path}:${name_line}`))),
    note(summary),
    ...findings.map((finding) => paragraph(ruleTag(finding), " ", ...withCode(finding.message))),
  ];
}

function methodParts(method, details, whereToRun) {
  const cutTitles = details.cuts.map(cutTitle);
  const cut = ({ title, effect, command: text }, rank) => {
    const onclick = () => {
      cutTitles[rank].scrollIntoView();
      cutTitles[rank].focus({ preventScroll: true });
    };
    const jump = element("button", { type: "button", className: "link", onclick }, `${rank + 1}. ${title}`);
    return element("div", {}, jump, element("span", { className: "note" }, ` ${effect}`), command(text));
  };
  const intents = details.intents.map(({ name }, index) => groupTag(index, name));
  return [
    ...placeAndFindings(method, details.summary),
    heading("Fix"),
    ...(details.preview ? previewParts(method, details) : []),
    paragraph(
      details.preview ? "" : "The fix needs a compiler, so it is not shown here. ",
      `This command prints the whole, checked fix as a diff, or why there is none, and changes no file. ${whereToRun}`,
    ),
    command(details.fix),
    ...(details.cuts.length ? [heading("Single cuts"), ...details.cuts.map(cut)] : []),
    heading("Source"),
    ...(intents.length ? [paragraph("Intents: ", ...intents)] : []),
    sourceListing(method.first_line, details, cutTitles),
  ];
}

function previewParts(method, { rewrites, preview }) {
  const later = preview.rewrites - rewrites.length;
  const steps = [...rewrites, ...(later ? [`Then ${counted(later, "more rewrite")} of the result`] : [])];
  return [
    paragraph(`Cleave would begin in place: complexity ${method.metrics.cognitive} → ${preview.complexity}.`),
    element("ul", {}, ...steps.map((step) => element("li", {}, step))),
    note(
      element("strong", {}, "No compiler has checked this diff."),
      " Lines that only change their indentation are not marked.",
    ),
    diffListing(preview.hunks),
  ];
}
