// The linear history of one calculator. Every function returns a new history, and steps share what they did not change.
import { getDataSize, type State } from './state.js';
import { createStep, listChangedViewKeys, mergeState, type Step } from './step.js';

export const MAX_STEP_COUNT = 200;
/** Characters or bytes, over all the versions of the data. One step can be undone whatever its size. */
const MAX_TOTAL_DATA_SIZE = 400_000_000;

export interface History {
  steps: readonly Step[];
  /** Of the present step. */
  index: number;
}

export const createHistory = (state: State): History => ({ steps: [createStep(state)], index: 0 });

export const getPresentStep = ({ steps, index }: History): Step => steps[index];

export const amendStep = ({ steps, index }: History, step: Step): History => ({
  steps: steps.with(index, step),
  index,
});

function dropOldestSteps(steps: Step[]): Step[] {
  const counted = new Set<object>();
  let totalSize = 0;
  const firstDropped = steps.findLastIndex(({ state }, index) => {
    const content = state.data.bytes ?? state.data;
    if (!counted.has(content)) totalSize += getDataSize(state.data);
    counted.add(content);
    const stepCount = steps.length - index;
    return stepCount > MAX_STEP_COUNT || (stepCount > 2 && totalSize > MAX_TOTAL_DATA_SIZE);
  });
  return steps.slice(firstDropped + 1);
}

/** Discards the steps that could be redone. */
export function pushStep(history: History, step: Step): History {
  const viewKeys = listChangedViewKeys(getPresentStep(history).state.view, step.state.view);
  const steps = dropOldestSteps([...history.steps.slice(0, history.index + 1), { ...step, viewKeys }]);
  return { steps, index: steps.length - 1 };
}

export const canMove = ({ steps, index }: History, offset: -1 | 1): boolean => steps[index + offset] !== undefined;

/** Undoes (-1) or redoes (1) one step. */
export function moveInHistory(history: History, offset: -1 | 1): History {
  if (!canMove(history, offset)) return history;
  const { steps } = history;
  const index = history.index + offset;
  const target = steps[index];
  const restored = steps[Math.max(index, history.index)].viewKeys.map((key) => [key, target.state.view[key]]);
  const view = { ...getPresentStep(history).state.view, ...Object.fromEntries(restored) };
  return amendStep({ steps, index }, { ...target, state: mergeState(target.state, { view }) });
}

/** The newest match since the last fresh start, with the present and earlier steps before any that were undone. */
export function findStep({ steps, index }: History, predicate: (step: Step) => boolean): Step | undefined {
  const matches = (step: Step): boolean => step.generation === steps[index].generation && predicate(step);
  return steps.slice(0, index + 1).findLast(matches) ?? steps.findLast(matches);
}
