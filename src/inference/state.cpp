#include "inference/state.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "design/nested_factors.hpp"

namespace betahat {
namespace {

[[noreturn]] void refuseState() {
  throw Error("bad-value", "The model's state is damaged. Pass a model as fit returned it, or its JSON unchanged.");
}

/// Catches a state that was edited or rounded on its way, which would otherwise predict wrong values quietly.
double checksumOf(std::span<const double> numbers, const std::vector<std::string>& texts, int version) {
  std::uint64_t hash = version - 1;
  const auto mix = [&](std::uint64_t word) { hash = (std::rotl(hash, 23) ^ word) * 0x9E3779B97F4A7C15; };
  for (const double number : numbers) mix(std::bit_cast<std::uint64_t>(number + 0.0));
  for (const auto& text : texts) {
    mix(text.size());
    for (const unsigned char byte : text) mix(byte);
  }
  return static_cast<double>(hash >> 32);
}

/// Reads or writes, so that the format is described once.
class Archive {
 public:
  Archive(State& state, bool loading) : state_(state), loading_(loading) {}

  void number(double& value) {
    if (!loading_) return state_.numbers.push_back(value);
    if (nextNumber_ == state_.numbers.size() || !std::isfinite(state_.numbers[nextNumber_])) refuseState();
    value = state_.numbers[nextNumber_++];
  }

  template <class Whole>
  void whole(Whole& value, double least, double most) {
    auto held = static_cast<double>(value);
    number(held);
    if (held < least || held > most) refuseState();
    value = static_cast<Whole>(static_cast<long long>(held));
  }

  void flag(bool& value) { whole(value, 0, 1); }
  void count(std::size_t& value) { whole(value, 0, 0x1p31); }
  void exponent(int& value) { whole(value, -1100, 1100); }

  void text(std::string& value) {
    if (!loading_) return state_.texts.push_back(value);
    if (nextText_ == state_.texts.size()) refuseState();
    value = std::move(state_.texts[nextText_++]);
  }

  /// The length of a list whose items follow.
  template <class List>
  void length(List& list) {
    std::size_t size = list.size();
    whole(size, 0, loading_ ? state_.numbers.size() + state_.texts.size() : size);
    list.resize(size);
  }

  /// A square matrix's upper triangle, from column `first`.
  void upper(Eigen::MatrixXd& matrix, Index first = 0) {
    for (Index j = first; j < matrix.cols(); ++j) {
      for (Index i = 0; i <= j; ++i) number(matrix(i, j));
    }
  }

  void symmetricOrEmpty(Eigen::MatrixXd& matrix, Index size) {
    bool present = matrix.size() > 0;
    flag(present);
    if (present) matrix.resize(size, size);
    upper(matrix);
    for (Index j = 0; j < matrix.cols(); ++j) {
      for (Index i = 0; i < j; ++i) matrix(j, i) = matrix(i, j);
    }
  }

  bool isLoading() const { return loading_; }
  int getVersion() const { return state_.version; }
  /// Whether anything but the checksum is left to read.
  bool hasUnreadNumbers() const { return nextNumber_ + 1 < state_.numbers.size(); }

 private:
  State& state_;
  bool loading_;
  std::size_t nextNumber_ = 0;
  std::size_t nextText_ = 0;
};

/// The formula's columns as they were at fit time.
class StoredCatalog final : public ColumnCatalog {
 public:
  StoredCatalog() = default;
  explicit StoredCatalog(const Schema& schema) : text_(schema.formula->text) {
    // In the data's order, which is the order of the terms that `.` gives.
    const auto& columns = schema.formula->columns;
    std::vector<std::size_t> places;
    places.reserve(columns.size());
    names_.reserve(columns.size());
    kinds_.reserve(columns.size());
    inDot_.reserve(columns.size());
    for (std::size_t place = 0; place < columns.size(); ++place) {
      if (places.size() <= columns[place].source) places.resize(columns[place].source + 1, kAbsent);
      places[columns[place].source] = place;
    }
    for (const std::size_t place : places) {
      if (place == kAbsent) continue;
      names_.push_back(columns[place].name);
      kinds_.push_back(schema.sources[place].kind);
      inDot_.push_back(columns[place].inDot);
    }
  }

  void transfer(Archive& archive) {
    archive.text(text_);
    archive.length(names_);
    kinds_.resize(names_.size());
    inDot_.resize(names_.size());
    for (std::size_t i = 0; i < names_.size(); ++i) {
      archive.text(names_[i]);
      archive.whole(kinds_[i], 0, static_cast<double>(ColumnKind::Date));
      archive.whole(inDot_[i], 0, 1);
    }
  }

  Schema compile(FormulaVersion version) {
    Notes unused;
    Formula formula = parseFormula(text_, *this, unused, version);
    if (formula.columns.size() != names_.size()) refuseState();
    std::vector<ColumnKind> kinds;
    kinds.reserve(formula.columns.size());
    for (const auto& column : formula.columns) kinds.push_back(kinds_[column.source]);
    return compileSchema(std::make_shared<const Formula>(std::move(formula)), kinds);
  }

  const std::vector<std::string>& names() const override { return names_; }
  bool isCategorical(std::size_t column) const override { return kinds_[column] == ColumnKind::Categorical; }
  bool inDot(std::size_t column) override { return inDot_[column]; }

