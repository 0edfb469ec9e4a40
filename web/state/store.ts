// One calculator: its history, and the analysis that follows from the present step.
import { CANCELLED, type Engine } from '../engine/client.js';
import type { Inputs, JobArgument, JobName, JobResult, Outcome } from '../engine/protocol.js';
import { termSumsOf } from '../results/anova.js';
import type { Analysis, Wanted } from '../results/jobs.js';
import { adaptStep, needsAdaptation } from './adapt.js';
import { amendStep, getPresentStep, type History, moveInHistory, pushStep } from './history.js';
import type { DataSource, State, View } from './state.js';
import {
  changeModel,
  createStep,
  editTable,
  type ModelSettings,
  mergeState,
  replaceTable,
  type Step,
  type TableInputs,
} from './step.js';

/** Work that takes longer fades what it will replace. Fading sooner would flicker, and delay a quick update. */
const INSTANT_MS = 150;
/** Work that takes longer shows its progress. */
const PATIENCE_MS = 400;
/** A run of typing is one step, until it pauses for this long. */
const TYPING_PAUSE_MS = 2000;

const sameTable = (a: Inputs | undefined, b: Inputs) => a?.data === b.data && a.read === b.read;
const sameInputs = (a: Inputs | undefined, b: Inputs) =>
  sameTable(a, b) && a?.formula === b.formula && a.options === b.options;

function wantedBy({ view, predictions }: State): Wanted {
  const termSums = termSumsOf(view);
  return { termSums: termSums === 'none' ? null : termSums, diagnostics: view.style === 'minitab', predictions };
}

/** Whether two states that differ only in their view need the same results. */
function isSameRequest(a: State, b: State): boolean {
  const [first, second] = [wantedBy(a), wantedBy(b)];
  return (Object.keys(first) as (keyof Wanted)[]).every((key) => first[key] === second[key]);
}

export class Store {
  /** The newest analysis, which is of `analysed`. It lags behind `state` while `pending`. */
  analysis: Analysis = {};
  analysed?: Inputs;
  pending = true;
  /** The engine has been at work for long enough to notice. */
  waiting = false;
  /** The step that the engine is on, once it has kept the user waiting. */
  activity: string | null = null;
  announcement = { text: '' };
  /** While a keystroke's event is being dispatched, identifies the run of typing that it belongs to. */
  typingRun?: object;

  private readonly session: number;
  private readonly listeners = new Set<() => void>();
  private analysing?: AbortController;
  private lastKeystroke?: { run: object; time: number };
  private jobCount = 0;
  private progressLabel = '';
  private timers?: ReturnType<typeof setTimeout>[];

  constructor(
    private readonly engine: Engine,
    public history: History,
  ) {
    this.session = engine.openSession();
    this.analyse();
  }

  get step(): Step {
    return getPresentStep(this.history);
  }

  get state(): State {
    return this.step.state;
  }

  /** The model on show is not yet that of the state. */
  get refitting(): boolean {
    return !sameInputs(this.analysed, this.state);
  }

  get fit() {
    const { table, model, description, details } = this.analysis;
    return table && model && description && details && { table, model, description, details };
  }

  /** Calls `listener` after any change. Returns the way to stop. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async settled(): Promise<void> {
    while (this.pending) {
      await new Promise<void>((resolve) => {
        const stop = this.subscribe(() => resolve(stop()));
      });
    }
  }

  update(change: Partial<ModelSettings>): void {
    this.commit(changeModel(this.step, change));
  }

  setFormula(formula: string): void {
    this.update({ formula });
  }

  setOptions(change: Partial<State['options']>): void {
    this.update({ options: { ...this.state.options, ...change } });
  }

  /** The view is not a step of the history. */
  setView(change: Partial<View>): void {
    const { step } = this;
    const state = mergeState(step.state, { view: { ...step.state.view, ...change } });
    this.history = amendStep(this.history, { ...step, state });
    if (isSameRequest(step.state, state)) this.notify();
    else this.analyse();
  }

  /** A change within the data, or to how it is read. An earlier step as `base` brings back its settings. */
  editData(change: Partial<TableInputs>, base: Step = this.step): void {
    const step = editTable(base, change);
    this.commit({ ...step, state: mergeState(this.state, { ...step.state, view: this.state.view }) });
  }

  /** Describes the present data in another way, without a step. */
  amendData(data: DataSource): void {
    this.history = amendStep(this.history, { ...this.step, state: mergeState(this.state, { data }) });
  }

