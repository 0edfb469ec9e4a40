// From a chosen number to the list of steps that lead to it.
import { anovaLine, termLine } from './anova-steps.js';
import { coefficientSteps } from './coefficient-steps.js';
import { type Expression, type Quantity, quantitiesIn, type Step, spelled } from './expression.js';
import type { Facts } from './facts.js';
import { backTransformedStep, predictionStep } from './prediction-steps.js';
import { summarySteps } from './summary-steps.js';
import type { WorkingTarget } from './target.js';

export interface WorkedStep extends Pick<Step, 'title' | 'explanation' | 'maxElasticity'> {
  /** Expressions that are all equal: the name, the formula, the formula with numbers, and the result. */
  sides: Expression[];
}

function chosen(facts: Facts, target: WorkingTarget): Quantity | undefined {
  switch (target.table) {
    case 'coefficients':
      if ((facts.model.coefficients[target.row]?.estimate ?? null) === null) return undefined;
      return coefficientSteps[target.field](facts, target.row);
    case 'summary':
      return summarySteps[target.field](facts);
    case 'anova':
      return anovaLine(facts, target.source)[target.field];
    case 'terms':
      return termLine(facts, target.type)[target.field];
    case 'predictions': {
      const { prediction } = facts;
      if (!prediction) return undefined;
      return target.backTransformed
        ? backTransformedStep({ ...facts, prediction }, target.field, prediction.response)
        : predictionStep({ ...facts, prediction }, target.field);
    }
  }
}

function work({ symbol, value }: Quantity, step: Step): WorkedStep {
  const { title, explanation, maxElasticity, formula, worked = formula } = step;
  const sides = [
    spelled(symbol, 'symbol'),
    ...(formula === undefined ? [] : [spelled(formula, 'symbol')]),
    ...(worked === undefined || worked === null ? [] : [spelled(worked, 'value')]),
    value,
  ];
  const distinct = new Map(sides.map((side) => [JSON.stringify(side), side]));
  return { title, explanation, maxElasticity, sides: [...distinct.values()] };
}

/** The chosen number's step, then the numbers that it rests on, then the matrices. Empty where it is undefined. */
export function stepsFor(facts: Facts, target: WorkingTarget): WorkedStep[] {
  const steps = new Map<string, WorkedStep>();
  function visit(quantities: Quantity[]): void {
    const deeper = quantities.map((quantity) => {
      const step = quantity.step?.();
      if (!step || steps.has(step.title)) return [];
      steps.set(step.title, work(quantity, step));
      return [...quantitiesIn(step.formula ?? 0), ...(step.uses ?? [])];
    });
    deeper.forEach(visit);
  }
  const first = chosen(facts, target);
  visit(first ? [first] : []);
  const isMatrix = ({ sides }: WorkedStep) =>
    sides.slice(-1).some((side) => typeof side === 'object' && side.kind === 'matrix');
  return [...steps.values()].sort((a, b) => Number(isMatrix(a)) - Number(isMatrix(b)));
}
