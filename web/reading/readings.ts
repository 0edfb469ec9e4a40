// Each coefficient in plain words. The sentences compare rows; none says that one thing brings about another.
import type { Coefficient, CoefficientMeaning, Model, ModelDescription, Variable } from 'betahat';
import { levelText } from '../tables/format.js';
import { type Contrast, contrastOf, type Factor, factorsOf, hasDependentConditions } from './contrast.js';
import { figure, listed, name, type Phrase, say } from './phrase.js';

export interface Reading {
  term: string;
  meaning: Phrase;
  /** What the confidence interval adds; empty without one. */
  evidence: string;
}

export interface ReadingSource {
  model: Model;
  description: ModelDescription;
  /** The estimates with a logged response's logarithm undone. */
  backTransformed: ArrayLike<number> | null;
  format(value: number): string;
}

const MOST_NAMES = 5;
const MOST_HELD_NAMED = 2;

const isLogarithm = ({ form }: Variable) => form === 'log' || form === 'log2' || form === 'log10';

/** What a reader calls the variable: its column, where it is no more than that. */
function called({ variable, curved }: Factor): Phrase {
  return name(
    curved || variable.form === 'column' || variable.form === 'factor' ? variable.columns[0] : variable.label,
  );
}

const predictorOf = ({ variable }: Factor, model: Model) =>
  model.predictors.find((predictor) => predictor.name === variable.columns[0]);

/** The value of the data column at which a numeric factor is 0, where there is a plain one. */
function zeroPoint({ variable, curved }: Factor): number | null {
  if (isLogarithm(variable)) return 1;
  return curved || ['column', 'power', 'sqrt', 'log1p'].includes(variable.form) ? 0 : null;
}

function baseline(factor: Factor, model: Model): Phrase {
  const { variable, reference } = factor;
  if (reference !== null) return say`${called(factor)} is ${name(reference)}`;
  const zero = zeroPoint(factor);
  if (zero !== null) {
    const value = predictorOf(factor, model)?.kind === 'date' ? `${zero + 1} January 1970` : String(zero);
    return say`${name(variable.columns[0])} is ${value}`;
  }
  if (variable.form === 'scale') return say`${name(variable.columns[0])} is at its mean`;
  if (variable.form === 'poly') return say`the columns of ${name(variable.label)} are at their average of 0`;
  return say`${name(variable.label)} is 0`;
}

/** "Where a is 0 and b is B, the", or just "The". */
function opening(word: string, { varied, within, atBaseline }: Contrast, model: Model): Phrase {
  const levels = within.map((factor) => say`${called(factor)} is ${name(factor.level ?? '')}`);
  const conditions = [...levels, ...atBaseline.map((factor) => baseline(factor, model))];
  if (conditions.length === 0) return say`${word[0].toUpperCase()}${word.slice(1)}`;
  if (atBaseline.length <= MOST_NAMES) return say`Where ${listed(conditions)}, ${word}`;
  if (varied.length === 0) return say`Where ${listed([...levels, say`every other term is 0`])}, ${word}`;
  const labels = atBaseline.slice(0, MOST_NAMES - 1).map((factor) => baseline(factor, model));
  const rest = say`likewise for ${String(atBaseline.length - labels.length)} more`;
  return say`Where ${listed([...levels, ...labels, rest])}, ${word}`;
}

function holding({ heldFixed }: Contrast): Phrase {
  if (heldFixed.length === 0) return [];
  if (heldFixed.length > MOST_HELD_NAMED) return say`, other predictors being equal`;
  return say`, among rows with the same ${listed(heldFixed.map(name))}`;
}

function beyondTheData(contrast: Contrast, model: Model): Phrase {
  if (hasDependentConditions(contrast)) {
    return say` These conditions share a column, so check that a row could meet them all.`;
  }
  const outside = contrast.atBaseline.find((factor) => {
    const [zero, predictor] = [zeroPoint(factor), predictorOf(factor, model)];
    if (zero === null || !predictor || predictor.kind === 'categorical') return false;
    return zero < predictor.min || zero > predictor.max;
  });
  if (!outside) return [];
  return say` The data do not reach the point where ${baseline(outside, model)}, so this is an extrapolation.`;
}

/** The left side, less any offsets: what the coefficients add up to. */
function outcome({ response, offsets }: ModelDescription): Phrase {
  return name([response.form === 'column' ? response.columns[0] : response.label, ...offsets].join(' − '));
}

function gap(value: number, { format }: ReadingSource, unit = ''): Phrase {
  return say`${figure(format(Math.abs(value)) + unit)} ${value < 0 ? 'lower' : 'higher'}`;
}

const versus = (factor: Factor) =>
  say`where ${called(factor)} is ${name(factor.level ?? '')} than where it is ${name(factor.reference ?? '')}`;

function unitOf(factor: Factor, model: Model): Phrase {
  if (factor.variable.form === 'scale') return say`standard deviation of ${name(factor.variable.columns[0])}`;
  const inDays = (factor.curved || factor.variable.form === 'column') && predictorOf(factor, model)?.kind === 'date';
  return say`${inDays ? 'day' : 'unit'} of ${called(factor)}`;
}

/** One coefficient, with all that its sentence draws on. */
interface Subject extends ReadingSource {
  index: number;
  estimate: number;
  meaning: CoefficientMeaning;
  contrast: Contrast;
}

