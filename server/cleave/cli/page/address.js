// All that the page shows is in its address, so links, Back and a reload just work.

const KEYS = ["list", "in", "q", "rule", "sort", "rows", "method", "class"];

function stateOf(fragment) {
  const given = new URLSearchParams(fragment.slice(1));
  return Object.fromEntries(KEYS.filter((key) => given.has(key)).map((key) => [key, given.get(key)]));
}

// Slashes and colons stay readable. Brackets do not, since chats and Markdown end a link at them.
function fragmentOf(state) {
  return `#${new URLSearchParams(state)}`.replace(/%2F|%3A/g, decodeURIComponent);
}

const currentState = () => stateOf(location.hash);

function go(changes, { replace = false } = {}) {
  const state = Object.entries({ ...currentState(), ...changes }).filter(([, value]) => value);
  const fragment = fragmentOf(state);
  if (fragment === (location.hash || "#")) return;
  history[replace ? "replaceState" : "pushState"](null, "", fragment);
  dispatchEvent(new PopStateEvent("popstate"));
}

// Its address names only its target, to be passed on. Following it here keeps the filters.
function link(changes, properties, ...children) {
  const href = fragmentOf(Object.entries(changes).filter(([, value]) => value));
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // The second half of a double click lands on whatever the first has brought up.
    if (event.detail < 2) go({ method: "", class: "", ...changes });
  };
  return element("a", { href, onclick, ...properties }, ...children);
}
