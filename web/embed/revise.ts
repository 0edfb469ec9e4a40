import { createHistory, getPresentStep, type History } from '../state/history.js';
import type { State } from '../state/state.js';
import { isEqual, mergeState, type Step } from '../state/step.js';

/** `live` with the fields that differ between `before` and `after`; the same object if none do. */
function reviseFields<Group extends object>(live: Group, before: Group, after: Group): Group {
  const changed = Object.entries(after).filter(([key, value]) => !isEqual(value, before[key as keyof Group]));
  return changed.length ? { ...live, ...Object.fromEntries(changed) } : live;
}

function reviseStep(step: Step, before: State, after: State): Step {
  const { state: live } = step;
  const ungrouped = ({ read, formula, predictions }: State) => ({ read, formula, predictions });
  const state = mergeState(live, {
    ...reviseFields(ungrouped(live), ungrouped(before), ungrouped(after)),
    options: reviseFields(live.options, before.options, after.options),
    view: reviseFields(live.view, before.view, after.view),
  });
  if (before.formula === after.formula) return state === live ? step : { ...step, state };
  return { ...step, state, isGuess: !after.formula, adaptation: { basis: step.adaptation?.basis } };
}

/**
 * The host page has changed its settings from `before` to `after`. The reader's other changes stay, unless the data is
 * new. Every step is revised, so that Undo takes back only what the reader did.
 */
export function reviseHistory(history: History, before: State, after: State): History {
  if (before.data.text !== after.data.text || before.data.bytes !== after.data.bytes) {
    const view = reviseFields(getPresentStep(history).state.view, before.view, after.view);
    return createHistory({ ...after, view });
  }
  const steps = history.steps.map((step) => reviseStep(step, before, after));
  return steps.every((step, index) => step === history.steps[index]) ? history : { ...history, steps };
}
