#include "formula/variables.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/wording.hpp"
#include "formula/calls.hpp"

namespace betahat {
namespace {

/// Keeps sums of exponents exact.
constexpr double kMaxMergedExponent = 1e6;
/// One product of thousands of repeated variables would otherwise take cubic time.
constexpr std::size_t kMaxStepsPerProduct = 1'000'000;

struct IntegerPower {
  const Expression* base;
  double exponent;
};

/// `I(x^3)` gives `x` and 3. Any other expression is its own first power.
IntegerPower splitPower(const Expression& expression) {
  if (!expression.isCall("I") || expression.parts[0].syntax != Syntax::Power) return {&expression, 1};
  const auto& parts = expression.parts[0].parts;
  const double exponent = parts[1].syntax == Syntax::Number ? parts[1].number : 0;
  if (exponent < 1 || exponent > kMaxMergedExponent || exponent != std::floor(exponent)) return {&expression, 1};
  return {parts.data(), exponent};
}

}  // namespace

Expression wrapPower(Expression power) {
  Expression call{.syntax = Syntax::Call, .text = "I", .position = power.position};
  power.lead.clear();
  call.parts.push_back(std::move(power));
  return call;
}

std::size_t VariableTable::add(Expression expression) {
  expression.lead.clear();
  std::string label = labelOf(expression);
  const auto [entry, isNew] = indexByLabel_.emplace(label, variables_.size());
  if (isNew) variables_.push_back({std::move(expression), std::move(label)});
  return entry->second;
}

std::size_t VariableTable::find(const std::string& label) const {
  const auto found = indexByLabel_.find(label);
  return found == indexByLabel_.end() ? size() : found->second;
}

bool VariableTable::isFactor(std::size_t index) const {
  const Expression& expression = variables_[index].expression;
  const Expression& inner = unwrapped(expression);
  return expression.isCall("factor") || inner.syntax == Syntax::Comparison ||
         (inner.syntax == Syntax::Name && formula_.columns[inner.column].categorical);
}

Term VariableTable::multiply(const Term& left, const Term& right) {
  Term product;
  std::ranges::merge(left, right, std::back_inserter(product));
  for (std::size_t i = 0; i < product.size();) {
    const std::size_t index = product[i];
    const bool isRepeated = i + 1 < product.size() && product[i + 1] == index;
    const bool isMerged = index < isMergedPower_.size() && isMergedPower_[index];
    if (isRepeated && isFactor(index)) {
      product.erase(product.begin() + i);
    } else if ((isRepeated || isMerged) && mergePowers(index, product)) {
      // Merging removes operands on either side of `i`.
      i = 0;
    } else {
      ++i;
    }
    if (stepCount_ > kMaxStepsPerProduct) throw Error("too-large", "A term of the formula has too many powers.");
  }
  return product;
}

bool VariableTable::mergePowers(std::size_t index, std::vector<std::size_t>& operands) {
  const Expression& base = *splitPower(variables_[index].expression).base;
  if (standsAlone(base)) {
    refuseAt(formula_.text, base.position,
             concat({variables_[index].label, " is crossed with itself, but ", base.text,
                     "() has no square. Write it once in each term."}));
  }
  const std::string baseLabel = labelOf(base);
  // Labels cost time, and each new power copies its base.
  stepCount_ += operands.size() + baseLabel.size();
  Term others;
  double exponent = 0;
  for (const std::size_t operand : operands) {
    const Variable& variable = variables_[operand];
    const IntegerPower power = splitPower(variable.expression);
    const bool hasBase =
        power.base == &variable.expression ? variable.label == baseLabel : labelOf(*power.base) == baseLabel;
    if (hasBase && !isFactor(operand))
      exponent += power.exponent;
    else
      others.push_back(operand);
  }
  if (others.size() + 1 == operands.size()) return false;

  Expression power{.syntax = Syntax::Power, .position = base.position};
  power.parts.push_back(base);
  power.parts.push_back({.text = numberText(exponent), .number = exponent, .lead = "^", .position = base.position});
  const std::size_t merged = add(wrapPower(std::move(power)));
  isMergedPower_.resize(size());
  isMergedPower_[merged] = true;
  others.insert(std::ranges::upper_bound(others, merged), merged);
  operands = std::move(others);
  return true;
}

}  // namespace betahat
