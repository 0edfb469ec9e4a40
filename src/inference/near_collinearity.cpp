#include "inference/near_collinearity.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "design/precision.hpp"

namespace betahat {
namespace {

/// The most that rounding error may be of the variation in a relation's second largest term. The less evidence there
/// is against chance, the smaller it is: coefficients that are all ±1 are evidence, and so are many rows.
constexpr double kMaxSumErrorRatio = 0.1;
constexpr double kMaxErrorRatio = 0.05;
constexpr double kMaxFewRowsErrorRatio = 0.01;
constexpr double kMinSumDf = 5;
constexpr double kMinManyRowsDf = 20;
constexpr double kMinDf = 3;

/// Two columns of any such relation have a VIF near 1 / kMaxSumErrorRatio² or more. This leaves a margin of 2.
constexpr double kMinVif = 50;

/// A coefficient may be replaced by a simpler one that adds up to this many error variances to the SSE: 3.5 standard
/// errors, and a share for each row, because rounding in the regressors biases the coefficients towards 0.
constexpr double kMaxSseIncrease = 12;
constexpr double kMaxSseIncreasePerDf = 0.03;

/// A column whose rounding would be this many times the observed error was evidently not rounded.
constexpr double kMaxRoundingExcess = 3;

/// Errors follow a curve if a cubic explains them with an F statistic above this. Independent errors do so once in
/// 10,000 samples of 32.
constexpr int kCurveDegree = 3;
constexpr double kMinCurveF = 10;

/// Bounds the work on wide data.
constexpr int kMaxCandidates = 24;

double square(double value) { return value * value; }

/// A design column that is a column of the data, or the constant. Its values are in the solver's units.
struct Regressor {
  Index column = -1;
  const Base* base = nullptr;
  const double* coordinates = nullptr;
  /// About the mean, if the model spans a constant.
  double norm = 0;
  /// The expected norm of its rounding error: a spacing of q gives each value a variance of q² / 12.
  double roundingNorm = 0;
};

struct Regression {
  std::vector<double> coefficients;
  /// The diagonal of the inverse Gram matrix.
  std::vector<double> inverseDiagonal;
  double sse = 0;
};

/// Modified Gram-Schmidt on vectors of coordinates, one regressor at a time.
class IncrementalQr {
 public:
  IncrementalQr(Index length, Index capacity) : q_(length, capacity), inverseR_(capacity, capacity) {}

  Regression regress(const Regressor& target) {
    const Index length = q_.rows(), count = std::ssize(regressors);
    double *residual = &q_(0, count), *combination = &inverseR_(0, count);
    std::copy_n(target.coordinates, length, residual);
    std::fill_n(combination, count, 0.0);
    Regression regression{std::vector<double>(count), std::vector<double>(count)};
    for (Index k = 0; k < count; ++k) {
      const double overlap = dot(&q_(0, k), residual, length);
      addMultiple({residual}, {-overlap}, {&q_(0, k)}, length, Precision::Double);
      for (Index i = 0; i <= k; ++i) {
        regression.coefficients[i] = -(combination[i] -= overlap * inverseR_(i, k));
        regression.inverseDiagonal[i] += inverseR_(i, k) * inverseR_(i, k);
      }
    }
    regression.sse = dot(residual, residual, length);
    return regression;
  }

  /// Adds the target of the last regression.
  void append(const Regressor& target, double sse) {
    const Index count = std::ssize(regressors);
    const double scale = sse > 0 ? 1 / std::sqrt(sse) : 0;
    inverseR_(count, count) = 1;
    for (Index i = 0; i < q_.rows(); ++i) q_(i, count) *= scale;
    for (Index i = 0; i <= count; ++i) inverseR_(i, count) *= scale;
    regressors.push_back(&target);
  }

  std::vector<const Regressor*> regressors;