function level({ contrast, model, description, estimate, backTransformed, index, format }: Subject): Phrase {
  const mean = say`${opening('the', contrast, model)} estimated mean ${outcome(description)} is ${figure(format(estimate))}.`;
  if (!backTransformed || !isLogarithm(description.response) || description.offsets.length > 0) return mean;
  const response = name(description.response.columns[0]);
  return say`${mean} That is a geometric mean ${response} of ${figure(format(backTransformed[index]))}.`;
}

/** A slope or a difference between two levels. */
function simpleChange(subject: Subject, factor: Factor): Phrase {
  const { contrast, model, description, meaning, estimate } = subject;
  const step = isLogarithm(factor.variable)
    ? say`for each doubling of ${name(factor.variable.columns[0])}`
    : say`for each extra ${unitOf(factor, model)}`;
  const comparison = say`${factor.level === null ? step : versus(factor)}${holding(contrast)}`;
  const change = gap(meaning.change ?? estimate, subject);
  const sentence = say`${opening('mean', contrast, model)} ${outcome(description)} is ${change} ${comparison}.`;
  if (meaning.percentChange === null || !isLogarithm(description.response)) return sentence;
  const response = name(description.response.columns[0]);
  const sameOffset = description.offsets.length > 0 ? ', for the same offset' : '';
  return say`${sentence} So the geometric mean of ${response} is ${gap(meaning.percentChange, subject, '%')}${sameOffset}.`;
}

function curve(subject: Subject, factor: Factor): Phrase {
  const { contrast, model, description, estimate, format } = subject;
  const start = opening('the', contrast, model);
  const shape = say`curve of ${outcome(description)} against ${name(factor.variable.columns[0])}`;
  if (factor.orthogonal !== null) {
    const part = ['straight-line', 'quadratic', 'cubic'][factor.orthogonal - 1] ?? `degree ${factor.orthogonal}`;
    return say`This is the ${part} part of the ${shape}. Its column is centred and rescaled, so its size is not a change per unit: look at the plot.`;
  }
  if (factor.power === 1) {
    return say`${start} ${shape} has a slope of ${figure(format(estimate))}${holding(contrast)}. The slope is different at other values of ${called(factor)}.`;
  }
  if (factor.power === 2) {
    const [bend, way] = estimate < 0 ? ['downward (∩)', 'falls'] : ['upward (∪)', 'rises'];
    return say`${start} ${shape} bends ${bend}: its slope ${way} at a rate of 2 × ${figure(format(Math.abs(estimate)))} per ${unitOf(factor, model)}${holding(contrast)}.`;
  }
  return say`This term lets the bend in the ${shape} change along its length. Read it together with the other powers, on the plot.`;
}

/** How one comparison changes with the last factor. */
function interaction(subject: Subject): Phrase | null {
  const { contrast, model, description, estimate } = subject;
  const rank = (factor: Factor) => (factor.level !== null ? 0 : factor.curved ? 1 + factor.power : 1);
  const factors = contrast.varied.toSorted((a, b) => rank(b) - rank(a));
  const [first, last] = [factors[0], factors[factors.length - 1]];
  if (factors.some((factor) => factor.orthogonal !== null) || last.power > 1) return null;

  const written = (factor: Factor) =>
    factor.level !== null
      ? say`${called(factor)} (${name(factor.level)} minus ${name(factor.reference ?? '')})`
      : say`${called(factor)}${factor.power > 1 ? `^${factor.power}` : ''}`;
  let quantity = say`slope of ${outcome(description)} on ${called(first)}`;
  if (factors.length > 2) quantity = say`interaction of ${listed(factors.slice(0, -1).map(written))}`;
  else if (first.level !== null) quantity = say`difference in mean ${outcome(description)} by ${written(first)}`;
  else if (first.power > 1) quantity = say`coefficient of ${written(first)}`;

  const comparison = last.level !== null ? versus(last) : say`per extra ${unitOf(last, model)}`;
  return say`${opening('the', contrast, model)} ${quantity} is ${gap(estimate, subject)} ${comparison}.`;
}

function meaningOf(subject: Subject): Phrase | null {
  const { varied } = subject.contrast;
  if (varied.length === 0) return level(subject);
  if (varied.length > 1) return interaction(subject);
  return varied[0].curved || varied[0].orthogonal !== null
    ? curve(subject, varied[0])
    : simpleChange(subject, varied[0]);
}

function evidenceOf({ lower, upper, pValue }: Coefficient, { model, format }: ReadingSource): string {
  if (lower === null || upper === null || pValue === null) return '';
  const verdict = lower > 0 || upper < 0 ? 'excludes 0' : 'includes 0, so these data leave its sign open';
  return `The coefficient’s ${levelText(model.options.confidenceLevel)} confidence interval, ${format(lower)} to ${format(upper)}, ${verdict}.`;
}

/** The readings of the first `count` coefficients. */
export function readCoefficients(source: ReadingSource, count?: number): Reading[] {
  const { model, description } = source;
  const factors = factorsOf(description);
  return model.coefficients.slice(0, count).map((coefficient, index) => {
    const { term, estimate } = coefficient;
    if (estimate === null) {
      const meaning = say`Not estimated: in these rows it is constant, or earlier terms determine it. Their coefficients include whatever goes with it.`;
      return { term, meaning, evidence: '' };
    }
    const contrast = contrastOf(index, model, description, factors);
    const meaning =
      contrast && meaningOf({ ...source, index, estimate, contrast, meaning: description.coefficients[index] });
    return {
      term,
      meaning: meaning
        ? say`${meaning}${beyondTheData(contrast, model)}`
        : say`This coefficient has no plain meaning alone, as its term cannot be separated from the others. Use the plot, or compare predictions.`,
      evidence: evidenceOf(coefficient, source),
    };
  });
}
