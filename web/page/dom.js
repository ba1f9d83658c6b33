// Builders of elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown) | Record<string, string | number>>} Attributes */

/**
 * Sets attributes: a function named "onx" listens for x, an object is inline
 * style, and false or undefined is left out.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name.slice(2), value);
    } else if (typeof value === 'object') {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== null && child !== undefined));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {...(string | number | false)} names Those that are false, 0 or empty are left out. */
export const classes = (...names) => names.filter(Boolean).join(' ');

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** Reports whether the user lets things move. */
export const animated = () => !matchMedia('(prefers-reduced-motion: reduce)').matches;

/**
 * Slides an element into its place.
 * @param {Element} element
 * @param {number} x How far off it starts, in its own widths.
 * @param {number} y The same, in its own heights.
 */
export function slideIn(element, x, y, duration = 180, easing = 'ease-out') {
  if (animated()) element.animate({ translate: [`${100 * x}% ${100 * y}%`, '0 0'], zIndex: [2, 2] }, { duration, easing });
}

/**
 * Makes children a container's children, and leaves alone those that are in place.
 * A click is lost if its element is taken out between press and release.
 * @param {Element} container
 * @param {Element[]} children
 */
export function arrange(container, children) {
  const wanted = new Set(children);
  for (const child of [...container.children]) if (!wanted.has(child)) child.remove();
  let next = container.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else container.insertBefore(child, next);
  }
}

/**
 * Replaces a container's children, and keeps the focus on the one with the same data-key.
 * @param {HTMLElement} container
 * @param {...Child} children
 */
export function refill(container, ...children) {
  const focused = container.contains(document.activeElement) && document.activeElement?.getAttribute('data-key');
  fill(container, ...children);
  if (!focused) return;
  const keyed = [...container.querySelectorAll('button[data-key]')];
  const successor = keyed.find((element) => element.getAttribute('data-key') === focused) ?? keyed[0];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
