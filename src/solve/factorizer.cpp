#include "solve/factorizer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace betahat {
namespace {

constexpr double kUndecided = std::numeric_limits<double>::infinity();

/// The errors below are estimates several times too large, so this leaves about 14 digits.
constexpr double kSettledError = 1000 * kRoundoff;

/// A column of Z that is this much smaller than its ingredients is formed in extended precision.
constexpr double kMostPlainCancellation = 500;

/// Rounding in other columns may explain at most this share of a column: a barely independent column before it would
/// otherwise explain everything.
constexpr double kMaxExplainedShare = 1e-3;

/// Rounding to 15 digits is allowed for only up to this share of the column's own variation.
constexpr double kMaxDecimalShare = 1e-9;

constexpr double kFloat32Roundoff = 0x1p-24;

/// kMaxExplainedShare for float32, in which the rounding of a total of a million is 1% of a part below 10.
constexpr double kMaxFloat32Share = 0.05;

/// Extended precision forms a residual to 2⁻¹⁰⁴ of its operands, so one this much smaller than they are has 12 digits.
constexpr double kMinResolvedResidual = 0x1p-64;

/// The same for a target, which then has 6 digits. It is lower, so that a barely resolved column makes no fit exact.
constexpr double kMinResolvedTargetResidual = 0x1p-84;

/// The error of a sum of squares, relative to the squared size of its ingredients.
double resolutionOf(Precision precision) { return precision == Precision::Double ? 0x1p-50 : 0x1p-100; }

}  // namespace

Factorizer::Factorizer(Solution& solution, const WideMatrix& crossProducts, Precision precision,
                       InputErrorScales errorScales, std::size_t rowCount, std::vector<char> isKnownIndependent)
    : solution_(solution),
      precision_(precision),
      errorScales_(std::move(errorScales)),
      isKnownIndependent_(std::move(isKnownIndependent)),
      rowCount_(rowCount),
      errors_(crossProducts.hi.cols()) {
  const Index size = crossProducts.hi.cols();
  solution.transform = WideMatrix(size, size);
  solution.columns.resize(size);
  for (Index j = 0; j < size; ++j) {
    solution.transform.hi(j, j) = 1;
    const double norm = solution.columns[j].norm = std::sqrt(crossProducts.hi(j, j));
    if (errorScales_.size() == j) errorScales_.push_back({norm, kDecimalToBinaryRatio * norm});
  }
  absorb(crossProducts, 0, true);
}

void Factorizer::refine(const WideMatrix& crossProducts, Index first) {
  const std::vector<double> before = errors_;
  if (first < solution_.size()) absorb(crossProducts, first, false);
  sawTrueLeverages_ = true;
  for (Index j = first; j < solution_.basisCount; ++j) sawTrueLeverages_ &= !solution_.isKept(j) || before[j] < 1e-9;
}

Index Factorizer::firstUnsettled() const {
  return std::ranges::find_if(errors_, [](double error) { return error > kSettledError; }) - errors_.begin();
}

// No one threshold on a pivot can decide rank: a real quartic in the year leaves less of its column than
// `duration = end - start` does. The question is whether rounding of the inputs could explain what is left.
Factorizer::Sizes Factorizer::sizesOf(Index j) const {
  const double* t = solution_.transform[j].hi;
  double squares = 0, binary = 0, decimal = 0;
  for (Index i = 0; i <= j; ++i) {
    squares += (t[i] * solution_.columns[i].norm) * (t[i] * solution_.columns[i].norm);
    binary += std::abs(t[i]) * errorScales_[i].binary;
    decimal += std::abs(t[i]) * errorScales_[i].decimal;
  }
  const double combined = std::sqrt(squares);
  if (j < std::ssize(isKnownIndependent_) && isKnownIndependent_[j]) {
    const double tolerance = (j < solution_.basisCount ? kMinResolvedResidual : kMinResolvedTargetResidual) * combined;
    return {combined, tolerance, tolerance};
  }
  binary *= 2 * kRoundoff;
  decimal *= 2 * kRoundoff;
  const double own = std::abs(t[j]) * solution_.columns[j].norm;
  const double allowed = std::min(decimal, std::max(binary, kMaxDecimalShare * own));
  const double limit = std::max(kMaxExplainedShare * own, 2 * kRoundoff * std::abs(t[j]) * errorScales_[j].binary);
  const double float32 = computeFloat32Tolerance(j);
  return {combined, std::max(std::min(allowed, limit), float32), std::max(std::min(binary, limit), float32)};
}