 private:
  Eigen::MatrixXd q_, inverseR_;
};

/// The number with the fewest significant digits within `tolerance` of `value`.
double simplifyCoefficient(double value, double tolerance) {
  if (std::abs(value) <= tolerance) return 0;
  for (int digits = 1; digits <= kSpreadsheetDigits; ++digits) {
    const double spacing = DecimalFormat{digits, std::numeric_limits<double>::max_exponent10}.getSpacing(value);
    const double candidate = std::nearbyint(value / spacing) * spacing;
    if (std::abs(candidate - value) <= tolerance) return candidate;
  }
  return value;
}

/// Null unless design column j is kept, and is a column of the data.
const Base* findDataColumnBase(const Model& model, Index j) {
  const Slot& slot = model.layout.slotOf(j);
  if (!model.solution.isKept(j) || !slot.codings.empty() || slot.monomial.size() != 1 || slot.monomial[0].degree != 1)
    return nullptr;
  const Base& base = model.schema.bases[slot.monomial[0].base];
  return model.schema.program.steps[base.step].operation == Operation::Column ? &base : nullptr;
}

/// The quick test that ordinary data fails. A working column's norm is at least that about its mean.
bool hasInflatedColumns(const Model& model, const Estimates& estimates) {
  const Index count = model.coefficientCount();
  int inflatedCount = 0;
  for (Index j = 0; j < count; ++j) {
    const double *loading = estimates.loadings[j].hi + j, norm = model.solution.columns[j].norm;
    inflatedCount += findDataColumnBase(model, j) && norm * norm * dot(loading, loading, count - j) > kMinVif;
  }
  return inflatedCount >= 2;
}

class RelationSearch {
 public:
  RelationSearch(const Model& model, const Estimates& estimates)
      : model_(model),
        length_(model.coefficientCount()),
        coordinates_(designCoordinates(model)),
        onesNorm_(model.solution.columns[model.formula().intercept ? 0 : length_ + 1].norm) {
    if (model.spansConstant()) regressors_.push_back({.coordinates = estimates.constant.hi.data()});
    WideMatrix centred(length_);
    for (Index j = 0; j < length_; ++j) {
      const Base* base = findDataColumnBase(model, j);
      if (!base) continue;
      copy(centred[0], coordinates_[j], length_);
      estimates.centre(centred[0]);
      regressors_.push_back({j, base, coordinates_[j].hi, std::sqrt(dot(centred[0].hi, centred[0].hi, length_)),
                             std::ldexp(computeRmsRounding(*base), -model.layout.exponentOf(j)) * onesNorm_});
    }
  }

  std::vector<NearRelation> findRelations() const {
    std::vector<NearRelation> relations;
    IncrementalQr qr(length_, std::ssize(regressors_));
    int candidateCount = 0;
    for (const auto& target : regressors_) {
      const Regression regression = qr.regress(target);
      std::optional<NearRelation> relation;
      if (target.base && computeErrorRatio(target, qr, regression) <= kMaxSumErrorRatio) {
        if (++candidateCount > kMaxCandidates) break;
        relation = testRelation(target, qr, regression);
      }
      // Leaving the left side of a relation out keeps that relation from blurring the later ones.
      if (relation)
        relations.push_back(std::move(*relation));
      else
        qr.append(target, regression.sse);
    }
    return relations;
  }

 private:
  const double* getSample(const Base& base) const { return model_.schema.sample.col(base.step).data(); }
  /// Without the minimum and maximum, which are not rows.
  Index getSampleRowCount() const { return model_.schema.sample.rows() - 2; }
  double getDf(const IncrementalQr& qr) const {
    return static_cast<double>(model_.schema.rowsUsed) - qr.regressors.size();
  }
  /// The power of two that takes a coefficient to the user's units.
  int getUnitExponent(const Regressor& target, const Regressor& regressor) const {
    return model_.layout.exponentOf(target.column) - (regressor.base ? model_.layout.exponentOf(regressor.column) : 0);
  }

