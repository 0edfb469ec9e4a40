#include "inference/describe.hpp"

#include <algorithm>
#include <numbers>

#include "base/wording.hpp"
#include "design/nested_factors.hpp"
#include "formula/calls.hpp"
#include "inference/contrast.hpp"
#include "inference/covariance.hpp"
#include "inference/summary.hpp"

namespace betahat {
namespace {

constexpr std::size_t kMostGroups = 64;

/// The natural logarithm of the base; NaN if the form is not a plain logarithm.
double logOfBase(std::string_view form) {
  return form == "log" ? 1 : form == "log2" ? std::numbers::ln2 : form == "log10" ? std::numbers::ln10 : NAN;
}

/// A design column as its numeric part, named, and the level that it needs of each factor, or kAbsent.
std::pair<std::string, std::vector<std::size_t>> partsOf(const DesignColumn& column, const Schema& schema) {
  std::vector<std::string> numeric;
  for (std::size_t i = 0; i < column.picks.size(); ++i) {
    const std::size_t variable = schema.formula->terms[column.term][i];
    if (schema.operands[variable].factor == kAbsent) numeric.push_back(nameOf(variable, column.picks[i], schema));
  }
  return {numeric.empty() ? std::string(kInterceptName) : join(numeric, ":"), getFactorLevels(column, schema)};
}

}  // namespace

VariableForm formOf(const Variable& variable) {
  const Expression& expression = unwrapped(variable.expression);
  if (expression.syntax == Syntax::Name) return {"column"};
  if (expression.parts.empty() || unwrapped(expression.parts[0]).syntax != Syntax::Name) return {};
  if (expression.syntax == Syntax::Power) {
    const Expression& exponent = unwrapped(expression.parts[1]);
    return exponent.syntax == Syntax::Number ? VariableForm{"power", exponent.number} : VariableForm{};
  }
  if (expression.isCall("poly")) return {"poly", argumentOf(expression, "degree")->number};
  for (const std::string_view form : {"log", "log2", "log10", "log1p", "sqrt", "factor", "scale"}) {
    if (expression.isCall(form) && expression.parts.size() == 1) return {form};
  }
  return {};
}

bool backTransform(const Formula& formula, std::span<double> values) {
  const std::string_view form = formOf(formula.response).form;
  if (!form.starts_with("log")) return false;
  const bool isShifted = form == "log1p", isNatural = form == "log";
  const double base = form == "log2" ? 2 : 10;
  for (double& value : values)
    value = isShifted ? std::expm1(value) : isNatural ? std::exp(value) : std::pow(base, value);
  return true;
}

Change changeOf(Index coefficient, const Model& model, const Estimates& estimates) {
  const DesignColumn& column = model.layout.columns[coefficient];
  if (column.term == kAbsent) return {};
  Change change{estimateOf(coefficient, model, estimates)};
  Term numeric = model.formula().terms[column.term];
  std::erase_if(numeric, [&](std::size_t variable) { return model.schema.operands[variable].factor != kAbsent; });
  const double base = numeric.size() == 1 ? logOfBase(formOf(model.formula().variables[numeric[0]]).form) : NAN;
  if (!std::isnan(base)) change.amount *= std::numbers::ln2 / base;
  change.percent = 100 * std::expm1(change.amount * logOfBase(formOf(model.formula().response).form));
  return change;
}

GroupEquations groupEquationsOf(const Model& model, const Estimates& estimates) {
  const Schema& schema = model.schema;
  std::size_t groups = !schema.factors.empty();
  for (const auto& factor : schema.factors) groups = std::min(groups * factor.levels.size(), kMostGroups + 1);
  GroupEquations equations;
  if (groups == 0 || groups > kMostGroups) return equations;
  const auto knownCombinations = indexCombinations(schema);
  for (std::size_t group = 0; group < groups; ++group) {
    auto& levels = equations.levels.emplace_back(schema.factors.size());
    // The last factor changes fastest, as in a sorted table.
    for (std::size_t f = levels.size(), rest = group; f-- > 0; rest /= schema.factors[f].levels.size()) {
      levels[f] = rest % schema.factors[f].levels.size();
    }
    const auto isUnknown = [&](const CombinationIndex& index) {
      return index.find([&](std::size_t factor) { return levels[factor]; }) == LevelIndex::kUnknown;
    };
    if (std::ranges::any_of(knownCombinations, isUnknown)) equations.levels.pop_back();
  }
  groups = equations.levels.size();

  std::vector<std::vector<Contrast>> contrasts;
  for (Index j = 0; j < model.coefficientCount(); ++j) {
    const auto [name, needed] = partsOf(model.layout.columns[j], schema);
    std::size_t term = std::ranges::find(equations.terms, name) - equations.terms.begin();
    if (term == equations.terms.size()) {
      if (name == kInterceptName) term = 0;
      equations.terms.insert(equations.terms.begin() + term, name);
      contrasts.emplace(contrasts.begin() + term, groups);
    }
    for (std::size_t group = 0; group < groups; ++group) {
      const auto matches = [](std::size_t need, std::size_t level) { return need == kAbsent || need == level; };
      if (std::ranges::equal(needed, equations.levels[group], matches)) contrasts[term][group].emplace_back(j, 1);
    }
  }
  equations.estimates.resize(contrasts.size(), groups);
  for (std::size_t term = 0; term < contrasts.size(); ++term) {
    for (std::size_t group = 0; group < groups; ++group) {
      const Combination sum(contrasts[term][group], model, estimates);
      equations.estimates(term, group) = sum.isEstimable() ? std::ldexp(sum.scaledEstimate.hi, sum.exponent) : NAN;
    }
  }
  return equations;
}

Eigen::MatrixXd correlationOf(const Model& model, const Estimates& estimates) {
  Eigen::MatrixXd correlation = covarianceOf(estimates.loadings.hi, estimates.robustLoadings.hi, model);
  const Eigen::VectorXd deviations = correlation.diagonal().cwiseSqrt();
  for (Index j = 0; j < correlation.cols(); ++j) {
    for (Index i = 0; i < correlation.rows(); ++i) {
      const double value = correlation(i, j) / (deviations[i] * deviations[j]);
      correlation(i, j) = i == j && !std::isnan(value) ? 1 : std::clamp(value, -1.0, 1.0);
    }
  }
  return correlation;
}

}  // namespace betahat
