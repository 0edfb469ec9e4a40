// An R script that reads the same rows, fits the same model, and prints the same tables.
import type { Column } from 'betahat';
import type { JobContext } from '../engine/session.js';
import { columnOf } from '../plots/columns.js';
import { frameInR, readingInR } from './data.js';
import { DATA_FILE } from './files.js';
import { createFit, type Fit, writeFit, writeResponse } from './fit.js';
import { hasDifferentTotal, writePredictions, writeSummary } from './inference.js';
import { createNaming, type Naming } from './naming.js';
import { type NewRows, readNewData } from './new-columns.js';
import { type SumsType, writeSums } from './sums.js';
import { quoted, vector } from './syntax.js';

export interface ScriptRequest {
  newRows: NewRows;
  anovaType: SumsType;
}

/** More cells than this go in a file beside the script. */
const MOST_CELLS_INLINE = 5000;

/** With fewer correct digits than this, the script prints no results. */
const MIN_DIGITS = 2;

export function usedColumns({ table, model, description }: JobContext): Column[] {
  const names = [...description.response.columns, ...model.predictors.map(({ name }) => name), model.options.weights];
  return [...new Set(names)].flatMap((name) => (name === null ? [] : columnOf(table, name)));
}

function writeNewRows(fit: Fit, { table, model }: JobContext, naming: Naming, newRows: NewRows): string[] {
  const newData = readNewData(model, table, newRows);
  const { columns, rowNumbers } = newData;
  if (rowNumbers.length === 0) return [];
  const numbering = `${vector('rownames(new) <- ', rowNumbers.map(String), '  ')}  # the other rows have no prediction`;
  return [
    '',
    frameInR('new', columns, naming.columns, model),
    ...(rowNumbers.length < newRows.length ? [numbering] : []),
    ...writePredictions(fit, newData),
  ];
}

function findUnreproducibleReason({ digitCount, description: { levels, variables } }: Fit): string | null {
  if (digitCount < MIN_DIGITS) {
    return 'Rounding errors would be as large as the results. Center the columns whose values are far from 0, as in I(x - mean(x)), or use poly().';
  }
  // R's factor() compares numbers by their first 15 digits.
  const merged = levels.findIndex((texts) => {
    const values = (texts ?? []).filter((text) => String(Number(text)) === text).map(Number);
    return new Set(values.map((value) => value.toPrecision(15))).size < values.length;
  });
  return merged < 0 ? null : `R merges the levels of ${variables[merged].label} that agree to 15 digits.`;
}

function writeAnalysis(fit: Fit, context: JobContext, naming: Naming, { newRows, anovaType }: ScriptRequest): string[] {
  const sums = writeSums(fit, anovaType);
  return [
    ...writeFit(fit, naming),
    ...(sums.needsResponse || (fit.hasTests && hasDifferentTotal(fit)) ? [writeResponse(fit)] : []),
    ...writeSummary(fit),
    ...sums.lines,
    ...writeNewRows(fit, context, naming, newRows),
  ];
}

export function writeScript(context: JobContext, request: ScriptRequest) {
  const { table, model } = context;
  const columns = usedColumns(context);
  const naming = createNaming(context, columns);
  const { frame, columns: names } = naming;
  const needsFile = columns.length * table.rowCount > MOST_CELLS_INLINE;
  const data = [
    needsFile
      ? `# The columns as betahat read them. Put ${DATA_FILE} in R's working directory.`
      : '# The columns as betahat read them.',
    ...(columns.some(({ kind }) => kind === 'date') ? ['# Dates count days from 1970-01-01.'] : []),
    ...[...names].flatMap(([name, inR]) => (name === inR ? [] : `# ${inR} is the column ${quoted(name)}.`)),
    (needsFile ? readingInR : frameInR)(frame, columns, names, model),
  ];
  const fit = createFit(model, context.description, naming);
  const reason = findUnreproducibleReason(fit);
  const analysis = reason
    ? ['# R cannot reproduce this fit.', `stop(${quoted(reason)})`]
    : writeAnalysis(fit, context, naming, request);
  const parts = { data: data.join('\n'), analysis: analysis.join('\n') };
  return { ...parts, code: `${parts.data}\n\n${parts.analysis}\n`, needsFile, unreproducibleReason: reason };
}
