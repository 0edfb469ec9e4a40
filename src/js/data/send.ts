// Lets the engine see a frame. src/bindings/host_data.hpp is the other side.
import type { Request } from '../engine/message.js';
import type { FittedColumn } from '../types/model.js';
import type { Column, ColumnKind } from '../types/table.js';
import type { Frame } from './frame.js';

/** In the order of the engine's ColumnKind. */
export const columnKinds: readonly ColumnKind[] = ['numeric', 'categorical', 'date'];

/**
 * Returns the columns that the engine goes on to use, by index. `fitted` gives how a column is to be read, where a
 * model has settled that.
 */
export function sendFrame(
  request: Request,
  frame: Frame,
  fitted?: (index: number) => FittedColumn | undefined,
): Column[] {
  const used: Column[] = [];
  const columnAt = (index: number): Column => (used[index] ??= frame.column(index, fitted?.(index)));
  request
    .number(frame.rowCount)
    .texts(frame.names)
    .lookup((index, answer) => {
      const { values, kind, levels, rowLabels, singlePrecision, problem, factorProblem } = columnAt(index);
      answer.array(values).number(columnKinds.indexOf(kind));
      answer.number(levels?.length ?? 0).flag(rowLabels === true);
      answer.flag(singlePrecision === true);
      for (const each of [problem, factorProblem]) {
        answer.optionalText(each?.code);
        if (each) answer.text(each.message);
      }
    })
    .lookup((index, answer) => answer.texts(columnAt(index).levels ?? []));
  return used;
}
