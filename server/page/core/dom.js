// Building elements. Strings only ever become text nodes, so users' text stays text.

function filled(element, properties, children) {
  element.append(...nodes(children));
  for (const [key, value] of Object.entries(properties)) {
    if (value == null || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") Object.assign(element.style, value);
    else if (key === "value" && element instanceof HTMLElement) element.value = value;
    else element.setAttribute(key, value === true ? "" : value);
  }
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

const builder = (create) => (selector, ...rest) => {
  const [tag, ...classes] = selector.split(".");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = filled(create(tag || "div"), properties, rest);
  element.classList.add(...classes.filter(Boolean));
  return element;
};

/** `h("a.button", {href}, "text", child)`. The properties may be left out. */
export const h = builder((tag) => document.createElement(tag));
export const svg = builder((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}
