// A panel that floats by a control, until a click elsewhere or Escape.

/** Px kept from the control and from the window's edges. */
const GAP = 6;

/**
 * @param {HTMLElement} anchor
 * @param {HTMLElement} panel
 */
export function openPopover(anchor, panel) {
  panel.popover = 'auto';
  panel.classList.add('popover');
  panel.addEventListener('toggle', () => panel.matches(':popover-open') || panel.remove());
  panel.addEventListener('keydown', (event) => {
    const stops = [...panel.querySelectorAll('input:not([hidden]), button:not([tabindex="-1"]), [tabindex="0"]')];
    const isLast = !stops.some((stop) => stop === event.target) || event.target === stops.at(event.shiftKey ? 0 : -1);
    if (event.key !== 'Tab' || !isLast) return;
    // It lies at the page's end, so Tab goes on from its control.
    panel.hidePopover();
    anchor.focus();
  });
  // Outside a modal dialog, it could not be clicked.
  (anchor.closest('dialog') ?? document.body).append(panel);
  panel.showPopover();

  const box = anchor.getBoundingClientRect();
  panel.style.minWidth = `${box.width}px`;
  const fitsBelow = box.bottom + panel.offsetHeight + 2 * GAP <= innerHeight;
  panel.style.left = `${Math.max(GAP, Math.min(box.left, innerWidth - panel.offsetWidth - GAP))}px`;
  panel.style.top = `${Math.max(GAP, fitsBelow ? box.bottom + GAP : box.top - panel.offsetHeight - GAP)}px`;
}
