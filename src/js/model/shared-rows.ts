// What compare and selectModels both send and read. src/bindings/choosing_bindings.cpp is the other side.
import { ignoreExcludedCells } from '../data/excluded-rows.js';
import { toFrame } from '../data/frame.js';
import { sendFrame } from '../data/send.js';
import type { Reply, Request } from '../engine/message.js';
import type { Rule } from '../options.js';
import type { FitMeasures, SharedRowOptions } from '../types/choosing.js';
import type { Note } from '../types/common.js';
import type { Column, Data } from '../types/table.js';
import { withCellNotes } from './fit.js';
import { fitOptionRules, sendFitOptions, settleOptions } from './fit-options.js';

export function sharedOptionRules(): Record<keyof SharedRowOptions, Rule> {
  const { weights, reference, exclude } = fitOptionRules;
  return { weights, reference, exclude };
}

/** Returns the columns that the engine goes on to use. */
export function sendFormulas(
  request: Request,
  data: Data,
  formulas: readonly string[],
  options: SharedRowOptions,
): Column[] {
  const columns = sendFrame(request, ignoreExcludedCells(toFrame(data), options.exclude));
  sendFitOptions(request.texts(formulas), settleOptions(options));
  return columns;
}

export function readMeasures(reply: Reply): FitMeasures {
  return {
    dfResidual: reply.number(),
    sse: reply.number(),
    rSquared: reply.statistic(),
    adjRSquared: reply.statistic(),
    aic: reply.statistic(),
    bic: reply.statistic(),
  };
}

export function readRowsAndNotes(reply: Reply, columns: Column[]): { n: number; notes: Note[] } {
  return {
    n: reply.number(),
    notes: withCellNotes(
      reply.notes(),
      reply.list(() => columns[reply.number()]),
    ),
  };
}
