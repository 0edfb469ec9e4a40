// Content that is wider than its box, and scrolls within it.
import { useMeasure } from './use-measure.js';

export const useOverflow = () => useMeasure(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1);

export function OverflowHint() {
  return <p class="hint sideways screen-only">Scroll sideways for the rest →</p>;
}
