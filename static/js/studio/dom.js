export const byId = (id) => document.getElementById(id);

// Children are appended as text or as nodes, never parsed, so a source's words stay words.
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const button = (attributes, ...children) => make("button", { type: "button", ...attributes }, ...children);