 private:
  std::string text_;
  std::vector<std::string> names_;
  std::vector<ColumnKind> kinds_;
  std::vector<char> inDot_;
};

void transfer(Archive& archive, FitOptions& options) {
  archive.number(options.confidenceLevel);
  archive.flag(options.normal);
  archive.whole(options.standardErrors, 0, static_cast<double>(StandardErrors::HC3));
  bool weighted = options.weights.has_value();
  archive.flag(weighted);
  if (weighted) archive.text(options.weights ? *options.weights : options.weights.emplace());
  archive.length(options.excluded);
  for (auto& row : options.excluded) archive.count(row);
  if (!std::ranges::is_sorted(options.excluded)) refuseState();
}

void transfer(Archive& archive, Schema& schema) {
  archive.count(schema.rowsGiven);
  archive.count(schema.rowsUsed);
  archive.exponent(schema.weightExponent);
  archive.number(schema.sumLogWeights);
  archive.flag(schema.constantResponse);
  for (auto& source : schema.sources) {
    if (!source.ranged) continue;
    archive.number(source.min);
    archive.number(source.max);
  }
  for (auto& step : schema.program.steps) {
    if (!step.isLearned()) continue;
    archive.number(step.value.hi);
    archive.number(step.value.lo);
  }
  for (auto& base : schema.bases) {
    archive.number(base.centre);
    archive.exponent(base.plainExponent);
    archive.exponent(base.centredExponent);
  }
  for (auto& factor : schema.factors) {
    archive.length(factor.levels);
    archive.length(factor.values);
    if (factor.levels.size() < 2 || factor.values.size() > factor.levels.size()) refuseState();
    for (auto& level : factor.levels) archive.text(level);
    for (auto& value : factor.values) archive.number(value);
  }
}

void transferCombinations(Archive& archive, Schema& schema) {
  for (std::size_t index = 0; index < schema.factors.size(); ++index) {
    Factor& factor = schema.factors[index];
    archive.length(factor.combinations);
    if (factor.combinations.empty()) continue;
    if (archive.isLoading()) factor.parents = findParentFactors(schema, index);
    for (auto& levels : factor.combinations) {
      levels.resize(factor.parents.size() + 1);
      for (std::size_t i = 0; i < levels.size(); ++i) {
        const Factor& owner = i < factor.parents.size() ? schema.factors[factor.parents[i]] : factor;
        archive.whole(levels[i], 0, owner.levels.size() - 1.0);
      }
    }
  }
}

void transfer(Archive& archive, Solution& solution) {
  archive.number(solution.greatestLeverage);
  archive.number(solution.fitError);
  for (auto& column : solution.columns) {
    archive.flag(column.determined);
    archive.flag(column.extended);
    archive.number(column.norm);
    archive.number(column.residualNorm);
    archive.number(column.tolerance);
  }
  archive.upper(solution.transform.hi);
  archive.upper(solution.transform.lo, solution.factorPrecision() == Precision::Extended ? 0 : solution.basisCount);
}

/// Optional, and so last in the state.
void transferSandwichFactor(Archive& archive, Sandwich& sandwich, Index size) {
  if (archive.isLoading() ? !archive.hasUnreadNumbers() : !sandwich.hasFactor()) return;
  Index columnCount = sandwich.factor.hi.cols();
  // One for each coefficient, and one for each row of leverage near 1, of which LeverageProjector takes 2 × size.
  archive.whole(columnCount, 1, 3 * size);
  if (archive.isLoading()) sandwich.factor = WideMatrix(size, columnCount);
  archive.number(sandwich.factorNoise);
  for (Index i = 0; i < sandwich.factor.hi.size(); ++i) {
    archive.number(sandwich.factor.hi(i));
    archive.number(sandwich.factor.lo(i));
  }
}

void transfer(Archive& archive, Model& model) {
  StoredCatalog catalog = archive.isLoading() ? StoredCatalog() : StoredCatalog(model.schema);
  catalog.transfer(archive);
  if (archive.isLoading())
    model.schema = catalog.compile(archive.getVersion() == 1 ? FormulaVersion::V1 : FormulaVersion::V2);
  transfer(archive, model.options);
  transfer(archive, model.schema);
  if (archive.getVersion() >= 2) transferCombinations(archive, model.schema);
  if (archive.isLoading()) {
    model.layout = layOut(model.schema);
    const Index size = model.layout.columns.size();
    model.solution = {model.coefficientCount(), WideMatrix(size, size), std::vector<SolvedColumn>(size)};
  }
  transfer(archive, model.solution);
  archive.symmetricOrEmpty(model.sandwich.meat, model.coefficientCount());
  archive.symmetricOrEmpty(model.sandwich.unknown, model.coefficientCount());
  transferSandwichFactor(archive, model.sandwich, model.solution.size());
}

}  // namespace

State saveModel(const Model& model) {
  State state;
  state.numbers.reserve(64 + model.solution.size() * (model.solution.size() + 12));
  state.texts.reserve(model.schema.sources.size() + 2);
  Archive archive(state, false);
  // Saving writes back only the values that it has just read.
  transfer(archive, const_cast<Model&>(model));
  state.numbers.push_back(checksumOf(state.numbers, state.texts, state.version));
  return state;
}

Model loadModel(State state) {
  const std::span<const double> numbers = state.numbers;
  if (numbers.empty() || numbers.back() != checksumOf(numbers.first(numbers.size() - 1), state.texts, state.version))
    refuseState();
  Archive archive(state, true);
  Model model;
  transfer(archive, model);
  return model;
}

}  // namespace betahat
