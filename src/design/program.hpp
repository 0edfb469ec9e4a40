// A formula's arithmetic as a flat list of steps, each on whole blocks. A step that occurs twice is one step, so its
// index identifies a quantity: the `x` in `I(x^2)` is the term `x`.
#pragma once

#include <cstddef>
#include <map>
#include <tuple>
#include <vector>

#include "base/wide.hpp"
#include "design/rows.hpp"
#include "formula/formula.hpp"

namespace betahat {

enum class Operation {
  Column,
  Constant,
  /// The index of a level in the data at hand.
  Level,
  // Learned from the data at fit time, and constant from then on.
  Mean,
  Sum,
  Norm,
  Sd,
  // Row by row.
  Add,
  Subtract,
  Multiply,
  Divide,
  Power,
  Less,
  LessOrEqual,
  Equal,
  NotEqual,
  Min,
  Max,
  Log,
  Log2,
  Log10,
  Log1p,
  Exp,
  Sqrt,
  Abs,
  Sin,
  Cos,
  Tan,
};

struct Step {
  Operation operation = Operation::Constant;
  /// Earlier steps.
  std::size_t left = kAbsent;
  std::size_t right = kAbsent;
  Wide value;
  /// What it was first written as, for messages. For a Column, the name; for a Level, the comparison.
  const Expression* origin = nullptr;

  bool isLearned() const { return operation >= Operation::Mean && operation <= Operation::Sd; }
};

class Program {
 public:
  /// Returns the step that gives the expression's value. The expression must outlive the program.
  std::size_t compile(const Expression& expression);
  /// The columns of `poly(x, degree)`: orthogonal over the fitted data, and of length 1.
  std::vector<std::size_t> compileOrthogonal(const Expression& call, int degree);
  std::size_t add(Operation operation, std::size_t left, std::size_t right, const Expression& origin, double value = 0);

  /// For each step, whether the wanted ones are computed from it. What has been learned needs nothing.
  std::vector<char> neededFor(const std::vector<std::size_t>& wanted) const;

  std::vector<Step> steps;

 private:
  std::size_t compileChain(const Expression& chain);
  std::size_t compileCall(const Expression& call);
  std::size_t compilePower(const Expression& power);
  std::size_t constant(double value, const Expression& origin);
  std::size_t centred(std::size_t step, const Expression& origin);

  std::map<std::tuple<Operation, std::size_t, std::size_t, double>, std::size_t> known_;
  /// Steps other than columns and constants.
  std::size_t arithmeticStepCount_ = 0;
};

/// The exponent of a Power if it is written as a small whole number, else 0.
int wholeExponent(const Expression& power);

}  // namespace betahat
