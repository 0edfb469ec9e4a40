// How any panel reaches its calculator.
import type { Model, ModelDescription } from 'betahat';
import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { TableOutline } from '../data/jobs.js';
import type { Failure, JobArgument, JobName, JobResult, Outcome } from '../engine/protocol.js';
import type { Store } from '../state/store.js';
import { createFormat, type Format } from '../tables/format.js';
import { useRetryOnReconnect } from '../ui/use-reconnect.js';

/** The wrapper is new after each change, so that whatever reads it is drawn again. */
export const StoreContext = createContext<{ store: Store } | null>(null);

export function useStore(): Store {
  return (useContext(StoreContext) as { store: Store }).store;
}

export interface Fit {
  table: TableOutline;
  model: Model;
  description: ModelDescription;
}

export const FitContext = createContext<Fit | null>(null);

/** The model on show. For panels among the results, which are drawn only when there is one. */
export function useFit(): Fit {
  return useContext(FitContext) as Fit;
}

export function useFormat(): Format {
  return createFormat(useStore().state.view.digits);
}

/** Like `useState`, but kept in the state. The text may come from a link, so check it before use. */
export function useChoice(key: string, fallback: string): [string, (choice: string) => void] {
  const store = useStore();
  const choose = (choice: string) => store.setView({ choices: { ...store.state.view.choices, [key]: choice } });
  return [store.state.view.choices[key] ?? fallback, choose];
}

export interface JobState<Value> {
  value?: Value;
  error?: Failure;
  /** The outcome is absent, or is for an earlier model or argument: show it only as out of date. */
  stale: boolean;
}

/** Runs a job, and again whenever the model or the argument (compared as JSON) changes. */
export function useJob<Name extends JobName>(
  job: Name,
  argument: JobArgument<Name>,
  { enabled = true, needsModel = true } = {},
): JobState<JobResult<Name>> {
  const store = useStore();
  const { analysed, analysis, refitting } = store;
  const key = JSON.stringify([job, argument]);
  const [done, setDone] = useState<{ analysed: unknown; key: string; outcome: Outcome<JobResult<Name>> }>();
  const current = done?.analysed === analysed && done?.key === key;
  const wanted = enabled && !refitting && !current && Boolean(needsModel ? analysis.model : analysis.table);

  useLayoutEffect(() => {
    if (!wanted) return;
    const controller = new AbortController();
    store.run(job, argument, controller.signal).then((outcome) => {
      if (!controller.signal.aborted) setDone({ analysed, key, outcome });
    });
    return () => controller.abort();
  }, [wanted, analysed, key]);

  // The job's code may have failed to load.
  useRetryOnReconnect(done?.outcome.error?.code === 'engine-failure', () => setDone(undefined));

  return { ...done?.outcome, stale: refitting || !current };
}
