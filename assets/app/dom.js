// Builds elements, and brings the page into line with them. Text is only ever set as text.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | (() => void)>} Attributes
 */

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.onclick = () => value();
    // The content security policy refuses `style` as an attribute, but not as a property.
    else if (name === "style") element.style.cssText = String(value);
    else if (value === null || value === undefined) continue;
    else if (value !== false || name.startsWith("aria-")) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @param {string} selector A tag and its classes, such as `p.note`.
 * @param {Attributes} [attributes] A function under any name is the click handler.
 * @param {...(Child | Child[])} children
 */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A selector's suffix for the classes that hold.
 *
 * @param {Record<string, unknown>} all
 */
export function classes(all) {
  return Object.keys(all).map((name) => (all[name] ? `.${name}` : "")).join("");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Gives a parent these children, changing what is there in place. That keeps the focus, the scroll position
 * and a tap in progress. An element with a new `data-key` is replaced, which restarts its animation.
 *
 * @param {Element} parent
 * @param {Child[]} wanted
 */
export function patch(parent, wanted) {
  const nodes = wanted.filter((child) => child instanceof Node);
  const keys = new Set(nodes.map(keyOf));
  for (const old of [...parent.childNodes]) if (!keys.has(keyOf(old))) old.remove();
  nodes.forEach((node, at) => {
    const old = parent.childNodes[at];
    if (old && keyOf(old) === keyOf(node)) patchNode(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}` : "";
}

/**
 * @param {Node} old
 * @param {Node} node
 */
function patchNode(old, node) {
  if (!(node instanceof HTMLElement || node instanceof SVGElement)) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  const element = /** @type {HTMLElement | SVGElement} */ (old);
  for (const name of element.getAttributeNames()) if (!node.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of node.attributes) {
    if (element.getAttribute(name) === value) continue;
    if (name === "style") element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  element.onclick = node.onclick;
  patch(element, [...node.childNodes]);
}
