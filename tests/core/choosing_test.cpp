#include <bit>
#include <random>

#include "choosing/add_gains.hpp"
#include "choosing/compare.hpp"
#include "choosing/drop_costs.hpp"
#include "choosing/hypothesis.hpp"
#include "choosing/restriction.hpp"
#include "choosing/select.hpp"
#include "written_data.hpp"

namespace betahat {
namespace {

/// Orthogonal columns of length √8, on which y has the coefficients 3, 2 and 1 and leaves an SSE of 8.
WrittenData factorial() {
  return {{"a", {-1, 1, -1, 1, -1, 1, -1, 1}},
          {"b", {-1, -1, 1, 1, -1, -1, 1, 1}},
          {"c", {-1, -1, -1, -1, 1, 1, 1, 1}},
          {"y", {-7, 1, -1, 3, -3, 1, -1, 7}}};
}

/// Correlated columns a, b, …, of which y depends on every other one.
WrittenData simulated(unsigned seed, int count) {
  std::mt19937 generator(seed);
  const auto noisy = [&](Values values) {
    for (double& value : values) value += generator() / 0x1p32;
    return values;
  };
  const Values shared = noisy(Values(30));
  Values y = noisy(Values(30));
  WrittenData data{};
  for (int j = 0; j < count; ++j) {
    const Values x = noisy(shared);
    for (std::size_t i = 0; i < y.size(); ++i) y[i] += j % 2 * x[i];
    data.add({std::string(1, 'a' + j), x});
  }
  data.add({"y", y});
  return data;
}

double sseOf(const DataSource& data, unsigned columnBits) {
  std::string formula = "y ~ 1";
  for (std::size_t j = 0; j < data.names().size(); ++j) {
    if (columnBits >> j & 1) formula += " + " + data.names()[j];
  }
  const Model model = fitted(data, formula).model;
  return model.userSumOfSquares(model.sse());
}

Selection selected(const DataSource& data, const std::string& formula, SearchMethod method) {
  Notes notes;
  const std::vector<std::string> formulas{formula};
  return selectModels(SharedRows(data, formulas, {}, notes), method, Criterion::Aic, notes);
}

}  // namespace

TEST_CASE("A restriction becomes weights and a constant") {
  std::vector<Restriction> found;
  parseRestrictions("2(x - g[(0,1]])/4 + 1 = `(Intercept)` = -3", {"(Intercept)", "x", "g[(0,1]]"}, found);
  REQUIRE(found.size() == 2);
  CHECK(found[0].weights == Values{-1, 0.5, -0.5, 1});
  CHECK(found[1].weights == Values{1, 0, 0, 3});
}

TEST_CASE("A restriction that is cut short anywhere is read or refused") {
  const std::string text = "−2 `a\\`b`:g[é'] + I(x^2)/(1e3) == \"q\" ≥ `\\";
  for (std::size_t first = 0; first < text.size(); ++first) {
    for (std::size_t length = 0; first + length <= text.size(); ++length) {
      std::vector<Restriction> found;
      const std::string code =
          codeThrownBy([&] { parseRestrictions(text.substr(first, length), {"`a\\`b`:g[é']", "I(x^2)"}, found); });
      CHECK((code == "nothing" ? !found.empty() : code == "formula-syntax" || code == "unknown-column"));
    }
  }
}

TEST_CASE("The extra sum of squares and Wald's test agree with a balanced design") {
  const WrittenData data = factorial();
  Notes notes;
  const std::vector<std::string> formulas{"y ~ a", "y ~ a + I(b + c) + c", "y ~ I(a + b)"};
  const auto models = compare(SharedRows(data, formulas, {}, notes), Denominator::Largest, notes);
  checkClose({models[1].test.df, models[1].test.sumSq, models[1].test.statistic}, {2, 40, 10});
  checkClose({models[2].test.df, models[2].test.sumSq, models[2].test.statistic}, {-2, -12, 3});
  const Model model = fitted(data, "y ~ a + b + c").model;
  checkClose({testHypothesis(model, {"b = c = 0"}, notes).statistic}, {10});
  checkClose({testHypothesis(model, {"a = b", "c = 0"}, notes).statistic}, {3});
}

TEST_CASE("A term needs each term that divides it") {
  const Marginality marginality(fitted(simulated(1, 2), "y ~ I(a^3) + I(a^2) + a + b + I(a * b)").model);
  CHECK(marginality.order() == Indexes{2, 1, 0, 3, 4});
  CHECK((marginality.needs(0, 1) && marginality.needs(0, 2) && marginality.needs(4, 3)));
  CHECK_FALSE((marginality.needs(4, 1) || marginality.needs(2, 0) || marginality.needs(2, 2)));
}

TEST_CASE("Each search of a balanced design takes the terms by the size of their effects") {
  const Selection forward = selected(factorial(), "y ~ c + b + a + I(2 * a)", SearchMethod::Forward);
  const Selection exhaustive = selected(factorial(), "y ~ c + b + a + I(2 * a)", SearchMethod::Exhaustive);
  for (const auto& [candidates, first] : {std::pair(forward.candidates, 1), std::pair(exhaustive.candidates, 0)}) {
    checkClose({candidates[first].sse, candidates[first + 1].sse, candidates[first + 2].sse}, {48, 16, 8});
    checkClose({candidates[first].cp, candidates[first + 1].cp, candidates[first + 2].cp}, {20, 6, 4});
  }
  CHECK(forward.best.formula == "y ~ c + b + a");
  CHECK(exhaustive.best.formula == "y ~ c + b + a");
}

TEST_CASE("The bounds hold for every subset, and the search finds the least SSE of each size") {
  constexpr int kCount = 10;
  const WrittenData data = simulated(2, kCount);
  const Fit full = fitted(data, "y ~ .");
  const TermSpace space(full, Criterion::Aic);
  DropCosts drops;
  drops.measure(space.all);
  AddGains adds;
  adds.measure(space.all, AddGains::kMostColumns);

  const double fullSse = sseOf(data, (1 << kCount) - 1), total = sseOf(data, 0);
  Values least(kCount, total);
  for (unsigned bits = 1; bits < 1 << kCount; ++bits) {
    const double sse = sseOf(data, bits);
    least[std::popcount(bits) - 1] = std::min(least[std::popcount(bits) - 1], sse);
    double shares = 0;
    for (int j = 0; j < kCount; ++j) shares += bits >> j & 1 ? 0 : drops.costs[j] / drops.overlap;
    REQUIRE(fullSse + full.model.userSumOfSquares(shares) <= sse);
  }
  for (Index k = 0; k < AddGains::kMostColumns; ++k) {
    const double ratio = full.model.userSumOfSquares(adds.gains[k]) / (total - least[k]);
    CHECK((ratio >= 1 && ratio < 1.0001));
  }
  Values found;
  for (const auto& candidate : selected(data, "y ~ .", SearchMethod::Exhaustive).candidates)
    found.push_back(candidate.sse);
  checkClose(found, least);
}

TEST_CASE("A search that outruns its budget is refused") {
  SearchBudget budget(SearchMethod::Exhaustive, 40);
  budget.spend(1e9);
  CHECK(codeThrownBy([&] { budget.spend(1e10); }) == "too-large");
}

}  // namespace betahat
