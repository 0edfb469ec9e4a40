#include "inference/estimates.hpp"

#include <algorithm>
#include <cmath>

namespace betahat {
namespace {

constexpr Precision kWide = Precision::Extended;

/// Entry (k, j) is the weight of design column j in column k of Z, with no weight left on an aliased column before k.
/// The columns of the sandwich's factor follow those of Z.
WideMatrix combinationsOf(const Model& model) {
  const Solution& solution = model.solution;
  const WideMatrix& factor = model.sandwich.factor;
  const Index size = solution.size(), length = size + factor.hi.cols();
  WideMatrix result(length, size);
  for (Index k = 0; k < length; ++k) {
    const WideView column = k < size ? solution.transform[k] : factor[k - size];
    for (Index j = 0; j < std::min(k + 1, size); ++j) result[j].set(k, column[j]);
  }
  for (Index j = 0; j < size; ++j) {
    model.layout.forEachLowering(j, [&](Index i, const Lowering& lowering) {
      addMultiple(result[i].from(j), lowering.multiple, result[j].from(j), length - j, kWide);
    });
  }
  // Centring a later column may have brought in an aliased one; its relation takes it out again.
  for (Index a = solution.basisCount - 1; a >= 0; --a) {
    const Index later = length - a - 1;
    if (solution.isKept(a) || result.hi.col(a).tail(later).isZero(0)) continue;
    for (Index j = 0; j <= a; ++j)
      addMultiple(result[j].from(a + 1), -result[j][a], result[a].from(a + 1), later, kWide);
  }
  return result;
}

}  // namespace

Estimates::Estimates(const Model& model)
    : noise(std::max(model.response().determined ? model.response().tolerance : 0, 8 * model.solution.fitError)),
      hasIntercept_(model.formula().intercept) {
  const Solution& solution = model.solution;
  const Index count = solution.basisCount;
  const WideMatrix combinations = combinationsOf(model);
  loadings = WideMatrix(count, count);
  Eigen::VectorXd loadingNorms(count);
  for (Index j = 0; j < count; ++j) {
    if (!solution.isKept(j)) aliased.push_back(j);
    for (Index k = j; k < count && solution.isKept(j); ++k) {
      if (solution.isKept(k)) loadings[j].set(k, combinations[j][k]);
    }
    loadingNorms[j] = std::sqrt(dot(loadings[j].hi, loadings[j].hi, count));
  }
  if (model.sandwich.hasFactor()) {
    const Index length = model.sandwich.factor.hi.cols();
    robustLoadings = WideMatrix(length, count);
    for (Index j = 0; j < count; ++j) {
      if (solution.isKept(j)) copy(robustLoadings[j], combinations[j].from(solution.size()), length);
    }
  }
  relations_ = WideMatrix(count, aliased.size() + solution.size() - count);
  relationPlaces_.resize(solution.size());
  for (Index column = 0, place = 0; column < solution.size(); ++column) {
    if (solution.isKept(column)) continue;
    relationPlaces_[column] = place++;
    takeRelation(model, combinations, column, loadingNorms);
  }
  findEffects(model);
}

void Estimates::takeRelation(const Model& model, const WideMatrix& combinations, Index column,
                             const Eigen::VectorXd& loadingNorms) {
  const Solution& solution = model.solution;
  const bool isResponse = column == solution.basisCount;
  const double floor = isResponse ? noise : solution.columns[column].tolerance;
  for (Index j = 0; j < std::min(column, solution.basisCount); ++j) {
    const Wide coefficient = -combinations[j][column];
    if (!solution.isKept(j)) continue;
    if (isResponse && std::abs(coefficient.hi) < 3e13 * solution.fitError * loadingNorms[j]) sharp_ = false;
    if (std::abs(coefficient.hi) > floor * loadingNorms[j]) relations_[relationPlaces_[column]].set(j, coefficient);
  }
}

void Estimates::findEffects(const Model& model) {
  const Solution& solution = model.solution;
  const Index count = solution.basisCount;
  if (model.spansConstant()) {
    constant = WideMatrix(count);
    solution.coordinatesOf(hasIntercept_ ? 0 : count + 1, constant[0]);
  }
  effects = WideMatrix(count);
  solution.coordinatesOf(count, effects[0]);
  model.layout.forEachLowering(count, [&](Index, const Lowering& lowering) {
    addMultiple(effects[0], -lowering.multiple, constant[0], count, kWide);
  });
  centredEffects = effects;
  centre(centredEffects[0]);
  // Without an intercept the mean is taken out only here, by a constant that is no better than any other relation.
  const auto squares = [&](const WideMatrix& vector) { return dot(vector[0].hi, vector[0].hi, count); };
  if (!hasIntercept_ && squares(effects) > 1e4 * squares(centredEffects)) sharp_ = false;
  for (WideMatrix* vector : {&effects, &centredEffects}) {
    for (Index k = 0; k < count; ++k) {
      if (std::abs(vector->hi(k)) <= noise) (*vector)[0].set(k, {});
    }
  }
}

void Estimates::centre(WideSpan coordinates) const {
  const Index count = constant.hi.size();
  if (hasIntercept_) return coordinates.set(0, {});
  if (count == 0) return;
  const Wide mean = dot(constant[0], coordinates, count, kWide) / dot(constant[0], constant[0], count, kWide);
  addMultiple(coordinates, -mean, constant[0], count, kWide);
}

WideMatrix designCoordinates(const Model& model) {
  const Index count = model.coefficientCount();
  WideMatrix coordinates(count, count);
  for (Index j = 0; j < count; ++j) {
    model.solution.coordinatesOf(j, coordinates[j]);
    model.layout.forEachLowering(j, [&](Index i, const Lowering& lowering) {
      addMultiple(coordinates[j], -lowering.multiple, coordinates[i], i + 1, kWide);
    });
  }
  return coordinates;
}

}  // namespace betahat
