// Seeded random data, formulas, options and prediction rows.
import { BetahatError, quoteName } from 'betahat';
import { randomSource } from '../bench/simulate.mjs';
import { contextFor } from './study.mjs';

// biome-ignore format: one list
const AWKWARD_NAMES = [
  'Price ($)', 'µg per L', 'if', '2nd dose', 'a:b', 'x + 1', '...', 'row.names', 'T', 'model', 'new', 'd', 'X', 'V',
  'weights', 'log(w)', 'back\\slash', 'tick`mark', 'say "hi"', "it's", '50%', 'a[1]', '体重', 'NA', 'c', 'Residuals',
  'term', 'fit', 'x^2', '#1', 'a, b', 'A very long name for a column, as a questionnaire would have it (1-5)',
];
// biome-ignore format: one list
const LEVEL_SETS = [
  ['a', 'b', 'c', 'd'], ['low', 'High', 'mid', 'Zero'], ['<5 yrs', '5-9 yrs', '10+ yrs', 'n (%)'],
  ['é', 'ß', '東', 'Ω'], ['say "x"', 'back\\', "o'clock", 'a:b'], ['B', 'c', 'A', 'e'],
];

function createRandom(seed) {
  // Consecutive seeds would give similar first values.
  const next = randomSource(Math.imul(seed + 1, 0x9e3779b1)).uniform;
  const integer = (min, max) => min + Math.floor(next() * (max - min + 1));
  return {
    next,
    integer,
    chance: (probability) => next() < probability,
    pick: (items) => items[integer(0, items.length - 1)],
    shuffle: (items) =>
      items
        .map((item) => [next(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}

function generateRows({ next, integer, chance, pick }) {
  const groups = pick(LEVEL_SETS).slice(0, integer(2, 4));
  const blocks = pick(LEVEL_SETS).slice(0, integer(2, 3));
  const scale = pick([1, 1, 1, 1, 1, 1e-6, 1e6]);
  const daySpan = pick([30, 110, 900]);
  const hasZeroWeights = chance(0.4);
  const isExact = chance(0.03);
  return Array.from({ length: pick([8, 14, 24, 36, 48, 60]) }, () => {
    const [x, z, group] = [integer(10, 300) / 10, integer(-50, 50) / 10, pick(groups)];
    const y = 20 + x + (isExact ? 0 : 3 * groups.indexOf(group) + z + (10 + x) * next());
    return {
      y: Number((y * scale).toPrecision(5)),
      x,
      z,
      sum: Number((x + z).toFixed(1)),
      dose: pick([5, 10, 20]),
      year: integer(2011, 2024),
      day: new Date(Date.UTC(2024, 0, integer(1, daySpan))).toISOString().slice(0, 10),
      visit: pick(['2023-03-01', '2023-06-15', '2024-01-20']),
      stamp: 1.7e9 + integer(0, 3000),
      group,
      block: pick(blocks),
      room: `room ${groups.indexOf(group)}${integer(1, 2 + (groups.indexOf(group) % 2))}`,
      flag: pick(['TRUE', 'FALSE']),
      w: hasZeroWeights && chance(0.1) ? 0 : integer(1, 12) / 4,
    };
  });
}

/** Columns are written as `{key}`, to be replaced by their names. */
function generateFormula({ integer, chance, pick, shuffle }, rows) {
  // biome-ignore format: one list
  const numeric = shuffle([
    '{x}', '{x}', '{x}', '{z}', '{z}', '{sum}', '{dose}', '{year}', '{day}', '{stamp}', 'log({x})', 'log({x}, 2)',
    'sqrt({x})', '{z}^2', 'scale({z})', 'scale({x}, scale = FALSE)', 'scale({x}, center = FALSE)',
    'I({x} - mean({x}))', 'I({x} / sd({z}))', 'I(scale({year})^2)', 'poly({x}, 2)', 'poly({day}, 3)',
    'poly({z}, 2, raw = TRUE)', 'pmax({x} - 15, 0)', 'I({x} * ({z} > 0))', 'sin(2 * pi * {x} / 12)', 'I(-{z}^3)',
  ]);
  // biome-ignore format: one list
  const factors = shuffle([
    '{group}', '{group}', '{group}', '{block}', '{block}', '{flag}', 'factor({dose})', 'as.factor({visit})',
    'factor({block})', 'factor({dose} / 3)', 'factor({z} > 0)', 'I({x} > 15)', 'I({x} > mean({x}))',
    `I({group} == ${JSON.stringify(rows[0].group)})`,
  ]);
  const [a, b] = numeric;
  const [f, g, h] = factors;
  const trend = pick(['{day}', '{year}', '{x}']);
  // biome-ignore format: one list
  const shapes = [
    a, a, f, `${a} + ${b}`, `${a} + ${f}`, `${a} * ${f}`, `${a} * ${b}`, `${f} * ${g}`, `${f} + ${g}`, `${f} / ${a}`,
    `${f}:${a}`, `${f}:${g}`, `${f}:${g} + ${g}`, `${f} / ${g}`, `(${f} + ${g} + ${a})^2`, `${f} * ${g} * ${h}`,
    `${a}:${b} + ${a}:${f}`, `${a} + ${b} + ${f} - ${b}`, '{group} / {room}', '{group} / {room} / {flag}',
    '{group} + {room}', '{x} + {z} + {sum}', `${trend} + ${trend}^2`, `${trend} + ${trend}^2 + ${trend}^3`,
    `(${trend} + ${trend}^2) * ${f}`, '1',
  ];
  const terms = Array.from({ length: integer(1, 2) }, () => pick(shapes));
  if (chance(0.15)) terms.push(pick(['offset({z})', 'offset(log({x}))', 'offset({z} / 2) + offset({dose})']));
  if (chance(0.15)) terms.push('0');
  const response = pick([
    '{y}',
    '{y}',
    '{y}',
    '{y}',
    'log({y})',
    'sqrt({y})',
    'I({y} / {x})',
    '{y} - {z}',
    'scale({y})',
  ]);
  return `${response} ~ ${terms.join(' + ')}`;
}

function generateCandidate(random) {
  const { integer, chance, pick, shuffle } = random;
  const rows = generateRows(random);
  const keys = Object.keys(rows[0]);
  const awkward = chance(0.4) ? shuffle(AWKWARD_NAMES) : keys;
  const names = Object.fromEntries(keys.map((key, index) => [key, awkward[index]]));
  const formula = generateFormula(random, rows).replace(/\{(\w+)\}/g, (_, key) => quoteName(names[key]));
  const typed = Array.from({ length: integer(0, 4) }, () => {
    const cells = keys.map((key) => [names[key], chance(0.03) ? pick(['', 'soon', '-1']) : String(pick(rows)[key])]);
    return Object.fromEntries(cells.filter(() => chance(0.85)));
  });
  for (let count = chance(0.4) ? 6 : 0; count > 0; count--) pick(rows)[pick(keys)] = '';
  const data = [keys.map((key) => names[key]), ...rows.map(Object.values)]
    .map((cells) => cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(','))
    .join('\n');
  const options = {
    confidenceLevel: pick([0.95, 0.95, 0.9, 0.99, 0.683]),
    distribution: chance(0.2) ? 'z' : 't',
    standardErrors: chance(0.4) ? pick(['HC0', 'HC1', 'HC2', 'HC3']) : 'classical',
    weights: chance(0.3) ? names.w : null,
    exclude: chance(0.3) ? [...new Set([integer(0, 3), integer(0, rows.length - 1)])] : [],
  };
  const { variables, levels } = contextFor(data, formula, options).description;
  options.reference = Object.fromEntries(
    variables.flatMap(({ label, form, columns }, index) => {
      if (!levels[index] || chance(0.5)) return [];
      return [[form === 'other' ? label : columns[0], pick(levels[index])]];
    }),
  );
  const anovaType = pick([1, 2, 3, 'adjusted']);
  return { context: contextFor(data, formula, options), typed, anovaType };
}

/** The first candidate of `seed` that the package can fit, as `{ context, typed, anovaType }`. */
export function generateModel(seed) {
  for (let attempt = 0; attempt < 20; attempt++) {
    try {
      return generateCandidate(createRandom(20 * seed + attempt));
    } catch (error) {
      if (!(error instanceof BetahatError)) throw error;
    }
  }
  throw new Error(`No candidate of seed ${seed} can be fitted.`);
}
