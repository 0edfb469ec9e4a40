import { anova, diagnose, fit, predict, testAssumption } from 'betahat';
import MultivariateLinearRegression from 'ml-regression-multivariate-linear';
import { startNativeR, startWebR } from './r-peers.mjs';
import { randomSource, shape, simulate } from './simulate.mjs';

const lm = (formula) => `m <- lm(${formula}, d); s <- summary(m); a <- anova(m)`;
const predictInR = 'a <- predict(m, d, interval = "confidence"); b <- predict(m, d, interval = "prediction")';
const diagnoseInR = `i <- lm.influence(m, do.coef = FALSE); e <- residuals(m)
  a <- rstandard(m, i); b <- rstudent(m, i); k <- cooks.distance(m, i); f <- dffits(m, i)
  press <- sum((e / (1 - i$hat))^2); dw <- sum(diff(e)^2) / sum(e^2)
  u <- e^2 - mean(e^2); bp <- length(e) * sum(qr.fitted(m$qr, u)^2) / sum(u^2)`;
// The statistic's exact mean and variance, from the traces of Q'AQ and its square.
const durbinWatsonInR = `q <- qr.Q(m$qr); e <- residuals(m); n <- length(e); k <- n - m$rank; z <- diff(q); b <- crossprod(z)
  p <- 2 * n - 2 - sum(diag(b)); s <- 6 * n - 8 - 2 * sum(diff(rbind(0, z, 0))^2) + sum(b^2)
  a <- pnorm(sum(diff(e)^2) / sum(e^2), p / k, sqrt(2 * (s - p^2 / k) / (k * (k + 2))))`;
const robustInR = `m <- lm(y ~ ., d); x <- model.matrix(m); bread <- chol2inv(qr.R(m$qr))
  v <- bread %*% crossprod(x * (residuals(m) / (1 - hatvalues(m)))) %*% bread`;

function cubicInYear(rows) {
  const { uniform, normal } = randomSource();
  const year = new Float64Array(rows).map(() => 1980 + Math.floor(45 * uniform()));
  return { year, y: year.map((value) => (value - 2000) ** 3 / 1000 + normal()) };
}

function withFactor(rows, levels) {
  const { uniform } = randomSource(2);
  return { ...simulate(rows, 1), g: new Float64Array(rows).map(() => Math.floor(levels * uniform())) };
}

/** Each is `[what, data, formula, goal against webR, goal against native R, formula in R]`. */
const fits = [
  ...[
    [100_000, 10, 15, 2],
    [1_000_000, 10, 20, 2],
    [100_000, 50, 6, 2],
    [20_000, 200, 4, 1],
    [30, 2],
    [2_000, 7],
    [300_000, 3],
    [40_000, 25],
    [3_000, 600],
  ].map(([rows, width, web = 2, native = 2]) => [
    shape(rows, width),
    () => simulate(rows, width),
    'y ~ .',
    web,
    native,
  ]),
  ['100,000 × 30, correlated 0.999', () => simulate(100_000, 30, { correlation: 0.999 }), 'y ~ .', 2, 2],
  ['1,000,000 rows, a cubic in the year', () => cubicInYear(1_000_000), 'y ~ year + I(year^2) + I(year^3)', 3, 2],
  [
    '200,000 rows, a 100-level factor × a number',
    () => withFactor(200_000, 100),
    'y ~ x1 * factor(g)',
    15,
    2,
    'y ~ x1 * g',
  ],
  ['200,000 rows, a 6-level factor × a number', () => withFactor(200_000, 6), 'y ~ x1 * factor(g)', 2, 2, 'y ~ x1 * g'],
  ['200,000 rows, log and poly', () => simulate(200_000, 3), 'y ~ poly(x1, 3) + log(x3) * x2', 2, 2],
];

async function compareFits(bench, webR, nativeR) {
  for (const [what, make, formula, webGoal, nativeGoal, inR = formula] of fits) {
    const work = `fit + anova, ${what}`;
    if (!bench.wants(work)) continue;
    const data = make();
    for (const [peer, goal] of [
      [webR, webGoal],
      [nativeR, nativeGoal],
    ]) {
      if (!peer) continue;
      await peer.load(data, ['g']);
      await bench.compare({
        work,
        ours: () => anova(fit(data, formula)),
        peer: peer.name,
        theirs: peer.timer(lm(inR)),
        goal,
      });
    }
  }
}

async function compareLaterCalls(bench, webR, rows, width, [predictGoal, diagnoseGoal]) {
  const data = simulate(rows, width);
  const model = fit(data, 'y ~ .');
  const calls = [
    ['predict with both intervals', () => predict(model, data), predictInR, predictGoal],
    ['diagnose', () => diagnose(model, data), diagnoseInR, diagnoseGoal],
    ['fit with HC3', () => fit(data, 'y ~ .', { standardErrors: 'HC3' }), robustInR, diagnoseGoal],
    // Up to 100 rows the p-value is exact, which this R code is not.
    ...(rows > 100
      ? [['Durbin–Watson test', () => testAssumption(model, data, 'durbin-watson'), durbinWatsonInR, 2]]
      : []),
    ['anova, type 1', () => anova(model), 'anova(m)', 2],
    ['anova, type 3', () => anova(model, { type: 3 }), 'drop1(m, test = "F")', 2],
  ].map(([what, ours, code, goal]) => ({
    work: `${what}, ${shape(rows, width)}`,
    ours,
    peer: 'webR',
    theirs: webR.timer(code),
    goal,
  }));
  if (!calls.some(({ work }) => bench.wants(work))) return;
  await webR.load(data);
  await webR.run('m <- lm(y ~ ., d)');
  for (const call of calls) await bench.compare(call);
}

async function compareSmallFits(bench) {
  for (const [rows, width] of [
    [100, 3],
    [20, 1],
    [1000, 8],
  ]) {
    const data = simulate(rows, width);
    const { y, ...columns } = data;
    const inputs = Array.from(y, (_, row) => Object.values(columns).map((values) => values[row]));
    const outputs = Array.from(y, (value) => [value]);
    const work = `fit with all its inference, ${shape(rows, width)}`;
    const peer = {
      peer: 'ml-regression-multivariate-linear',
      theirs: () => new MultivariateLinearRegression(inputs, outputs),
      goal: 2,
    };
    await bench.compare({ work, ours: () => fit(data, 'y ~ .'), ...peer });
    // The engine keeps its last formula and critical value, which here never serve.
    const turns = [
      ['y ~ .', { confidenceLevel: 0.9 }],
      ['y ~ . ', { confidenceLevel: 0.95 }],
    ];
    let calls = 0;
    const ours = () => fit(data, ...turns[calls++ % 2]);
    await bench.compare({ work: `${work}, a new formula and level each call`, ours, ...peer });
  }
}

export default async function (bench) {
  await compareSmallFits(bench);
  const [webR, nativeR] = [await startWebR(), startNativeR()];
  await compareFits(bench, webR, nativeR);
  await compareLaterCalls(bench, webR, 1_000_000, 10, [10, 5]);
  await compareLaterCalls(bench, webR, 20_000, 40, [2, 2]);
  await compareLaterCalls(bench, webR, 50, 3, [2, 2]);
  webR.close();
  nativeR?.close();
}
