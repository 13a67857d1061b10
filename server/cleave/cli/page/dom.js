// Strings become text nodes, so nothing from the code base is ever read as markup.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const byId = (id) => document.getElementById(id);
const link = (text, onclick) => element("button", { type: "button", className: "link", onclick }, text);
const note = (text) => element("p", { className: "note" }, text);
const numbers = new Intl.NumberFormat("en");
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
