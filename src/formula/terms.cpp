#include "formula/terms.hpp"

#include <algorithm>
#include <iterator>

#include "base/limits.hpp"
#include "base/wording.hpp"

namespace betahat {
namespace {

/// Enough to take one of the widest tables through `.` many times over, and done in a fraction of a second.
constexpr std::size_t kMostSteps = 2'000'000;

Term productOf(const Term& a, const Term& b) {
  Term product;
  std::ranges::set_union(a, b, std::back_inserter(product));
  return product;
}

}  // namespace

void refuseTermCount() {
  throw Error("too-large",
              concat({"The formula expands to more terms than the limit of ", grouped(limits::kCoefficients),
                      " coefficients allows. Use fewer columns, or fewer interactions."}));
}

void TermList::add(const Term& term) {
  if (!known_.insert(term).second) return;
  // More than a model may have, since a later `-` can take some away.
  if (terms_.size() == limits::kColumns) refuseTermCount();
  terms_.push_back(term);
}

void TermList::add(const TermList& other) {
  for (const auto& term : other.terms_) add(term);
}

bool TermList::remove(const TermList& other) {
  for (const auto& term : other.terms_) known_.erase(term);
  return std::erase_if(terms_, [&](const Term& term) { return other.known_.contains(term); }) > 0;
}

bool contains(const Term& whole, const Term& part) { return std::ranges::includes(whole, part); }

void TermMultiplier::spend(std::size_t steps) {
  spent_ += steps;
  if (spent_ > kMostSteps) refuseTermCount();
}

TermList TermMultiplier::multiplyLists(const TermList& left, const TermList& right, bool createsPowers) {
  TermList products;
  for (const auto& a : left.terms()) {
    for (const auto& b : right.terms()) {
      spend(a.size() + b.size());
      products.add(createsPowers ? variables_.multiply(a, b) : productOf(a, b));
      spend(variables_.takeStepCount());
    }
  }
  return products;
}

TermList TermMultiplier::interact(const TermList& left, const TermList& right) {
  return multiplyLists(left, right, version_ != FormulaVersion::V1);
}

TermList TermMultiplier::cross(TermList left, const TermList& right) {
  const TermList products = interact(left, right);
  left.add(right);
  left.add(products);
  return left;
}

TermList TermMultiplier::nest(TermList outer, const TermList& inner) {
  Term all;
  for (const auto& term : outer.terms()) {
    all = productOf(all, term);
    spend(all.size() / 16);
  }
  outer.add(interact(TermList(all), inner));
  return outer;
}

TermList TermMultiplier::power(const TermList& base, double exponent) {
  TermList result = base;
  for (std::size_t order = 1, before = 0; order < exponent && result.terms().size() > before; ++order) {
    before = result.terms().size();
    result = multiplyLists(base, result, false);
  }
  return result;
}

}  // namespace betahat
