#include "inference/working.hpp"

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "design/catalog.hpp"
#include "inference/covariance.hpp"
#include "inference/new_rows.hpp"

namespace betahat {
namespace {

/// A product of two vectors of coordinates, which is exactly 0 for orthogonal columns.
double productOf(WideView a, WideView b, Index count, double size, Precision precision) {
  const double product = dot(a, b, count, precision).hi;
  return std::abs(product) <= (precision == Precision::Extended ? 1e-26 : 1e-15) * size ? 0 : product;
}

}  // namespace

CrossProducts crossProductsOf(const Model& model, const Estimates& estimates) {
  const Index count = model.coefficientCount();
  const Precision precision = model.solution.factorPrecision();
  const WideMatrix coordinates = designCoordinates(model);
  CrossProducts products{Eigen::MatrixXd(count, count), quadraticForms(estimates.loadings.hi), Eigen::VectorXd(count)};
  if (model.options.standardErrors != StandardErrors::Classical) {
    products.meat =
        model.isRobust() ? quadraticForms(coordinates.hi, model.sandwich.meat) : Eigen::MatrixXd::Zero(count, count);
  }
  const auto normOf = [&](WideView vector) { return std::sqrt(dot(vector.hi, vector.hi, count)); };
  const auto exponentOf = [&](Index j) { return model.layout.exponentOf(j) + model.schema.weightExponent; };
  Eigen::VectorXd norms(count);
  for (Index j = 0; j < count; ++j) norms[j] = normOf(coordinates[j]);
  for (Index j = 0; j < count; ++j) {
    const double xty =
        productOf(coordinates[j], estimates.effects[0], count, norms[j] * normOf(estimates.effects[0]), precision);
    products.xty[j] = std::ldexp(xty, exponentOf(j) + model.residualExponent());
    for (Index i = 0; i < count; ++i) {
      const int exponent = exponentOf(i) + exponentOf(j);
      const bool estimated = model.solution.isKept(i) && model.solution.isKept(j);
      products.xtx(i, j) = std::ldexp(
          productOf(coordinates[i], coordinates[j], std::min(i, j) + 1, norms[i] * norms[j], precision), exponent);
      products.xtxInverse(i, j) = estimated ? std::ldexp(products.xtxInverse(i, j), -exponent) : NAN;
      if (products.meat.size() > 0)
        products.meat(i, j) = std::ldexp(products.meat(i, j), exponent + 2 * model.residualExponent());
    }
  }
  if (model.spansConstant()) {
    const WideView ones = estimates.constant[0];
    const Wide mean =
        dot(ones, estimates.effects[0], count, Precision::Extended) / dot(ones, ones, count, Precision::Extended);
    products.responseMean = std::ldexp(mean.hi, model.responseExponent());
  }
  return products;
}

PickedRows::PickedRows(const DataSource& data, std::vector<std::size_t> rows) : data_(data), rows_(std::move(rows)) {
  for (const std::size_t row : rows_) requireRow("rows", row, data);
}

void PickedRows::read(std::size_t column, std::size_t firstRow, std::span<double> values) const {
  for (std::size_t i = 0; i < values.size(); ++i) data_.read(column, rows_[firstRow + i], values.subspan(i, 1));
}

void writeDesignMatrix(const Model& model, const DataSource& data, ResultSink& sink) {
  const Schema& schema = model.schema;
  const Index count = model.coefficientCount();
  NewRows newRows(model, data);
  Evaluator values(schema.program, schema.rightSteps(), data, {findSources(schema, schema.rightSteps(), data)});
  Encoder plain(schema, model.layout, values, Encoder::Form::Plain);
  plain.rewind(Precision::Double);
  RowWriter out(sink, values.rows(), count + 1);
  while (newRows.next()) {
    const Block& block = *plain.next();
    for (Index j = 0; j < count; ++j) std::copy_n(block.values[j].hi, block.rows, out[j]);
    for (Index i = 0; i < block.rows; ++i)
      out[count][i] = std::ldexp(newRows.projected().leverage[i], -2 * schema.weightExponent);
    for (const Index i : newRows.unusable()) {
      out[count][i] = NAN;
      if (plain.unknownFactorAt(i) != kAbsent || plain.hasUnknownCombination(i)) out.blank(i);
    }
    out.writeBlock();
  }
  out.finish();
}

bool canEvaluate(std::size_t step, const Model& model, const DataSource& data) {
  const auto& steps = model.schema.program.steps;
  const auto needed = model.schema.program.neededFor({step});
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (needed[i] && steps[i].operation == Operation::Column && !findColumn(steps[i].origin->text, data.names()))
      return false;
  }
  return true;
}

void writeStep(std::size_t step, const Model& model, const DataSource& data, ResultSink& sink) {
  Evaluator values(model.schema.program, {step}, data,
                   {.sources = findSources(model.schema, {step}, data), .keepAll = true});
  const UsedRows& rows = values.rows();
  while (values.next()) sink.write(0, rows.rowAt(0), {values[step].hi, static_cast<std::size_t>(rows.count())});
}

}  // namespace betahat