  /** Other data altogether. Without a formula of its own, it keeps the present one if that suits it. */
  replaceData(data: DataSource, formula?: string): void {
    this.commit(replaceTable(this.step, data, formula));
  }

  /** Replaces everything, the view included. */
  replaceState(state: State): void {
    this.commit(createStep(mergeState(this.state, state), this.step.generation + 1));
  }

  /** Undoes (-1) or redoes (1) one step. */
  move(offset: -1 | 1): void {
    this.setHistory(moveInHistory(this.history, offset));
  }

  setHistory(history: History): void {
    if (history === this.history) return;
    this.history = history;
    this.lastKeystroke = undefined;
    this.analyse();
  }

  /** Rows count from 0. */
  exclude(row: number): void {
    const { exclude } = this.state.options;
    if (!exclude.includes(row)) this.setOptions({ exclude: [...exclude, row] });
  }

  restore(row: number): void {
    this.setOptions({ exclude: this.state.options.exclude.filter((other) => other !== row) });
  }

  /** Says something to screen readers. */
  announce(text: string): void {
    this.announcement = { text };
    this.notify();
  }

  /** Runs a job of web/engine/jobs.ts on the present data and model, or on `inputs`. */
  async run<Name extends JobName>(
    job: Name,
    argument: JobArgument<Name>,
    signal?: AbortSignal,
    inputs: Inputs = this.state,
  ): Promise<Outcome<JobResult<Name>>> {
    const onProgress = (step: string) => {
      this.progressLabel = step;
      if (this.activity) this.showWork(true, step);
    };
    this.jobCount++;
    if (!this.timers) {
      this.progressLabel = 'Working';
      this.timers = [
        setTimeout(() => this.showWork(true, null), INSTANT_MS),
        setTimeout(() => this.showWork(true, this.progressLabel), PATIENCE_MS),
      ];
    }
    const outcome = await this.engine.run({ session: this.session, job, inputs, argument, onProgress }, signal);
    this.jobCount--;
    // A job that follows at once is part of the same wait.
    setTimeout(() => this.endWait());
    return outcome;
  }

  cancel(): void {
    this.engine.cancel(this.session);
  }

  close(): void {
    this.listeners.clear();
    this.engine.closeSession(this.session);
  }

  async analyse(): Promise<void> {
    this.analysing?.abort();
    this.analysing = new AbortController();
    const { signal } = this.analysing;
    this.pending = true;
    this.notify();

    const cancellation = needsAdaptation(this.step) ? await this.adapt(signal) : undefined;
    if (signal.aborted) return;
    const { state } = this;
    const { value, error } = cancellation
      ? { error: cancellation }
      : await this.run('analyse', wantedBy(state), signal);
    if (signal.aborted) return;
    // Whatever has not changed stays the same object, so that panels need not redo their work.
    const table = sameTable(this.analysed, state) ? this.analysis.table : undefined;
    const { model, description } = this.refitting || !value?.model ? ({} as Analysis) : this.analysis;
    this.analysis = { ...(value ?? { error }), ...(table && { table }), ...(model && { model, description }) };
    if (this.refitting || !model) this.analysed = { ...state };
    this.pending = false;
    this.notify();
  }

  private commit(step: Step): void {
    const { history, typingRun: run, lastKeystroke: last } = this;
    if (step.state === this.state) {
      // Typing the guessed formula again changes nothing but whose formula it is.
      if (step.isGuess !== this.step.isGuess) this.setHistory(amendStep(history, step));
      return;
    }
    const time = Date.now();
    const continuesTyping = last && last.run === run && time - last.time < TYPING_PAUSE_MS;
    this.setHistory(continuesTyping ? amendStep(history, step) : pushStep(history, step));
    this.lastKeystroke = run && { run, time };
  }

  private adapt(signal: AbortSignal) {
    return adaptStep({
      getStep: () => this.step,
      amendStep: (step) => {
        if (!signal.aborted) this.history = amendStep(this.history, step);
      },
      run: async (job, argument, inputs) => {
        const outcome = await this.run(job, argument, signal, inputs);
        return signal.aborted ? { error: CANCELLED } : outcome;
      },
    });
  }

  private endWait(): void {
    if (this.jobCount > 0) return;
    this.timers?.forEach(clearTimeout);
    this.timers = undefined;
    if (this.waiting) this.showWork(false, null);
  }

  private showWork(waiting: boolean, step: string | null): void {
    this.waiting = waiting;
    this.activity = step;
    this.notify();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
