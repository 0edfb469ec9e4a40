// What a model's variables and coefficients mean, for those who put it into words or pictures.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inference/estimates.hpp"

namespace betahat {

struct VariableForm {
  /// The function that is applied to one bare column: `column` for none, `other` for anything more involved.
  std::string_view form = "other";
  /// Of a `power` or a `poly`.
  double degree = NAN;
};

VariableForm formOf(const Variable& variable);

/// Undoes the logarithm of a logged response, in place. Returns false for any other response.
bool backTransform(const Formula& formula, std::span<double> values);

struct Change {
  /// In the left side, per doubling if the coefficient's one numeric part is a logarithm, else per unit.
  double amount = NAN;
  /// The same as a percentage of the response, if that is logged.
  double percent = NAN;
};

Change changeOf(Index coefficient, const Model& model, const Estimates& estimates);

/// The fitted equation within each combination of levels, except those that a nested factor lacks.
struct GroupEquations {
  /// `(Intercept)` and the products of numeric variables.
  std::vector<std::string> terms;
  /// For each group, the level of each factor.
  std::vector<std::vector<std::size_t>> levels;
  /// By term and group; NaN where it is not estimable.
  Eigen::MatrixXd estimates;
};

/// None without factors, or with more combinations than anyone would read.
GroupEquations groupEquationsOf(const Model& model, const Estimates& estimates);

Eigen::MatrixXd correlationOf(const Model& model, const Estimates& estimates);

}  // namespace betahat
