#include "inference/predict.hpp"

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "design/catalog.hpp"
#include "inference/covariance.hpp"
#include "inference/new_rows.hpp"
#include "solve/kernels.hpp"

namespace betahat {
namespace {

using namespace predicted;

/// z'Mz for each row z of a block.
class RowForms {
 public:
  RowForms(const Eigen::MatrixXd& symmetric, Index size) {
    if (symmetric.size() == 0) return;
    folded_.setZero(size, size);
    for (Index j = 0; j < symmetric.cols(); ++j) {
      for (Index i = 0; i <= j; ++i) folded_(i, j) = (i == j ? 1 : 2) * symmetric(i, j);
    }
  }

  bool isUsed() const { return folded_.size() > 0; }

  const Eigen::VectorXd& of(const Eigen::MatrixXd& z, Index rows) {
    product_.resize(z.rows(), z.cols());
    multiplyByUpper(z, (rows + 7) / 8 * 8, folded_, product_);
    forms_.setZero(rows);
    for (Index j = 0; j < z.cols(); ++j) {
      for (Index i = 0; i < rows; ++i) forms_[i] += z(i, j) * product_(i, j);
    }
    return forms_;
  }

 private:
  Eigen::MatrixXd folded_, product_;
  Eigen::VectorXd forms_;
};

/// The reciprocal of each new row's weight, in the solver's units.
class NewWeights {
 public:
  NewWeights(const Model& model, const DataSource& data, const PredictOptions& options, Notes& notes)
      : data_(data), unit_(std::ldexp(1, 2 * model.schema.weightExponent)), fixed_(options.weight.value_or(1)) {
    const auto& fitted = model.options.weights;
    if (options.weightColumn) {
      source_ = findWeights(*options.weightColumn, data);
    } else if (fitted && !options.weight) {
      if (findColumn(*fitted, data.names()))
        source_ = findWeights(*fitted, data);
      else
        notes.push_back({"assumed-weight",
                         concat({"The new rows have no ", inQuotes(*fitted),
                                 ", so their prediction intervals are for a weight of 1."}),
                         fitted});
    }
  }

  void write(const UsedRows& rows, double* reciprocals) {
    if (source_ == kAbsent) {
      std::fill_n(reciprocals, rows.count(), unit_ / fixed_);
      return;
    }
    read_.resize(rows.rowAt(rows.count() - 1) + 1 - rows.rowAt(0));
    data_.read(source_, rows.rowAt(0), read_);
    for (Index i = 0; i < rows.count(); ++i) {
      const double weight = read_[rows.rowAt(i) - rows.rowAt(0)];
      if (weight < 0 || std::isinf(weight)) refuseValue(data_.names()[source_], weight, rows.rowAt(i));
      reciprocals[i] = weight > 0 ? unit_ / weight : NAN;
    }
  }

 private:
  const DataSource& data_;
  double unit_;
  double fixed_;
  std::size_t source_ = kAbsent;
  std::vector<double> read_;
};

void flagExtrapolation(const Model& model, const NewRows& newRows, double* flags) {
  const UsedRows& rows = newRows.rows();
  const Index count = rows.count();
  // The margin keeps the fitted row of greatest leverage from exceeding itself by rounding.
  const double limit = model.solution.greatestLeverage * (1 + 1e-7);
  const double* leverage = newRows.projected().leverage.data();
  for (Index i = 0; i < count; ++i) flags[i] = leverage[i] > limit ? 1 : 0;
  for (const std::size_t place : model.schema.predictors) {
    const SourceColumn source = model.schema.sources[place];
    if (!source.ranged) continue;
    const double* values = rows.column(place);
    for (Index i = 0; i < count; ++i) flags[i] = values[i] < source.min || values[i] > source.max ? 1 : flags[i];
  }
}

/// Expects the variance of the mean and the reciprocal weight, in the solver's units, in the standard errors' places.
void writeIntervals(const Model& model, const NewRows& newRows, double critical, RowWriter& out) {
  const Schema& schema = model.schema;
  const Index count = newRows.rows().count();
  const double scale = std::ldexp(1, model.responseExponent()), mse = model.mse();
  const double centre = model.formula().intercept ? schema.response().centre : 0;
  const double* negatedFit = newRows.projected().z.col(model.layout.response()).data();
  double *fitted = out[Fitted], *mean = out[StdErrorMean], *single = out[StdErrorPrediction];
  for (Index i = 0; i < count; ++i) fitted[i] = centre - negatedFit[i] * scale;
  for (Index i = 0; i < count && schema.offsetStep != kAbsent; ++i)
    fitted[i] += newRows.values()[schema.offsetStep].hi[i];
  for (Index i = 0; i < count; ++i) {
    single[i] = std::sqrt(mean[i] + mse * single[i]) * scale;
    mean[i] = std::sqrt(mean[i]) * scale;
  }
  for (const auto& [bound, stdError] : {std::pair(ConfidenceLower, mean), std::pair(PredictionLower, single)}) {
    double *lower = out[bound], *upper = out[bound + 1];
    for (Index i = 0; i < count; ++i) {
      lower[i] = fitted[i] - critical * stdError[i];
      upper[i] = fitted[i] + critical * stdError[i];
    }
  }
}

}  // namespace

void predict(const Model& model, const DataSource& data, const PredictOptions& options, ResultSink& sink,
             Notes& notes) {
  const double critical =
      criticalValue(options.confidenceLevel.value_or(model.options.confidenceLevel), model.dfTests());
  const double mse = model.mse();
  NewRows newRows(model, data);
  NewWeights weights(model, data, options, notes);
  RowForms meat(model.sandwich.meat, model.solution.size()), unknown(model.sandwich.unknown, model.solution.size());
  const UsedRows& rows = newRows.rows();
  RowWriter out(sink, rows, Count);
  RowTally extrapolated, unknownVariance;
  while (newRows.next()) {
    const Index count = rows.count();
    const Projector& projected = newRows.projected();
    double* variance = out[StdErrorMean];
    const double* forms = meat.isUsed() ? meat.of(projected.z, count).data() : projected.leverage.data();
    const double factor = meat.isUsed() ? 1 : mse;
    for (Index i = 0; i < count; ++i) variance[i] = factor * std::max(forms[i], 0.0);
    if (model.sandwich.hasFactor()) computeFactorVariances(model.sandwich, projected, variance);
    if (unknown.isUsed()) {
      const Eigen::VectorXd& parts = unknown.of(projected.z, count);
      for (Index i = 0; i < count; ++i) {
        if (!restsOnSoleRow(parts[i], projected.leverage[i])) continue;
        variance[i] = NAN;
        unknownVariance.add(rows.rowAt(i));
      }
    }
    weights.write(rows, out[StdErrorPrediction]);
    writeIntervals(model, newRows, critical, out);
    flagExtrapolation(model, newRows, out[Extrapolation]);
    for (const Index i : newRows.unusable()) out.blank(i);
    for (Index i = 0; i < count; ++i) {
      if (out[Extrapolation][i] == 1) extrapolated.add(rows.rowAt(i));
    }
    out.writeBlock();
  }
  out.finish();

  newRows.addNotes(notes);
  const auto add = [&](const char* code, const RowTally& tally, std::string_view before, std::string_view after) {
    if (tally.count > 0) notes.push_back({code, concat({before, rowsText(tally), after}), {}, tally.rows});
  };
  add("leverage-one", unknownVariance, "There are no robust intervals for ",
      ", where the fit rests on a row of leverage 1.");
  add("extrapolation", extrapolated, "The values in ",
      " lie beyond those fitted, alone or in combination. The model may not hold there.");
}

}  // namespace betahat
