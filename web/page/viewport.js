// A window on a picture, panned and zoomed by pointer, wheel, pinch, keys or buttons.

import { iconButton } from './controls.js';
import { fill, html } from './dom.js';

const zoomStep = 1.3;
const panStep = 60;
const scales = { least: 0.02, fitted: 1.5, most: 6 };

/** @param {string} text An SVG document from the engine. */
export function readPicture(text) {
  const picture = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
  picture.classList.add('picture');
  // A title would pop up wherever the pointer rests.
  picture.ariaLabel = picture.querySelector('title')?.textContent ?? '';
  picture.querySelector('title')?.remove();
  return picture;
}

export class Viewport {
  /** A point p of the picture is drawn at offset + scale × p. */
  #view = { x: 0, y: 0, scale: 1 };
  #size = { width: 1, height: 1 };
  /** Set until the user pans or zooms. */
  #fitted = true;
  /** @type {Map<number, {x: number, y: number}>} */
  #pointers = new Map();
  #pane = html('div', { class: 'pane', tabindex: 0, role: 'group', 'aria-label': 'The picture. Plus and minus zoom, 0 fits, and Shift with the arrows pans.' });
  element = html('div', { class: 'viewport' }, this.#pane, html('div', { class: 'zoom' },
    iconButton('plus', 'Zoom in', () => this.#zoom(zoomStep)),
    iconButton('minus', 'Zoom out', () => this.#zoom(1 / zoomStep)),
    iconButton('fit', 'Fit the picture', () => this.fit())));

  constructor() {
    const pane = this.#pane;
    pane.onpointerdown = (event) => {
      pane.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, this.#pointOf(event));
    };
    pane.onpointermove = (event) => this.#follow(event);
    pane.onpointerup = pane.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    pane.onkeydown = (event) => this.#press(event);
    pane.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.#zoom(zoomStep ** Math.max(-1, Math.min(1, -event.deltaY / 100)), this.#pointOf(event));
    }, { passive: false });
    new ResizeObserver(() => this.#draw()).observe(pane);
  }

  /** @param {string} text An SVG document from the engine. */
  show(text) {
    const picture = readPicture(text);
    this.#size = { width: Number(picture.getAttribute('width')), height: Number(picture.getAttribute('height')) };
    fill(this.#pane, picture);
    this.#draw();
  }

  fit() {
    this.#fitted = true;
    this.#draw();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#pane;
    if (!width) return;
    if (this.#fitted) {
      const scale = Math.min(width / this.#size.width, height / this.#size.height, scales.fitted);
      this.#view = { x: (width - scale * this.#size.width) / 2, y: (height - scale * this.#size.height) / 2, scale };
    }
    const { x, y, scale } = this.#view;
    this.#pane.firstElementChild?.setAttribute('viewBox', [-x, -y, width, height].map((n) => n / scale).join(' '));
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const { left, top } = this.#pane.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #pan(x, y) {
    this.#fitted = false;
    this.#view.x += x;
    this.#view.y += y;
    this.#draw();
  }

  /** @param {number} factor */
  #zoom(factor, centre = { x: this.#pane.clientWidth / 2, y: this.#pane.clientHeight / 2 }) {
    const { x, y, scale } = this.#view;
    this.#view.scale = Math.min(Math.max(scale * factor, scales.least), scales.most);
    const growth = this.#view.scale / scale - 1;
    this.#pan((x - centre.x) * growth, (y - centre.y) * growth);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.#pointOf(event);
    const other = [...this.#pointers.values()].find((point) => point !== before);
    this.#pointers.set(event.pointerId, now);
    if (!other) return this.#pan(now.x - before.x, now.y - before.y);
    const [from, to] = [before, now].map((point) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1));
    this.#zoom(to / from, other);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const direction = event.shiftKey && { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    const factor = { '+': zoomStep, '=': zoomStep, '-': 1 / zoomStep }[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (direction) this.#pan(panStep * direction[0], panStep * direction[1]);
    else if (factor) this.#zoom(factor);
    else if (event.key === '0') this.fit();
    else return;
    event.preventDefault();
  }
}
