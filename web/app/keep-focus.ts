import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * A button such as Put all back vanishes once it has done its work, which would send a keyboard back to the top of the page.
 * The focus goes instead to the nearest thing that held the button. Returns the click handler for the calculator's root.
 */
export function useKeptFocus(busy: boolean) {
  const path = useRef<EventTarget[]>([]);
  useLayoutEffect(() => {
    const [clicked, ...holders] = path.current.filter((node) => node instanceof HTMLElement);
    const lost = clicked && !clicked.isConnected;
    if (lost || !busy) path.current = [];
    const holder = lost && document.activeElement === document.body && holders.find((node) => node.isConnected);
    if (!holder) return;
    holder.tabIndex = -1;
    holder.addEventListener('blur', () => holder.removeAttribute('tabindex'), { once: true });
    holder.focus({ preventScroll: true });
  });
  return (event: MouseEvent) => {
    path.current = event.composedPath();
  };
}
