// One calculator's data and model in the engine's thread. Each is made when first asked for, and kept until its inputs change.
import {
  type Diagnostics,
  describeModel,
  diagnose,
  fit,
  type Model,
  type ModelDescription,
  readTable,
  type Table,
} from 'betahat';
import { isWorkbook } from '../data/workbook.js';
import type { DataSource, State } from '../state/state.js';
import type { Failure, JobRequest } from './protocol.js';

/** A job's first argument. Reading a property throws whatever stands in its way. */
export interface JobContext extends Pick<State, 'read' | 'formula' | 'options'> {
  readonly table: Table & { sheets?: string[]; sheet?: string };
  /** The earlier table that the request named, if that can be read. */
  basis?: { table: Table; isSameData: boolean };
  readonly model: Model;
  readonly description: ModelDescription;
  diagnostics(): Diagnostics;
  /** Names the step under way, for a user who is waiting. */
  progress(step: string): void;
}

export function toFailure(error: unknown): Failure {
  const { code = 'engine-failure', message = String(error) } = error as Partial<Failure>;
  return { code, message };
}

async function read({ text, bytes, sheet }: DataSource, options: JobRequest['read']): Promise<Table> {
  if (!bytes || !isWorkbook(bytes)) return readTable(bytes ?? text, options);
  const { readWorkbook } = await import('betahat/xlsx');
  return readWorkbook(bytes, { ...options, sheet: sheet ?? undefined });
}

/** An edit may rename or remove a column whose kind was chosen, and the choice then lapses. */
async function readEdited(data: DataSource, { kinds = {}, ...options }: State['read']): Promise<Table> {
  try {
    return await read(data, { ...options, kinds });
  } catch (error) {
    if (toFailure(error).code !== 'unknown-column') throw error;
    const names = new Set((await read(data, options)).columns.map(({ name }) => name));
    return read(data, {
      ...options,
      kinds: Object.fromEntries(Object.entries(kinds).filter(([name]) => names.has(name))),
    });
  }
}

interface TableReading {
  data: DataSource;
  key: string;
  table?: Table;
  error?: unknown;
}

export class Session {
  private reading?: TableReading;
  private fitting?: { key: string; model?: Model; description?: ModelDescription; diagnostics?: Diagnostics };

  /** Reads a table, unless it is the one that the session holds. */
  private async getReading(
    source: Pick<JobRequest, 'data' | 'read'>,
    progress: JobContext['progress'],
  ): Promise<TableReading> {
    const data = source.data ?? (this.reading as TableReading).data;
    const key = JSON.stringify(source.read);
    const held = this.reading?.data === data && this.reading.key === key ? this.reading : undefined;
    // An engine failure, such as a workbook reader that did not load, may not recur.
    if (held && (held.table || toFailure(held.error).code !== 'engine-failure')) return held;
    progress('Reading the data');
    return readEdited(data, source.read).then(
      (table) => ({ data, key, table }),
      (error) => ({ data, key, error }),
    );
  }

  async open(request: JobRequest, progress: JobContext['progress']): Promise<JobContext> {
    const { formula, options } = request;
    const basis = request.basis && (await this.getReading(request.basis, progress));
    // Two large tables are in memory together only when a job compares them.
    if (request.data && request.data !== this.reading?.data) this.reading = this.fitting = undefined;
    const reading = await this.getReading(request, progress);
    if (reading !== this.reading) this.fitting = undefined;
    this.reading = reading;
    const fitKey = JSON.stringify([formula, options]);
    if (this.fitting?.key !== fitKey) this.fitting = { key: fitKey };
    const { fitting } = this;
    const step = <Result>(name: string, work: () => Result) => {
      progress(name);
      return work();
    };

    const context: JobContext = {
      read: request.read,
      formula,
      options,
      basis: basis?.table && { table: basis.table, isSameData: basis.data === reading.data },
      progress,
      get table() {
        if (!reading.table) throw reading.error;
        return reading.table;
      },
      get model() {
        fitting.model ??= step('Fitting the model', () => fit(context.table, formula, options));
        return fitting.model;
      },
      get description() {
        fitting.description ??= describeModel(context.model);
        return fitting.description;
      },
      diagnostics() {
        const { model, table } = context;
        fitting.diagnostics ??= step('Examining each row', () => diagnose(model, table));
        return fitting.diagnostics;
      },
    };
    return context;
  }
}
