// Everything is built from nodes and text. Nothing is ever parsed as HTML.

export const find = (selector) => document.querySelector(selector);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (className, onclick, ...children) =>
  make("button", { className, onclick }, ...children);
