// Brings the present step's settings in line with its table before a fit: migration, edits, and the guessed formula.
import {
  type Failure,
  type Inputs,
  isInterruption,
  type JobArgument,
  type JobName,
  type JobResult,
  type Outcome,
} from '../engine/protocol.js';
import { STATE_VERSION, type State } from './state.js';
import { mergeState, type Step } from './step.js';

export interface AdaptationHost {
  /** The view may change while a job runs, so the step is read again after each. */
  getStep(): Step;
  amendStep(step: Step): void;
  run<Name extends JobName>(job: Name, argument: JobArgument<Name>, inputs: Inputs): Promise<Outcome<JobResult<Name>>>;
}

/** A stage returns the failure that keeps it, and the stages after it, pending. */
type Stage = (host: AdaptationHost) => Promise<Failure | undefined>;

function amendState(host: AdaptationHost, change: Partial<State>, flags: Partial<Step> = {}): void {
  const step = host.getStep();
  host.amendStep({ ...step, ...flags, state: mergeState(step.state, change) });
}

function mergeChoices({ view }: State, choices: Record<string, string>): State['view'] {
  return { ...view, choices: { ...view.choices, ...choices } };
}

/** The state keeps its version while its table or its formula cannot be read. */
const migrateState: Stage = async (host) => {
  const { state } = host.getStep();
  if (state.version === STATE_VERSION) return undefined;
  const { value, error } = await host.run('migrateState', state.view.choices, state);
  if (error) return isInterruption(error) ? error : undefined;
  const { formula, exclude, choices } = value;
  const view = mergeChoices(host.getStep().state, choices);
  amendState(host, { version: STATE_VERSION, formula, options: { ...state.options, exclude }, view });
  return undefined;
};

const followEdit: Stage = async (host) => {
  const { state, adaptation, dropped } = host.getStep();
  if (!adaptation?.basis) return undefined;
  const follow = ({ formula, options, predictions, view }: State, basis: Inputs['basis']) =>
    host.run('followEdit', { predictions, choices: view.choices }, { ...state, formula, options, basis });

  const { value: followed, error } = await follow(state, adaptation.basis);
  if (error) return error;
  const restoration = dropped && (await follow(dropped.state, dropped.state));
  if (restoration?.error) return restoration.error;

  const flags: Partial<Step> = { adaptation: { ...adaptation, basis: undefined } };
  if (!followed) return void amendState(host, {}, flags);
  const restored = restoration?.value?.losses.length === 0 ? restoration.value : undefined;
  if (restored) flags.dropped = undefined;
  else if (followed.losses.length) {
    flags.dropped = { state: dropped?.state ?? { ...state, ...adaptation.basis }, message: followed.losses.join(' ') };
  }
  const present = host.getStep();
  if (Object.keys(followed.choices).length) flags.viewKeys = [...new Set([...present.viewKeys, 'choices' as const])];
  const view = mergeChoices(present.state, followed.choices);
  amendState(host, { ...(restored ?? followed).settings, read: followed.read, view }, flags);
  return undefined;
};

const chooseModel: Stage = async (host) => {
  const { state, adaptation, isGuess } = host.getStep();
  if (!adaptation) return undefined;
  const { dropsUnknownOptions = false, replacesUnusableFormula = false } = adaptation;
  if (!isGuess && !dropsUnknownOptions && !replacesUnusableFormula) {
    return void amendState(host, {}, { adaptation: undefined });
  }
  const request = { isGuess, dropsUnknownOptions, replacesUnusableFormula };
  const { value, error } = await host.run('chooseModel', request, state);
  if (error) return error;
  const { formula, options } = value;
  // New rows belong to the columns of the data that was replaced.
  const predictions = replacesUnusableFormula && formula !== state.formula ? [] : state.predictions;
  const version = value.isGuess ? STATE_VERSION : state.version;
  amendState(host, { version, formula, options, predictions }, { isGuess: value.isGuess, adaptation: undefined });
  return undefined;
};

export const needsAdaptation = ({ state, adaptation }: Step): boolean =>
  Boolean(adaptation) || state.version < STATE_VERSION;

/** Returns the failure of an interrupted job, after which no analysis may run. The analysis reports any other itself. */
export async function adaptStep(host: AdaptationHost): Promise<Failure | undefined> {
  for (const stage of [followEdit, migrateState, chooseModel]) {
    const failure = await stage(host);
    if (failure) return isInterruption(failure) ? failure : undefined;
  }
  return undefined;
}
