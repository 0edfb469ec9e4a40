#include "inference/sandwich_factor.hpp"

#include <algorithm>

#include "design/outliers.hpp"
#include "solve/kernels.hpp"

namespace betahat {
namespace {

constexpr Precision kExtended = Precision::Extended;

/// A Cholesky pivot of the meat below this share of its largest diagonal entry has lost more than 3 digits.
constexpr double kMinPivotRatio = 1e-3;

/// Beyond this rank, some small group is likely to have a small variance by chance, and the factor is costly. It is
/// then computed only if most pivots are small, as they are beside an outlier.
constexpr Index kMaxNarrowRank = 40;

/// Below this 1 - h, the row's own direction has a variance that is out of proportion to the others' in any model.
constexpr double kMinMeatOneMinusLeverage = 1e-6;

/// The error of the factor relative to its norm: 2⁻¹⁰⁴ an operation, and a margin for their number.
constexpr double kFactorRoundoff = 0x1p-96;

/// Zeroing a residual below this share of s changes no variance of ordinary size in its 14th digit.
constexpr double kMaxZeroedResidual = 1e-7;

/// Squares below this would lose their low halves to underflow.
constexpr double kMinSquares = 1e-250;

bool isRefined(const LeverageProjector::HighRow& row) { return row.deletedFit && row.deletedFit->oneMinusLeverage > 0; }

/// By Cholesky's method. A direction that rows of leverage 1 determine has no variance, and does not count.
Index countSmallPivots(const Model& model) {
  const Eigen::MatrixXd &meat = model.sandwich.meat, &unknown = model.sandwich.unknown;
  const Index count = meat.cols();
  double maxDiagonal = 0;
  for (Index j = 0; j < count; ++j) maxDiagonal = std::max(maxDiagonal, meat(j, j));
  Eigen::MatrixXd cholesky(count, count);
  Index smallCount = 0;
  for (Index j = 0; j < count; ++j) {
    double* column = &cholesky(0, j);
    for (Index i = 0; i <= j; ++i) {
      const double entry = meat(i, j) + (unknown.size() > 0 ? maxDiagonal * unknown(i, j) : 0);
      column[i] = (entry - dot(&cholesky(0, i), column, i)) * (i < j ? cholesky(i, i) : 1);
    }
    const bool isSmall = column[j] <= kMinPivotRatio * maxDiagonal;
    smallCount += isSmall && model.solution.isKept(j);
    column[j] = isSmall ? 0 : 1 / std::sqrt(column[j]);
  }
  return smallCount;
}

/// The size up to which an unweighted residual is only the rounding of an ordinary response value. A group that is
/// fitted exactly then has a standard error of 0, as it has from the meat.
double computeResidualNoise(const Model& model) {
  const Base& response = model.schema.response();
  const double spread = response.outlierDistance > 0 ? response.outlierDistance / kOutlierDeviations
                                                     : std::ldexp(1, response.centredExponent);
  return 8 * kRoundoff * std::ldexp(std::abs(response.centre) + spread, -model.responseExponent());
}

/// Householder's update of a triangular factor R by further rows, which it overwrites. Column j of `transposedR` is
/// row j of R.
void updateTriangularFactor(WideMatrix& transposedR, WideMatrix& rows, Index rowCount) {
  const Index count = transposedR.hi.cols();
  for (Index j = 0; j < count; ++j) {
    const WideSpan r = transposedR[j];
    const Wide squares = dot(rows[j], rows[j], rowCount, kExtended);
    if (squares.hi < kMinSquares) continue;
    const Wide norm = squareRoot(r[j] * r[j] + squares), head = r[j] + norm, scale = Wide{1} / (norm * head);
    for (Index k = j + 1; k < count; ++k) {
      const Wide multiple = (head * r[k] + dot(rows[j], rows[k], rowCount, kExtended)) * scale;
      r.set(k, multiple * head - r[k]);
      addMultiple(rows[k], -multiple, rows[j], rowCount, kExtended);
    }
    r.set(j, norm);
  }
}

/// result += T (Z'Z)⁻¹ r. Z'Z is I + E with E near 1e-15, so two terms of the series for its inverse give 1e-30.
void transformToWorkingColumns(const Solution& solution, const Eigen::MatrixXd& gramError, WideView r,
                               WideSpan result) {
  const Index count = solution.basisCount;
  Eigen::VectorXd firstOrder(count);
  for (Index j = 0; j < count; ++j) firstOrder[j] = dot(gramError.col(j).data(), r.hi, count);
  for (Index j = 0; j < count; ++j) {
    if (!solution.isKept(j)) continue;
    const Wide correction = exactSum(dot(gramError.col(j).data(), firstOrder.data(), count), -firstOrder[j]);
    addMultiple(result, r[j] + correction, solution.transform[j], j + 1, kExtended);
  }
}

}  // namespace

bool needsSandwichFactor(const Model& model, const LeverageProjector& projector) {
  for (const auto& row : projector.getHighRows()) {
    if (row.deletedFit && isRefined(row) && row.deletedFit->oneMinusLeverage < kMinMeatOneMinusLeverage) return true;
  }
  const Index rank = model.solution.rank();
  return countSmallPivots(model) > (rank > kMaxNarrowRank ? rank / 2 : 0);
}

void addSandwichFactor(Model& model, BlockSource& source, LeverageProjector& projector) {
  const Solution& solution = model.solution;
  const StandardErrors type = model.options.standardErrors;
  const Index count = solution.basisCount;
  const double hc1Inflation = std::sqrt(model.schema.rowsUsed / model.dfResidual());
  const double residualNoise = computeResidualNoise(model), maxZeroed = kMaxZeroedResidual * std::sqrt(model.mse());
  const auto& highRows = projector.getHighRows();

  WideMatrix z, rowScales, gram(count, count), transposedR(count, count);
  std::size_t first = 0;
  projector.rewind(source);
  while (const Block* block = source.next()) {
    projector.projectNext(*block);
    if (first == 0) {
      z = WideMatrix(block->values.hi.rows(), count);
      rowScales = WideMatrix(block->values.hi.rows());
    }
    for (Index i = 0; i < block->rows; ++i) {
      const double residual = projector.residuals[i], rootWeight = block->rootWeights ? block->rootWeights[i] : 1;
      const bool isNoise = std::abs(residual) <= std::min(residualNoise * rootWeight, maxZeroed);
      rowScales.hi(i) = isNoise ? 0 : residual * computeInflation(type, projector.complement[i], hc1Inflation);
    }
    // A refined row gets a column of its own, from its influence: its row of Z has too few digits for that.
    for (const auto& row : highRows) {
      if (row.deletedFit && row.index >= first && row.index < first + block->rows) rowScales.hi(row.index - first) = 0;
    }
    for (Index j = 0; j < count; ++j) {
      if (!solution.isKept(j)) continue;
      combineColumns(*block, solution.transform[j], j + 1, kExtended, z[j]);
      for (Index i = 0; i <= j; ++i) gram[j].set(i, gram[j][i] + dot(z[i], z[j], block->rows, kExtended));
    }
    for (Index j = 0; j < count; ++j) {
      for (Index i = 0; i < block->rows; ++i) z[j].set(i, z[j][i] * rowScales[0][i]);
    }
    updateTriangularFactor(transposedR, z, block->rows);
    first += block->rows;
  }

  Eigen::MatrixXd gramError(count, count);
  for (Index j = 0; j < count; ++j) {
    for (Index i = 0; i <= j; ++i)
      gramError(i, j) = gramError(j, i) = (gram[j][i] - Wide{i == j && solution.isKept(j) ? 1.0 : 0.0}).hi;
  }
  WideMatrix& factor = model.sandwich.factor;
  factor = WideMatrix(solution.size(), count + std::ranges::count_if(highRows, isRefined));
  for (Index j = 0; j < count; ++j) transformToWorkingColumns(solution, gramError, transposedR[j], factor[j]);
  Index column = count;
  for (const auto& row : highRows) {
    if (!row.deletedFit || !isRefined(row)) continue;
    const DeletedFit& fit = *row.deletedFit;
    const double residual = fit.deletedResidual * fit.oneMinusLeverage;
    addMultiple(factor[column++], {residual * computeInflation(type, fit.oneMinusLeverage, hc1Inflation)},
                fit.influence[0], count, kExtended);
  }
  const double* entries = transposedR.hi.data();
  model.sandwich.factorNoise = kFactorRoundoff * std::sqrt(dot(entries, entries, count * count));
}

}  // namespace betahat