  double computeRmsRounding(const Base& base) const {
    const std::span<const double> sample(getSample(base), model_.schema.sample.rows());
    const DecimalFormat format = findDecimalFormat(sample, base.hasFloat32Rounding);
    const double maxSpacing = std::max(format.getSpacing(sample[sample.size() - 2]), format.getSpacing(sample.back()));
    // The spacing varies only where values have a fixed number of significant digits.
    double meanSquare = 1;
    if (maxSpacing > format.getSpacing(0)) {
      meanSquare = 0;
      for (const double value : sample) meanSquare += square(format.getSpacing(value) / maxSpacing) / sample.size();
    }
    return maxSpacing * std::sqrt(meanSquare / 12);
  }

  /// The error that rounding gives the relation, over the variation in its second largest term. Infinite if rounding
  /// does not explain the observed error.
  double computeErrorRatio(const Regressor& target, const IncrementalQr& qr, const Regression& regression) const {
    const double df = getDf(qr);
    if (df < kMinDf) return INFINITY;
    const double observed = regression.sse * model_.schema.rowsUsed / df;
    // Three standard deviations of a mean square of normal errors, and a half for the sampled spacings.
    const double maxVarianceRatio = 1.5 + 3 * std::sqrt(2 / df);
    double expected = 0, largest = 0, secondLargest = 0;
    for (std::size_t k = 0; k <= qr.regressors.size(); ++k) {
      const bool isTarget = k == qr.regressors.size();
      const Regressor& regressor = isTarget ? target : *qr.regressors[k];
      const double weight = isTarget ? 1 : std::abs(regression.coefficients[k]);
      const double rounding = weight * regressor.roundingNorm;
      if (rounding <= kMaxRoundingExcess * std::sqrt(observed)) expected += rounding * rounding;
      secondLargest = std::max(secondLargest, std::min(largest, weight * regressor.norm));
      largest = std::max(largest, weight * regressor.norm);
    }
    // Other columns that are nearly dependent can amplify their rounding enough to mimic a part of any target.
    const bool explainsTarget = 4 * observed < target.norm * target.norm;
    return explainsTarget && observed <= maxVarianceRatio * expected ? std::sqrt(expected) / secondLargest : INFINITY;
  }

  std::optional<NearRelation> testRelation(const Regressor& target, const IncrementalQr& fullQr,
                                           const Regression& full) const {
    const double fullDf = getDf(fullQr);
    const double variance = std::max(full.sse / fullDf, square(target.roundingNorm) / model_.schema.rowsUsed);
    const double maxIncrease = variance * (kMaxSseIncrease + kMaxSseIncreasePerDf * fullDf);
    IncrementalQr qr(length_, std::ssize(regressors_));
    for (std::size_t k = 0; k < fullQr.regressors.size(); ++k) {
      if (square(full.coefficients[k]) <= maxIncrease * full.inverseDiagonal[k]) continue;
      qr.append(*fullQr.regressors[k], qr.regress(*fullQr.regressors[k]).sse);
    }
    const Regression regression = qr.regress(target);
    const double errorRatio = computeErrorRatio(target, qr, regression);
    if (!(errorRatio <= kMaxSumErrorRatio)) return std::nullopt;

    // Each coefficient is simplified by itself, so together they may fit too badly; then they keep more digits.
    NearRelation relation = simplifyRelation(target, qr, regression, maxIncrease);
    const double maxSse = regression.sse + 2 * maxIncrease + variance * qr.regressors.size();
    const double maxRmsError = std::ldexp(std::sqrt(maxSse) / onesNorm_, model_.layout.exponentOf(target.column));
    for (int attempt = 1; attempt < kSpreadsheetDigits && relation.rmsError > maxRmsError; ++attempt)
      relation = simplifyRelation(target, qr, regression, maxIncrease * std::pow(0.1, attempt));

    const bool isSum = std::ranges::all_of(relation.terms, [](const auto& term) { return std::abs(term.second) == 1; });
    const double maxRatio = fullDf >= kMinManyRowsDf ? kMaxErrorRatio : kMaxFewRowsErrorRatio;
    if (relation.terms.empty()) return std::nullopt;
    if (isSum && fullDf >= kMinSumDf) return relation;
    if (errorRatio <= maxRatio && (isSum || !hasSmoothErrors(target, qr, regression))) return relation;
    return std::nullopt;
  }

