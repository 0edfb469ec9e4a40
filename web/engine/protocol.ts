// The messages between the page and the engine's thread.
import type { ErrorCode } from 'betahat';
import type { DataSource, State } from '../state/state.js';
import type { jobs } from './jobs.js';

/** What a model is made from. */
export interface Inputs extends Pick<State, 'data' | 'read' | 'formula' | 'options'> {
  /** An earlier version of the table, for a job that compares the two. */
  basis?: Pick<State, 'data' | 'read'>;
}

type Jobs = typeof jobs;
export type JobName = keyof Jobs;
export type JobArgument<Name extends JobName> = Parameters<Jobs[Name]>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

export interface Failure {
  code: ErrorCode | 'cancelled';
  message: string;
}

/** The input was not at fault, so the same job may succeed on another try. */
export const isInterruption = ({ code }: Failure): boolean => code === 'cancelled' || code === 'engine-failure';

export interface JobRequest extends Omit<Inputs, 'data' | 'basis'> {
  session: number;
  job: JobName;
  argument: unknown;
  /** Absent when the session has it already. */
  data?: DataSource;
  /** Its `data` is absent when it is the session's data before this request. */
  basis?: { data?: DataSource; read: State['read'] };
}

export type Request = JobRequest | { close: number };
export type Outcome<Value = unknown> = { value: Value; error?: never } | { value?: never; error: Failure };
export type Reply = Outcome | { progress: string } | { ready: true };

/** What a worker and either end of a `MessageChannel` share. */
export interface Port {
  postMessage(message: Request | Reply): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

/** The ways to start the engine, best first. */
export interface Launcher {
  startWorker(): Worker;
  serveHere(port: Port): Promise<void>;
}
