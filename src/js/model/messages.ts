// The parts that several messages about models share. src/bindings/model_messages.hpp is the other side.
import { ignoreExcludedCells } from '../data/excluded-rows.js';
import { toFrame } from '../data/frame.js';
import { sendFrame } from '../data/send.js';
import type { Reply, Request } from '../engine/message.js';
import { BetahatError } from '../errors.js';
import { shown } from '../options.js';
import type { AnovaRow, FittedColumn, Model, ModelState } from '../types/model.js';
import type { Data } from '../types/table.js';

/** The engine's kStateVersion. It also loads every earlier version. */
export const STATE_VERSION = 2;

function stateOf(model: Model): ModelState {
  const state: Partial<ModelState> | undefined = model?.state;
  if (typeof state?.version === 'number' && state.version > STATE_VERSION) {
    throw new BetahatError(
      'bad-value',
      `This model was saved by a later betahat (format ${state.version}). Update betahat, or fit the model again.`,
    );
  }
  const isWhole =
    typeof state?.version === 'number' &&
    Number.isInteger(state.version) &&
    state.version >= 1 &&
    Array.isArray(state.numbers) &&
    Array.isArray(state.texts) &&
    state.texts.every((text) => typeof text === 'string') &&
    Array.isArray(state.columns) &&
    state.columns.every((column) => typeof column?.name === 'string') &&
    Array.isArray(model.coefficients);
  if (isWhole) return state as ModelState;
  throw new BetahatError(
    'bad-value',
    `The first argument must be a whole model, as fit returned it, but it is ${shown(model)} without a model's state.`,
  );
}

export function sendModel(request: Request, model: Model): Request {
  const { numbers, texts, version } = stateOf(model);
  return request.counts(numbers).texts(texts).number(version);
}

/** Sends a model, then data whose cells are to be read as the model's were. */
export function sendModelAndData(
  request: Request,
  model: Model,
  data: Data,
  excludedRows?: readonly number[],
): Request {
  sendModel(request, model);
  const frame = ignoreExcludedCells(toFrame(data), excludedRows);
  const { columns } = model.state;
  const fittedAs = (name: string): FittedColumn | undefined =>
    columns.find((column) => column.name === name) ??
    columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
  sendFrame(request, frame, (index) => fittedAs(frame.names[index]));
  return request;
}

/** Likewise, for the data that the model was fitted to. */
export function sendModelAndFittedData(request: Request, model: Model, data: Data): Request {
  return sendModelAndData(request, model, data, model?.options?.exclude);
}

export function readAnovaRow(reply: Reply): AnovaRow {
  return {
    source: reply.text(),
    df: reply.number(),
    sumSq: reply.statistic(),
    meanSq: reply.statistic(),
    statistic: reply.statistic(),
    pValue: reply.statistic(),
  };
}
