// The algebra of terms. A list keeps the order in which its terms first arose, and holds none twice.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "formula/formula.hpp"
#include "formula/variables.hpp"

namespace betahat {

class TermList {
 public:
  TermList() = default;
  explicit TermList(const Term& term) { add(term); }

  const std::vector<Term>& terms() const { return terms_; }
  void add(const Term& term);
  void add(const TermList& other);
  /// Returns whether any was there.
  bool remove(const TermList& other);

 private:
  std::vector<Term> terms_;
  std::set<Term> known_;
};

/// Whether every variable of `part` is in `whole`.
bool contains(const Term& whole, const Term& part);

/// Multiplies lists within a budget of work, so that `(a + … + z)^26` is refused at once.
class TermMultiplier {
 public:
  TermMultiplier(VariableTable& variables, FormulaVersion version) : variables_(variables), version_(version) {}

  /// `a:b`.
  TermList interact(const TermList& left, const TermList& right);
  /// `a * b`.
  TermList cross(TermList left, const TermList& right);
  /// `a / b`.
  TermList nest(TermList outer, const TermList& inner);
  /// `(a + b)^2`: interactions of distinct variables, so no squares.
  TermList power(const TermList& base, double exponent);
  /// Counts other work on terms against the budget.
  void spend(std::size_t steps);

 private:
  TermList multiplyLists(const TermList& left, const TermList& right, bool createsPowers);

  VariableTable& variables_;
  FormulaVersion version_;
  std::size_t spent_ = 0;
};

[[noreturn]] void refuseTermCount();

}  // namespace betahat
