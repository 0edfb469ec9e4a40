// Everything that a user or an author sets. Links, lessons, attributes and the tab's storage all hold this.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import * as v from 'valibot';

/** Version 1 differs in what formulas and row indexes mean. The store migrates it once the table is read. */
export const STATE_VERSION = 2;
export const MOST_NEW_ROWS = 10_000;
export const DIGITS = { fewest: 3, most: 15, usual: 5 };

export const PANELS = [
  'data',
  'model',
  'formula',
  'toolbar',
  'equation',
  'coefficients',
  'reading',
  'summary',
  'anova',
  'predictions',
  'covariance',
  'critical',
  'working',
  'plots',
  'checks',
  'choosing',
  'export',
] as const;
export const TABS = ['tables', 'plots', 'checks', 'choosing', 'export'] as const;
export const TABLE_STYLES = ['textbook', 'minitab', 'r'] as const;

const text = v.optional(v.string(), '');

/** Unlike `v.record`, it keeps a column that is named `constructor`. */
function byName<Schema extends v.GenericSchema>(schema: Schema) {
  const accepts = (input: unknown) =>
    typeof input === 'object' &&
    input !== null &&
    !Array.isArray(input) &&
    Object.values(input).every((value) => v.is(schema, value));
  return v.custom<Record<string, v.InferOutput<Schema>>>(accepts, `It must give ${schema.expects} for each name`);
}

const dataSchema = v.object({
  /** The title of an example, or the name of a file. */
  name: text,
  /** Where the data comes from. */
  about: text,
  text,
  /** A workbook, or a file too large for the Data box. It takes the place of `text`. */
  bytes: v.optional(v.nullable(v.instance(Uint8Array)), null),
  sheet: v.optional(v.nullable(v.string()), null),
});

const readSchema = v.object({
  delimiter: v.optional(v.string()),
  decimal: v.optional(v.picklist(['.', ','])),
  header: v.optional(v.boolean()),
  missing: v.optional(v.array(v.string())),
  dateOrder: v.optional(v.picklist(['dmy', 'mdy', 'ymd'])),
  kinds: v.optional(byName(v.picklist(['numeric', 'categorical', 'date']))),
  ignoreCase: v.optional(v.boolean()),
  percent: v.optional(v.picklist(['number', 'fraction'])),
  rowLabels: v.optional(v.boolean()),
  summaryRows: v.optional(v.picklist(['skip', 'keep'])),
});

const optionsSchema = v.object({
  confidenceLevel: v.optional(v.pipe(v.number(), v.gtValue(0), v.ltValue(1)), 0.95),
  distribution: v.optional(v.picklist(['t', 'z']), 't'),
  weights: v.optional(v.nullable(v.string()), null),
  standardErrors: v.optional(v.picklist(['classical', 'HC0', 'HC1', 'HC2', 'HC3']), 'classical'),
  reference: v.optional(byName(v.string()), {}),
  exclude: v.optional(v.array(v.pipe(v.number(), v.integer(), v.minValue(0))), []),
});

/** What a reader sees and may change. */
const accessSchema = v.object({
  panels: v.optional(v.array(v.picklist(PANELS)), [...PANELS]),
  editData: v.optional(v.boolean(), true),
  editModel: v.optional(v.boolean(), true),
});

const viewSchema = v.object({
  /** Of a lesson. */
  title: text,
  tab: v.optional(v.picklist(TABS), 'tables'),
  style: v.optional(v.picklist(TABLE_STYLES), 'textbook'),
  digits: v.optional(v.pipe(v.number(), v.integer(), v.minValue(DIGITS.fewest), v.maxValue(DIGITS.most)), DIGITS.usual),
  /** The per-term sums of squares. `null` leaves the choice to the table style. */
  termSums: v.optional(v.nullable(v.picklist(['none', 1, 2, 3, 'adjusted'])), null),
  theme: v.optional(v.picklist(['auto', 'light', 'dark']), 'auto'),
  ...accessSchema.entries,
  /** The access that Share gives to readers. `null` stands for this calculator's own. */
  readerAccess: v.optional(v.nullable(accessSchema), null),
  /** Each panel's own choices, under keys such as `plots.x`. */
  choices: v.optional(byName(v.string()), {}),
});

const stateSchema = v.object({
  version: v.optional(v.picklist([1, STATE_VERSION], 'It was saved by a later release of betahat'), STATE_VERSION),
  data: v.optional(dataSchema, {}),
  read: v.optional(readSchema, {}),
  /** A calculator that opens with none suggests one. */
  formula: text,
  options: v.optional(optionsSchema, {}),
  /** The new rows, as typed or as numbers. A predictor that a row leaves out is at its mean or its reference level. */
  predictions: v.optional(v.pipe(v.array(byName(v.union([v.string(), v.number()]))), v.maxLength(MOST_NEW_ROWS)), []),
  view: v.optional(viewSchema, {}),
});

export type State = v.InferOutput<typeof stateSchema>;
export type StateInput = v.InferInput<typeof stateSchema>;
export type DataSource = State['data'];
export type View = State['view'];
export type Access = v.InferOutput<typeof accessSchema>;
export type Panel = (typeof PANELS)[number];
export type Tab = (typeof TABS)[number];
export type TableStyle = (typeof TABLE_STYLES)[number];

/** In characters or bytes. */
export const getDataSize = ({ bytes, text }: DataSource): number => (bytes ?? text).length;

export const getAccess = ({ panels, editData, editModel }: Access): Access => ({ panels, editData, editModel });

/** Checks input from anywhere and fills in the defaults. Throws an `Error` that names the faulty field. */
export function createState(input: unknown = {}): State {
  const result = v.safeParse(stateSchema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error(`The setting "${v.getDotPath(issue) ?? 'state'}" cannot be used. ${issue.message}.`);
}

export const createData = (data: Partial<DataSource> = {}): DataSource => createState({ data }).data;

export function stateToJson(state: State): string {
  const { bytes } = state.data;
  return JSON.stringify({ ...state, data: { ...state.data, bytes: bytes && toBase64(bytes) } });
}

export function stateFromJson(json: string): State {
  const input = JSON.parse(json);
  if (typeof input?.data?.bytes === 'string') input.data.bytes = fromBase64(input.data.bytes);
  return createState(input);
}
