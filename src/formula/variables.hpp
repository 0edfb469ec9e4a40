// The distinct variables of a formula under expansion, and the powers that crossing one with itself creates.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "formula/formula.hpp"

namespace betahat {

class VariableTable {
 public:
  /// `formula` supplies the text and the columns, and must outlive the table.
  explicit VariableTable(const Formula& formula) : formula_(formula) {}

  /// Returns the index of the variable with this expression's label, which is added if it is new.
  std::size_t add(Expression expression);
  /// Returns size() if no variable has this label.
  std::size_t find(const std::string& label) const;
  std::size_t size() const { return variables_.size(); }
  Variable& operator[](std::size_t index) { return variables_[index]; }

  bool isFactor(std::size_t index) const;

  /// The product `left:right`. A numeric variable that occurs in both becomes its power; a factor occurs once.
  /// Not inlined, so that it stays compiled for size.
  [[gnu::noinline]] Term multiply(const Term& left, const Term& right);
  /// The work of merging powers since the last call, for the caller's budget.
  std::size_t takeStepCount() { return std::exchange(stepCount_, 0); }

 private:
  /// Replaces the powers of the base of variable `index` in `operands` by their product. Returns false if there is one.
  bool mergePowers(std::size_t index, std::vector<std::size_t>& operands);

  const Formula& formula_;
  std::vector<Variable> variables_;
  std::map<std::string, std::size_t> indexByLabel_;
  /// Per variable, whether mergePowers produced it. `x:x:x` is then `I(x^3)`, while `x:I(x^2)` keeps R's label.
  std::vector<char> isMergedPower_;
  std::size_t stepCount_ = 0;
};

/// `I(power)`, for an expression of the syntax Power.
Expression wrapPower(Expression power);

}  // namespace betahat