// Rounding x moves all functions of x together, so it explains no relation among them alone, such as that of a
// polynomial far from 0. At float32's precision this matters: the columns of other sources must take part.
double Factorizer::computeFloat32Tolerance(Index j) const {
  const double* t = solution_.transform[j].hi;
  const auto getContribution = [&](Index i) { return std::abs(t[i]) * solution_.columns[i].norm; };
  double bound = 0;
  for (Index i = 0; i <= j; ++i) bound += std::abs(t[i]) * errorScales_[i].float32;
  if (bound == 0) return 0;

  std::size_t dominantKey = 0;
  double maxContribution = 0;
  bool sharesSource = false;
  for (Index i = 0; i <= j; ++i) {
    const std::size_t key = errorScales_[i].sourceKey;
    sharesSource |= i < j && t[i] != 0 && key == errorScales_[j].sourceKey;
    if (key == 0 || getContribution(i) <= maxContribution) continue;
    maxContribution = getContribution(i);
    dominantKey = key;
  }
  double otherContributions = 0;
  for (Index i = 0; i <= j; ++i) {
    const std::size_t key = errorScales_[i].sourceKey;
    if (key != 0 && key != dominantKey) otherContributions += getContribution(i);
  }
  const double ownRounding = sharesSource ? 0 : kFloat32Roundoff * std::abs(t[j]) * errorScales_[j].float32;
  const double limit = kMaxFloat32Share * std::min(getContribution(j), otherContributions);
  return std::min(kFloat32Roundoff * bound, std::max(limit, ownRounding));
}

void Factorizer::absorb(const WideMatrix& crossProducts, Index first, bool firstPass) {
  const Index size = solution_.size(), basisCount = solution_.basisCount;
  const Precision summed = firstPass ? precision_ : Precision::Double;
  const bool responseWasExtended = solution_.columns[basisCount].extended;
  WideMatrix& transform = solution_.transform;
  // The Cholesky factor of Z'Z from column `first` on, with reciprocals on its diagonal.
  WideMatrix cholesky(size, size - first);
  // For each kept column, by how much its elimination magnified rounding errors, squared.
  std::vector<double> growth(size, 1);
  std::size_t rank = 0;
  for (Index j = 0; j < first; ++j) rank += solution_.isKept(j);

  for (Index j = first; j < size; ++j) {
    SolvedColumn& column = solution_.columns[j];
    const bool wasExtended = column.extended;
    const Precision combining = wasExtended || j >= basisCount ? Precision::Extended : summed;
    if (combining == Precision::Double) transform.lo.col(j).setZero();
    const WideSpan r = cholesky[j - first];
    double ingredients = crossProducts.hi(j, j);
    for (Index i = 0; i < std::min(j, basisCount); ++i) {
      if (!solution_.isKept(i) || errors_[i] == kUndecided) continue;
      Wide entry = crossProducts[j][i];
      if (i >= first) entry = (entry - dot(cholesky[i - first], r, i, summed)) * cholesky[i - first][i];
      r.set(i, entry);
      addMultiple(transform[j], -entry, transform[i], i + 1, combining);
      ingredients += entry.hi * entry.hi * growth[i];
    }
    const Wide squared = crossProducts[j][j] - dot(r, r, j, summed);
    const auto [combined, tolerance, binaryTolerance] = sizesOf(j);
    if (firstPass) ingredients = combined * combined;
    const double blur = resolutionOf(summed) * ingredients;
    const double left = std::max(squared.hi, 0.0);

    column.determined = left + blur <= tolerance * tolerance || rank == rowCount_;
    const bool undecided = !column.determined && !(left > 1000 * blur);
    const double diagonal = transform.hi(j, j);
    column.residualNorm = column.determined ? 0 : std::sqrt(left) / diagonal;
    column.tolerance = tolerance / diagonal;
    // A column that rounding hides in extended precision, or twice over, is hidden from plain doubles for good.
    const bool hidden = summed == Precision::Extended || !firstPass;
    const double formed = column.determined ? diagonal * column.norm : std::sqrt(left);
    column.extended = undecided ? hidden : combined > kMostPlainCancellation * formed;
    const double formingError = firstPass || wasExtended ? 0 : kRoundoff * combined / std::sqrt(left);
    errors_[j] = column.determined ? 0 : undecided ? kUndecided : blur / left + formingError;
    // An extended first pass is to leave a solution that needs no refining at all.
    if (summed == Precision::Extended && !undecided) errors_[j] *= 1000;
    // Where a column has few values, as years have, its products round alike and their errors add up.
    if (summed == Precision::Double && firstPass) errors_[j] *= 4;

    const bool joinsBasis = solution_.isKept(j) && !undecided;
    const Wide scale = Wide{1} / (joinsBasis ? squareRoot(squared) : transform[j][j]);
    multiply(transform[j], scale, j + 1);
    if (!joinsBasis) continue;
    r.set(j, scale);
    growth[j] = ingredients / left;
    ++rank;
  }
  if (first <= basisCount) estimateFitError(firstPass, responseWasExtended);
}

void Factorizer::estimateFitError(bool firstPass, bool wasExtended) {
  double cancellation = 1;
  for (Index j = 0; j < solution_.basisCount; ++j) {
    if (solution_.isKept(j) && (firstPass || !solution_.columns[j].extended)) {
      cancellation = std::max(cancellation, sizesOf(j).combined);
    }
  }
  const double response = sizesOf(solution_.basisCount).combined;
  const double residual = solution_.columns[solution_.basisCount].residualNorm;
  // In a later pass the rows round independently, so their errors average out.
  solution_.fitError = firstPass ? resolutionOf(precision_) * cancellation * response
                                 : kRoundoff * ((wasExtended ? 0 : response) + (cancellation + 4) * residual) /
                                       (2 * std::sqrt(rowCount_));
}

}  // namespace betahat
