/** The functions that Embind exposes. Each takes the address of a request and returns that of a reply. */
export type Entry =
  | 'readTable'
  | 'readCells'
  | 'findFormatEvidence'
  | 'fit'
  | 'predict'
  | 'anova'
  | 'diagnose'
  | 'testAssumption'
  | 'compare'
  | 'testHypothesis'
  | 'selectModels'
  | 'criticalValue'
  | 'normalQuantiles'
  | 'backTransform'
  | 'parseFormula'
  | 'quoteName'
  | 'describeModel'
  | 'designMatrix'
  | 'crossProducts'
  | 'addedVariable';

/** One running engine. Any call into it may replace the heap views, so they are never kept. */
export interface Instance extends Record<Entry, (request: number) => number> {
  HEAPU8: Uint8Array;
  HEAPF64: Float64Array;
  _malloc(bytes: number): number;
  host: object | null;
}
