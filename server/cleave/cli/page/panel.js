// The panel about one method or class.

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
