// How rows of data become rows of the design matrix. It travels with a model, so that new rows are encoded alike.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "design/program.hpp"
#include "formula/formula.hpp"
#include "table/data_source.hpp"

namespace betahat {

/// A numeric quantity, of which design columns are products and powers. The solver sees it centred where the model
/// allows, and scaled by a power of two to below 1, so that neither offsets nor units cost any digits.
struct Base {
  std::size_t step = 0;
  double centre = 0;
  int plainExponent = 0;
  int centredExponent = 0;
  /// Free of rounding, however large.
  bool exact = false;
  /// The size of the inputs that cancelled in computing it, as in `end - start`. Their rounding is still in it.
  double cancelled = 0;
  /// The part of `cancelled` that comes from columns rounded to float32.
  double cancelledFloat32 = 0;
  /// A column of the data whose values were rounded to float32.
  bool hasFloat32Rounding = false;
  /// False once its inputs are known not to have been rounded to 15 digits.
  bool mayHaveDecimalRounding = true;
  /// A value farther than this from the centre is an outlier. 0 if the base has no outliers.
  double outlierDistance = 0;

  int exponent(bool centred) const { return centred ? centredExponent : plainExponent; }
};

struct Power {
  std::size_t base = 0;
  int degree = 1;
  bool centred = false;
};

/// A product of powers, in order of base.
using Monomial = std::vector<Power>;

struct Factor {
  std::size_t step = 0;
  /// The reference is first.
  std::vector<std::string> levels;
  /// The number that each level stands for. Empty for a categorical column, whose levels are matched by text.
  std::vector<double> values;
  /// The factors that it is nested in, ascending. Empty unless some combination with their levels has no rows.
  std::vector<std::size_t> parents;
  /// The combinations that have rows, sorted: the level of each parent, then its own.
  std::vector<std::vector<std::size_t>> combinations;

  bool isNested() const { return !parents.empty(); }
};

/// What a variable of the formula is: a factor, or one numeric column, or several for `poly()`.
struct Operand {
  std::size_t factor = kAbsent;
  std::vector<Monomial> monomials;
};

/// One of the formula's columns.
struct SourceColumn {
  ColumnKind kind = ColumnKind::Numeric;
  /// Read as a number by some term or offset, so that its range limits prediction.
  bool ranged = false;
  double min = 0;
  double max = 0;
  double mean = 0;
};

struct Schema {
  std::shared_ptr<const Formula> formula;
  std::vector<SourceColumn> sources;
  Program program;
  std::vector<Operand> operands;
  /// The last is the response less the offsets.
  std::vector<Base> bases;
  std::vector<Factor> factors;
  std::size_t leftStep = 0;
  std::size_t offsetStep = kAbsent;
  /// The places of the columns that the right side uses, in order of appearance.
  std::vector<std::size_t> predictors;

  std::size_t rowsGiven = 0;
  std::size_t rowsUsed = 0;
  /// The roots of the weights are scaled by this power of two.
  int weightExponent = 0;
  double sumLogWeights = 0;
  bool constantResponse = false;
  /// By step: its values in a few evenly spaced rows, then its minimum and maximum. Not stored with a model.
  Eigen::MatrixXd sample;

  const Base& response() const { return bases.back(); }
  /// The steps that a row of the design needs, and the offset.
  std::vector<std::size_t> rightSteps() const { return stepsOfRow(false); }
  /// Those and the response.
  std::vector<std::size_t> fittedSteps() const { return stepsOfRow(true); }
  std::vector<std::size_t> stepsOfRow(bool withResponse) const;
};

/// All of a schema that follows from the formula and the kinds of its columns.
Schema compileSchema(std::shared_ptr<const Formula> formula, const std::vector<ColumnKind>& kinds);

}  // namespace betahat
