// One entry of the history, and the entry that each kind of change leads to.
import { createState, type DataSource, STATE_VERSION, type State, type View } from './state.js';

/** What a table is read from. */
export type TableInputs = Pick<State, 'data' | 'read'>;
/** The settings that refer to a table's columns, levels and rows. */
export type ModelSettings = Pick<State, 'formula' | 'options' | 'predictions'>;

/** What must be done to the settings once the step's table can be read. */
export interface Adaptation {
  /** The table before an edit. The settings still refer to its names and rows. */
  basis?: TableInputs;
  /** Drop the weights and reference levels that the table lacks. */
  dropsUnknownOptions?: boolean;
  /** Guess a formula if the table lacks the columns of the present one. */
  replacesUnusableFormula?: boolean;
}

export interface Step {
  state: State;
  /** The formula is the calculator's guess, and is guessed again whenever the table changes. */
  isGuess: boolean;
  /** Counts the fresh starts, such as Clear. A sheet or file gets back only the settings of its own generation. */
  generation: number;
  /** The view settings that this step changed. Undo and Redo leave all others as they are. */
  viewKeys: (keyof View)[];
  adaptation?: Adaptation;
  /** The state before an edit removed an excluded row or a reference level. A later edit may restore them. */
  dropped?: { state: State; message: string };
  /** The length of data that did not survive a reload, by which it is recognized when it is opened again. */
  missingDataSize?: number;
}

export const isEqual = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

const DATA_KEYS = ['name', 'about', 'text', 'bytes', 'sheet'] as const;
export const isSameData = (a: DataSource, b: DataSource): boolean => DATA_KEYS.every((key) => a[key] === b[key]);

/** Fields with equal values keep their identity, which is how the store and the worker detect a change. */
export function mergeState(state: State, change: Partial<State>): State {
  const changed = Object.entries(change).filter(([key, value]) =>
    key === 'data' ? !isSameData(state.data, value as DataSource) : !isEqual(state[key as keyof State], value),
  );
  return changed.length ? { ...state, ...Object.fromEntries(changed) } : state;
}

export const listChangedViewKeys = (before: View, after: View): (keyof View)[] =>
  (Object.keys(after) as (keyof View)[]).filter((key) => !isEqual(before[key], after[key]));

export function createStep(state: State, generation = 0): Step {
  const isGuess = !state.formula;
  return { state, isGuess, generation, viewKeys: [], adaptation: isGuess ? {} : undefined };
}

export function changeModel(step: Step, change: Partial<ModelSettings>): Step {
  const hasFormula = change.formula !== undefined;
  // A typed formula has the current meaning, whatever the version of the state.
  const state = mergeState(step.state, hasFormula ? { ...change, version: STATE_VERSION } : change);
  const [before, after] = [step.state.options, state.options];
  const acceptsFormula = hasFormula || before.weights !== after.weights || !isEqual(before.reference, after.reference);
  return {
    ...step,
    state,
    isGuess: step.isGuess && !acceptsFormula,
    adaptation: step.adaptation && { ...step.adaptation, ...(hasFormula && { replacesUnusableFormula: false }) },
    dropped: undefined,
  };
}

/** A change within the data, or to how it is read. The settings follow it. */
export function editTable(step: Step, change: Partial<TableInputs>): Step {
  const state = mergeState(step.state, change);
  if (state === step.state) return step;
  const { data, read } = step.state;
  return { ...step, state, adaptation: step.adaptation ?? { basis: { data, read } }, missingDataSize: undefined };
}

/** Other data. With a `formula` it starts a new model, unless the model is locked. */
export function replaceTable({ state, isGuess, generation }: Step, data: DataSource, formula?: string): Step {
  const { editModel } = state.view;
  if (editModel && formula !== undefined) {
    return createStep(mergeState(state, { ...createState(), data, formula, view: state.view }), generation + 1);
  }
  return {
    state: mergeState(state, { data, read: {}, options: { ...state.options, exclude: [] } }),
    isGuess,
    generation,
    viewKeys: [],
    adaptation: { dropsUnknownOptions: editModel, replacesUnusableFormula: editModel },
  };
}
