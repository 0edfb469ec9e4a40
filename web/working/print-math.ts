// A matrix in a table's working can neither wrap nor scroll on paper, so print.css scales it to the page.

/** Sets `--em-width` on each formula in `container` to its width in em. */
export function recordMathWidths(container: Element): void {
  const formulas = [...container.querySelectorAll('math')];
  const widths = formulas.map(
    (formula) => formula.getBoundingClientRect().width / Number.parseFloat(getComputedStyle(formula).fontSize),
  );
  for (const [index, formula] of formulas.entries())
    formula.style.setProperty('--em-width', String(widths[index] || 1));
}
