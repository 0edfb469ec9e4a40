// node tests/api/write-stored-models.mjs: adds a sample of the current model format. A released sample never changes.
import { writeFileSync } from 'node:fs';
import { fit, readTable } from 'betahat';

// Simulated.
const text = [
  'day;dose;group;site;w;base;twice;y',
  ...Array.from({ length: 30 }, (_, i) => {
    const dose = 1 + ((i * 7) % 11) / 4;
    const cells = [dose, i === 29 ? 'Solo' : ['low', 'High'][i % 2], i % 3, 1 + (i % 4), i / 8, 2 * dose];
    const y = i === 4 ? '' : (10 + dose * (1 + (i % 2)) + 2 * Math.sin(i * i)).toFixed(2);
    return [`2021-03-${String(i + 1).padStart(2, '0')}`, ...cells, y].join(';').replaceAll('.', ',');
  }),
].join('\n');

const models = [
  ['y ~ . - base', { weights: 'w', exclude: [7] }],
  ['log(y) ~ poly(dose, 3) + scale(day) * factor(site)', { reference: { site: 2 }, confidenceLevel: 0.9 }],
  ['y ~ 0 + group + dose + dose^2 + offset(base)', { standardErrors: 'HC3', distribution: 'z' }],
  ['I(y - mean(y)) ~ I(group == "low") / I(dose * base) + poly(day, 2, raw = TRUE)'],
  ['y ~ dose * dose + group / factor(w)'],
].map(([formula, options]) => fit(readTable(text), formula, options));

const path = new URL(`fixtures/models-${models[0].state.version}.json`, import.meta.url);
writeFileSync(path, `${JSON.stringify({ text, models })}\n`, { flag: 'wx' });
