// Least squares without rounding, as an oracle. Every double is a whole number times a power of two, so the normal
// equations can be summed and solved in BigInt; only the final quotients are rounded.

const bits = new DataView(new ArrayBuffer(8));

function wholeAndExponent(value) {
  if (value === 0) return [0n, Number.POSITIVE_INFINITY];
  bits.setFloat64(0, Math.abs(value));
  let exponent = (bits.getUint16(0) >> 4) - 1075;
  let whole = Number((bits.getBigUint64(0) & (2n ** 52n - 1n)) + 2n ** 52n);
  for (; whole % 2 === 0; whole /= 2) exponent++;
  return [BigInt(Math.sign(value) * whole), exponent];
}

/** Whole numbers that share one power of two. */
function toColumn(values) {
  const parts = Array.from(values, wholeAndExponent);
  const least = parts.reduce((low, [, exponent]) => Math.min(low, exponent), 2000);
  return { wholes: parts.map(([whole, exponent]) => whole && whole << BigInt(exponent - least)), exponent: least };
}

const times = (a, b) => ({
  wholes: a.wholes.map((whole, i) => whole * b.wholes[i]),
  exponent: a.exponent + b.exponent,
});
const dot = (a, b) => a.reduce((sum, whole, i) => (whole && b[i] ? sum + whole * b[i] : sum), 0n);

/** (a / b × 2^exponent)^power, without overflow on the way. */
function rounded(a, b, exponent = 0, power = 1) {
  if (a === 0n) return 0;
  const shift = 80 + 4 * (b.toString(16).length - a.toString(16).length);
  const quotient = shift > 0 ? (a << BigInt(shift)) / b : a / (b << BigInt(-shift));
  const scale = (exponent - shift + 80) * power;
  const half = Math.floor(scale / 2);
  return (Number(quotient) * 2 ** -80) ** power * 2 ** half * 2 ** (scale - half);
}

/** The column that a coefficient's name stands for: products of `x`, `I(x^2)` and `group[level]`. */
function columnNamed(name, data, ones) {
  let column = ones;
  for (const part of name === '(Intercept)' ? [] : name.split(':')) {
    const [, base = part, degree = 1] = part.match(/^I\((\w+)\^(\d+)\)$/) ?? [];
    const [, group, level] = part.match(/^(\w+)\[(.*)\]$/) ?? [];
    const factor = toColumn(group ? data[group].map((value) => Number(value === level)) : data[base]);
    for (let done = 0; done < Number(degree); done++) column = times(column, factor);
  }
  return column;
}

/** Bareiss's Gauss-Jordan elimination of [X y]'W[X y] beside an identity. A zero pivot is an aliased column. */
function eliminate(columns, weights) {
  const weighted = columns.map((column) => times(column, weights).wholes);
  const upper = columns.map((a, i) => weighted.map((b, j) => (j < i ? 0n : dot(a.wholes, b))));
  const rows = upper.map((row, i) => [
    ...row.map((sum, j) => (j < i ? upper[j][i] : sum)),
    ...row.map((_, j) => BigInt(i === j)),
  ]);
  const kept = [];
  let determinant = 1n;
  for (let k = 0; k < columns.length - 1; k++) {
    const pivot = rows[k];
    if (pivot[k] === 0n) continue;
    rows.forEach((row, i) => {
      if (i !== k) rows[i] = row.map((entry, j) => (entry * pivot[k] - row[k] * pivot[j]) / determinant);
    });
    determinant = pivot[k];
    kept.push(k);
  }
  return { rows, kept, determinant };
}

/** The fit of `data.y` on the named design columns. An aliased column has `null`s. */
export function exactFit(data, terms, weights) {
  const ones = toColumn(Array.from(data.y, () => 1));
  const columns = [...terms, 'y'].map((name) => columnNamed(name, data, ones));
  const w = weights ? toColumn(weights) : ones;
  const { rows, kept, determinant } = eliminate(columns, w);
  const p = terms.length;
  const y = columns[p];
  const dfResidual = y.wholes.length - kept.length;
  const perDf = determinant * BigInt(Math.max(dfResidual, 1));
  const unitsOf = (j) => y.exponent - columns[j].exponent;
  const forKept = (compute) => terms.map((_, j) => (kept.includes(j) ? compute(j) : null));
  const inverse = (j, k) => rows[j][p + 1 + k];

  /** A row's statistics in the columns' integer units, each times the determinant. */
  function computeScaledRow(i) {
    const x = columns.map(({ wholes }) => wholes[i]);
    const sum = (term) => kept.reduce((total, j) => total + term(j) * x[j], 0n);
    const fitted = sum((j) => rows[j][p]);
    const residual = x[p] * determinant - fitted;
    const loadings = terms.map((_, j) => sum((k) => inverse(j, k)) * w.wholes[i]);
    return { fitted, residual, loadings, leverage: sum((j) => loadings[j]) };
  }

  /** A row's fit, residual and leverage, and how far each coefficient moves for the size of its residual. */
  function row(i) {
    const { fitted, residual, loadings, leverage } = computeScaledRow(i);
    const remainder = determinant - leverage;
    const sumOverRow = (other) => kept.reduce((total, j) => total + loadings[j] * columns[j].wholes[other], 0n);
    return {
      fitted: rounded(fitted, determinant, y.exponent),
      residual: rounded(residual, determinant, y.exponent),
      leverage: rounded(leverage, determinant),
      oneLessLeverage: rounded(determinant - leverage, determinant),
      influence: forKept((j) => rounded(loadings[j] * residual, determinant ** 2n, unitsOf(j))),
      /** The same for the fit at the row `other`. */
      computeInfluenceOnFit: (other) => rounded(sumOverRow(other) * residual, determinant ** 2n, y.exponent),
      /** The SSE of the fit without this row. */
      computeDeletedSse: () =>
        rounded(
          rows[p][p] * remainder - w.wholes[i] * residual ** 2n,
          determinant * remainder,
          2 * y.exponent + w.exponent,
        ),
    };
  }

  /** The Wald statistic, under HC0, of coefficients `j` and `k` both being 0. */
  function computeHc0Wald(j, k) {
    const scaledRows = y.wholes.map((_, i) => computeScaledRow(i));
    const [u, v] = [j, k].map((index) => scaledRows.map(({ loadings, residual }) => loadings[index] * residual));
    const [a, b, uu, uv, vv] = [rows[j][p], rows[k][p], dot(u, u), dot(u, v), dot(v, v)];
    return rounded((a * a * vv - 2n * a * b * uv + b * b * uu) * determinant ** 2n, uu * vv - uv * uv);
  }

  return {
    dfResidual,
    estimates: forKept((j) => rounded(rows[j][p], determinant, unitsOf(j))),
    stdErrors: forKept((j) => rounded(rows[p][p] * inverse(j, j), perDf * determinant, 2 * unitsOf(j), 0.5)),
    sigma: rounded(rows[p][p], perDf, 2 * y.exponent + w.exponent, 0.5),
    sse: rounded(rows[p][p], determinant, 2 * y.exponent + w.exponent),
    row,
    computeHc0Wald,
    fraction: [rows[p][p], determinant],
    /** By how much a smaller fit's SSE exceeds this one's. */
    gainOver: ({ fraction: [a, b] }) =>
      rounded(a * determinant - rows[p][p] * b, b * determinant, 2 * y.exponent + w.exponent),
  };
}
