// Strings become text nodes, so nothing from the code base is ever read as markup.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const byId = (id) => document.getElementById(id);
const note = (...children) => element("p", { className: "note" }, ...children);
const code = (text) => element("code", {}, text);
const numbers = new Intl.NumberFormat("en");
const counted = (count, noun, plural = `${noun}s`) => `${numbers.format(count)} ${count === 1 ? noun : plural}`;
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

// A long name may then break after a dot or a slash, and not just anywhere.
const breakable = (name) => name.split(/(?<=[./(])/).flatMap((part) => [part, element("wbr")]);

// Copies by selecting, since a build server's plain HTTP has no `navigator.clipboard`.
function copyButton(label, source) {
  const button = element("button", { type: "button", className: "button", ariaLive: "polite" }, label);
  button.onclick = () => {
    getSelection().selectAllChildren(source);
    if (document.execCommand("copy")) button.textContent = "Copied";
    button.focus();
  };
  button.onblur = () => (button.textContent = label);
  return button;
}

function command(text) {
  const shown = code(text);
  return element("div", { className: "command" }, shown, copyButton("Copy", shown));
}
