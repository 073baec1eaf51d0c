/** What the element needs to know of the page around it. */

/** @import { Shadow } from './shadow.js' */
import { watchPixelRatio } from '../pixels.js';

/**
 * @typedef {object} Listener
 * @property {() => void} onChange Its content, attributes, size or style may differ.
 * @property {(isSeen: boolean) => void} onSeen Whether any of the canvas is on the screen.
 * @property {(isInView: boolean) => void} onInView Whether half of the element is, or it fills half of the screen.
 * @property {() => void} onScroll
 * @property {(place: { x: number, y: number } | undefined) => void} onPointer From 0 to 1 across the element.
 */

const STEPS = Array.from({ length: 41 }, (_, step) => step / 40);

export function reducedMotion() {
  return matchMedia('(prefers-reduced-motion: reduce)');
}

/**
 * Calls the listener until the signal aborts.
 *
 * @param {HTMLElement} host
 * @param {Shadow} shadow
 * @param {Listener} listener
 * @param {AbortSignal} signal
 */
export function watch(host, shadow, { onChange, onSeen, onInView, onScroll, onPointer }, signal) {
  const mutations = new MutationObserver(onChange);
  mutations.observe(host, { attributes: true, characterData: true, childList: true, subtree: true });
  const sizes = new ResizeObserver(onChange);
  sizes.observe(shadow.frame);
  const canvasView = new IntersectionObserver((entries) => onSeen(entries[entries.length - 1].isIntersecting));
  canvasView.observe(shadow.canvas);
  const hostView = new IntersectionObserver((entries) => onInView(isHalfSeen(entries[entries.length - 1])), { threshold: STEPS });
  hostView.observe(host);
  signal.addEventListener('abort', () => [mutations, sizes, canvasView, hostView].forEach((observer) => observer.disconnect()));

  const options = { signal, passive: true };
  watchPixelRatio(onChange, signal);
  reducedMotion().addEventListener('change', onChange, options);
  document.fonts.addEventListener('loadingdone', onChange, options);
  shadow.canvas.addEventListener('transitionend', onChange, options);
  shadow.text.addEventListener('slotchange', onChange, options);
  // A scroll neither bubbles nor leaves its shadow tree.
  for (const root of new Set([document, ...ancestors(host).map((element) => element.getRootNode())])) {
    root.addEventListener('scroll', onScroll, { ...options, capture: true });
  }
  addEventListener('resize', onScroll, options);
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => Math.min(Math.max(part / whole || 0, 0), 1);
  const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, width, height } = host.getBoundingClientRect();
    onPointer({ x: share(clientX - left, width), y: share(clientY - top, height) });
  };
  host.addEventListener('pointermove', move, options);
  host.addEventListener('pointerleave', () => onPointer(undefined), options);
}

/** @param {IntersectionObserverEntry} entry */
function isHalfSeen({ isIntersecting, intersectionRect, boundingClientRect }) {
  return isIntersecting && intersectionRect.height >= 0.49 * Math.min(boundingClientRect.height, innerHeight);
}

/**
 * Those that it is laid out in, from the nearest.
 *
 * @param {Element} element
 * @returns {Element[]}
 */
function ancestors(element) {
  const { assignedSlot, parentElement, parentNode } = element;
  const parent = assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : undefined);
  return parent ? [parent, ...ancestors(parent)] : [];
}

/**
 * How far an element has been scrolled through its view: 0 as it comes in, 1 in the middle, and 2 as it has left.
 * One that cannot reach the middle has 1 where it gets nearest, so that it can always be read.
 *
 * @param {Element} element
 */
export function scrollProgress(element) {
  const page = document.scrollingElement ?? document.documentElement;
  const scrolls = (/** @type {Element} */ box) =>
    box.scrollHeight > box.clientHeight && box.clientHeight > 0 && /auto|scroll/.test(getComputedStyle(box).overflowY);
  const scroller = ancestors(element).find(scrolls) ?? page;
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const { top, height } = element.getBoundingClientRect();
  const viewTop = scroller === page ? 0 : scroller.getBoundingClientRect().top + scroller.clientTop;
  const leaves = scrollTop + top - viewTop + height;
  const comes = leaves - height - clientHeight;
  const middle = Math.min(Math.max((comes + leaves) / 2, 0), scrollHeight - clientHeight);
  const progress = 1 + (scrollTop - middle) / (scrollTop < middle ? middle - comes : leaves - middle);
  return Number.isNaN(progress) ? 1 : Math.min(Math.max(progress, 0), 2);
}
