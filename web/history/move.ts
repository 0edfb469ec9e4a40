import { canMove, type History } from '../state/history.js';
import { isEqual, isSameData } from '../state/step.js';
import type { Store } from '../state/store.js';

/** Names the step that Undo (-1) or Redo (1) would cross. */
export function describeMove({ steps, index }: History, offset: -1 | 1): string {
  const [a, b] = [steps[index].state, steps[index + offset].state];
  const changes: [isChanged: boolean, subject: string][] = [
    [!isSameData(a.data, b.data), 'the data'],
    [!isEqual(a.read, b.read), 'how the data is read'],
    [a.formula !== b.formula, 'the formula'],
    [!isEqual(a.options.exclude, b.options.exclude), 'the rows left out'],
    [!isEqual(a.options, b.options), 'the options'],
    [!isEqual(a.predictions, b.predictions), 'the new rows'],
  ];
  return `the change to ${changes.find(([isChanged]) => isChanged)?.[1] ?? 'the view'}`;
}

export function moveAndAnnounce(store: Store, offset: -1 | 1): void {
  const verb = offset < 0 ? 'undo' : 'redo';
  const message = canMove(store.history, offset)
    ? `${offset < 0 ? 'Undid' : 'Redid'} ${describeMove(store.history, offset)}.`
    : `There is nothing to ${verb}.`;
  store.move(offset);
  store.announce(message);
}
