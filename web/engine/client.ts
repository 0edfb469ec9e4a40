// The page's side of the port: one engine for any number of calculators, running one job at a time.
import type { DataSource } from '../state/state.js';
import { rewordMessages } from '../ui/wording.js';
import type { Failure, Inputs, JobArgument, JobName, JobResult, Launcher, Outcome, Port, Reply } from './protocol.js';

/** A job that nobody waits for gets this long to finish, since ending the worker loses the tables that it holds. */
const GRACE_MS = 2000;
export const CANCELLED: Failure = { code: 'cancelled', message: 'The calculation was cancelled.' };

interface Task {
  session: number;
  job: JobName;
  inputs: Inputs;
  argument: unknown;
  onProgress(step: string): void;
  settle(outcome: Outcome): void;
}

export class Engine {
  private port?: Port;
  private worker?: Worker;
  private starting = false;
  private running?: Task;
  private waiting: Task[] = [];
  private readonly dataSent = new Map<number, DataSource>();
  private sessionCount = 0;

  constructor(private readonly launcher: Launcher) {}

  openSession(): number {
    return ++this.sessionCount;
  }

  closeSession(session: number): void {
    this.cancel(session);
    if (this.dataSent.delete(session)) this.port?.postMessage({ close: session });
  }

  /** Never rejects. After `signal` aborts, the outcome is `cancelled`. */
  run<Name extends JobName>(
    request: Omit<Task, 'settle'> & { job: Name; argument: JobArgument<Name> },
    signal?: AbortSignal,
  ): Promise<Outcome<JobResult<Name>>> {
    return new Promise((resolve) => {
      const task: Task = { ...request, settle: resolve as Task['settle'] };
      signal?.addEventListener('abort', () => this.abandon(task));
      this.waiting.push(task);
      this.advance();
    });
  }

  /** Ends a session's jobs at once. */
  cancel(session: number): void {
    for (const task of this.waiting.filter((task) => task.session === session)) this.abandon(task);
    if (this.running?.session === session) this.interrupt(CANCELLED);
  }

  private abandon(task: Task): void {
    task.settle({ error: CANCELLED });
    this.waiting = this.waiting.filter((other) => other !== task);
    if (this.running === task) setTimeout(() => this.running === task && this.interrupt(CANCELLED), GRACE_MS);
  }

  private interrupt(error: Failure): void {
    this.running?.settle({ error });
    if (!this.worker) return;
    this.worker.terminate();
    this.worker.onmessage = this.worker.onerror = null;
    this.worker = this.port = this.running = undefined;
    this.dataSent.clear();
    this.advance();
  }

  private advance(): void {
    if (this.running || this.starting || !this.waiting.length) return;
    if (!this.port) {
      this.start();
      return;
    }
    const [task] = this.waiting.splice(0, 1);
    const { session, job, argument } = task;
    const { data, read, formula, options } = task.inputs;
    const sent = this.dataSent.get(session);
    const omitSent = (source: DataSource) => (source === sent ? undefined : source);
    const basis = task.inputs.basis && { data: omitSent(task.inputs.basis.data), read: task.inputs.basis.read };
    this.running = task;
    this.dataSent.set(session, data);
    this.port.postMessage({ session, job, argument, read, formula, options, basis, data: omitSent(data) });
  }

  private start(): void {
    this.starting = true;
    try {
      const worker = this.launcher.startWorker();
      this.worker = worker;
      this.listen(worker);
      worker.onerror = (event) => {
        event.preventDefault();
        if (this.starting) this.startHere();
        else this.interrupt({ code: 'engine-failure', message: `The engine stopped (${event.message}).` });
      };
    } catch {
      this.startHere();
    }
  }

  /** A Content Security Policy or a sandbox may forbid workers. */
  private startHere(): void {
    this.worker?.terminate();
    this.worker = undefined;
    const { port1, port2 } = new MessageChannel();
    this.listen(port1);
    this.launcher.serveHere(port2).catch(() => {
      const message = 'The calculator could not be loaded. Check the connection.';
      for (const task of this.waiting.splice(0)) task.settle({ error: { code: 'engine-failure', message } });
      this.starting = false;
    });
  }

  private listen(port: Port): void {
    port.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if ('progress' in reply) {
        this.running?.onProgress(reply.progress);
        return;
      }
      if ('ready' in reply) {
        this.port = port;
        this.starting = false;
      } else {
        rewordMessages(reply);
        this.running?.settle(reply);
        this.running = undefined;
      }
      this.advance();
    };
  }
}