  NearRelation simplifyRelation(const Regressor& target, const IncrementalQr& qr, const Regression& regression,
                                double maxIncrease) const {
    NearRelation relation{target.column};
    std::vector<double> residual(target.coordinates, target.coordinates + length_);
    // The constant is first, and is fitted last to what the simplified slopes leave.
    for (std::size_t k = qr.regressors.size(); k-- > 0;) {
      const Regressor& regressor = *qr.regressors[k];
      const int exponent = getUnitExponent(target, regressor);
      const double inverseDiagonal = regressor.base ? regression.inverseDiagonal[k] : 1 / (onesNorm_ * onesNorm_);
      const double estimate = regressor.base ? regression.coefficients[k]
                                             : dot(regressor.coordinates, residual.data(), length_) /
                                                   dot(regressor.coordinates, regressor.coordinates, length_);
      const double coefficient = simplifyCoefficient(std::ldexp(estimate, exponent),
                                                     std::ldexp(std::sqrt(maxIncrease * inverseDiagonal), exponent));
      addMultiple({residual.data()}, {-std::ldexp(coefficient, -exponent)}, {regressor.coordinates}, length_,
                  Precision::Double);
      if (!regressor.base)
        relation.constant = coefficient;
      else if (coefficient != 0)
        relation.terms.insert(relation.terms.begin(), {regressor.column, coefficient});
    }
    relation.rmsError = std::ldexp(std::sqrt(dot(residual.data(), residual.data(), length_)) / onesNorm_,
                                   model_.layout.exponentOf(target.column));
    return relation;
  }

  /// Whether the errors in the sample follow a curve in the most coarsely rounded column, as those of a square or of a
  /// trend in the year do. Rounding errors do not.
  bool hasSmoothErrors(const Regressor& target, const IncrementalQr& qr, const Regression& regression) const {
    const Index count = getSampleRowCount();
    std::vector<double> errors(getSample(*target.base), getSample(*target.base) + count);
    for (std::size_t k = 0; k < qr.regressors.size(); ++k) {
      const Regressor& regressor = *qr.regressors[k];
      const double coefficient = std::ldexp(regression.coefficients[k], getUnitExponent(target, regressor));
      for (Index i = 0; i < count; ++i) errors[i] -= coefficient * (regressor.base ? getSample(*regressor.base)[i] : 1);
    }
    const Regressor* coarsest = &target;
    double maxRounding = target.roundingNorm;
    for (std::size_t k = 0; k < qr.regressors.size(); ++k) {
      const double rounding = std::abs(regression.coefficients[k]) * qr.regressors[k]->roundingNorm;
      if (rounding <= maxRounding) continue;
      maxRounding = rounding;
      coarsest = qr.regressors[k];
    }
    const double* values = getSample(*coarsest->base);
    const double scale = std::ldexp(1, -coarsest->base->centredExponent);
    std::vector<double> powers(count, 1);
    const Regressor power{.coordinates = powers.data()}, response{.coordinates = errors.data()};
    IncrementalQr curve(count, kCurveDegree + 2);
    const double total = curve.regress(response).sse;
    for (int degree = 0; degree <= kCurveDegree; ++degree) {
      curve.append(power, curve.regress(power).sse);
      for (Index i = 0; i < count; ++i) powers[i] *= (values[i] - coarsest->base->centre) * scale;
    }
    const double sse = curve.regress(response).sse;
    return (total - sse) / kCurveDegree * (count - kCurveDegree - 1) >= kMinCurveF * sse;
  }

  const Model& model_;
  Index length_;
  WideMatrix coordinates_;
  /// Of the weighted column of ones.
  double onesNorm_;
  std::vector<Regressor> regressors_;
};

}  // namespace

std::vector<NearRelation> findNearRelations(const Model& model, const Estimates& estimates) {
  if (!hasInflatedColumns(model, estimates)) return {};
  return RelationSearch(model, estimates).findRelations();
}

}  // namespace betahat
