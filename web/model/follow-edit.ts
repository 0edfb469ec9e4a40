// Carries the settings over an edit, so that the fit is the same but for the edit.
import type { Column, Table } from 'betahat';
import { cellText } from '../data/jobs.js';
import { matchColumns, matchRows } from '../data/match-tables.js';
import type { JobContext } from '../engine/session.js';
import type { State, View } from '../state/state.js';
import type { ModelSettings } from '../state/step.js';
import { counted } from '../tables/format.js';
import { renameInFormula, resolveColumn } from './rename.js';

interface FollowedEdit {
  settings: ModelSettings;
  read: State['read'];
  /** The entries of `view.choices` that changed. */
  choices: View['choices'];
  /** One sentence for each setting that has nothing to refer to any more. */
  losses: string[];
}

type FollowRequest = Pick<State, 'predictions'> & Pick<View, 'choices'>;

const formatColumnNames = ({ columns }: Table): string => JSON.stringify(columns.map(({ name }) => name));

export const findRowOfLevel = (column: Column, level: string): number =>
  column.values.findIndex((_, row) => cellText(column, row) === level);

class TableEdit {
  readonly losses: string[] = [];
  private readonly columns: Map<Column, Column>;
  private rows?: Int32Array;

  constructor(
    private readonly before: Table,
    private readonly after: Table,
    private readonly isSameData: boolean,
  ) {
    this.columns = matchColumns(before, after);
  }

  private getNewName(name: string): string | undefined {
    const column = resolveColumn(this.before, name);
    const newName = column && this.columns.get(column)?.name;
    return newName === column?.name ? undefined : newName;
  }

  private findNewRow(row: number): number {
    // Another reading of the same text may change every cell, but moves no row.
    if (this.isSameData && this.before.rowCount === this.after.rowCount) return row;
    this.rows ??= matchRows(this.before, this.after, this.columns);
    return this.rows[row] ?? -1;
  }

  followName(name: string): string {
    return this.getNewName(name) ?? name;
  }

  followFormula(formula: string): string {
    return renameInFormula(formula, (name) => this.getNewName(name));
  }

  followKeys<Value>(record: Record<string, Value>): Record<string, Value> {
    // A renamed key comes last, so that it overrides a stale entry of its new name.
    const entries = Object.entries(record).map(([name, value]) => [this.followName(name), value, name] as const);
    return Object.fromEntries(entries.toSorted((a, b) => Number(a[0] !== a[2]) - Number(b[0] !== b[2])));
  }

  followExclusions(exclude: number[]): number[] {
    const rows = exclude.map((row) => this.findNewRow(row));
    const lost = exclude.filter((_, index) => rows[index] < 0);
    if (lost.length === 1) this.losses.push(`Row ${lost[0] + 1}, which was left out, is no longer found in the data.`);
    if (lost.length > 1)
      this.losses.push(`${counted(lost.length, 'row')} that were left out are no longer found in the data.`);
    return rows.filter((row) => row >= 0);
  }

  private followLevel(oldColumn: Column, newColumn: Column, level: string): string | null {
    if (findRowOfLevel(newColumn, level) >= 0) return level;
    const oldRow = findRowOfLevel(oldColumn, level);
    if (oldRow < 0) return level;
    const newRow = this.findNewRow(oldRow);
    return newRow < 0 ? null : cellText(newColumn, newRow);
  }

  followReferences(reference: Record<string, string>): Record<string, string> {
    const entries = Object.entries(reference).flatMap(([key, level]) => {
      const oldColumn = resolveColumn(this.before, key);
      // The key of a computed factor is its label.
      if (!oldColumn) return [[this.followFormula(key), level]];
      const newColumn = this.columns.get(oldColumn);
      const newLevel = newColumn ? this.followLevel(oldColumn, newColumn, level) : null;
      if (newLevel !== null) return [[this.followName(key), newLevel]];
      this.losses.push(`The reference level "${level}" of ${key} is no longer in the data.`);
      return [];
    });
    return Object.fromEntries(entries);
  }

  /** A draft of the Compare tab is stored with the column names that it was typed for. */
  followDrafts(choices: View['choices']): View['choices'] {
    const [oldNames, newNames] = [this.before, this.after].map(formatColumnNames);
    const keys = Object.keys(choices).filter((key) => oldNames !== newNames && choices[`${key}.columns`] === oldNames);
    return Object.fromEntries(
      keys.flatMap((key) => [
        [key, this.followFormula(choices[key])],
        [`${key}.columns`, newNames],
      ]),
    );
  }
}

export const followJobs = {
  /** `null` if the table before the edit could not be read, so that there is nothing to follow. */
  followEdit(context: JobContext, { predictions, choices }: FollowRequest): FollowedEdit | null {
    const { table, basis, read, formula, options } = context;
    if (!basis) return null;
    const edit = new TableEdit(basis.table, table, basis.isSameData);
    const settings: ModelSettings = {
      formula: edit.followFormula(formula),
      options: {
        ...options,
        weights: options.weights && edit.followName(options.weights),
        reference: edit.followReferences(options.reference),
        exclude: edit.followExclusions(options.exclude),
      },
      predictions: predictions.map((row) => edit.followKeys(row)),
    };
    return {
      settings,
      read: read.kinds ? { ...read, kinds: edit.followKeys(read.kinds) } : read,
      choices: edit.followDrafts(choices),
      losses: edit.losses,
    };
  },

  /** Throws if the table cannot be read. */
  hasBasisColumns: ({ table, basis }: JobContext): boolean =>
    formatColumnNames(table) === (basis && formatColumnNames(basis.table)),
};
