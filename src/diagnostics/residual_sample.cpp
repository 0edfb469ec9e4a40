#include "diagnostics/residual_sample.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/fitted_rows.hpp"

namespace betahat {

ResidualSample collectResiduals(const Model& model, const DataSource& data) {
  FittedRows rows(model, data);
  WideMatrix effects(model.coefficientCount());
  model.solution.coordinatesOf(model.layout.response(), effects[0]);
  const double responseScale = std::ldexp(1, -model.responseExponent());
  ResidualSample sample;
  for (auto* values :
       {&sample.residuals, &sample.leverages, &sample.complements, &sample.fitted, &sample.linearPredictor})
    values->reserve(model.schema.rowsUsed);
  while (rows.next()) {
    const LeverageProjector& projected = rows.projected();
    const double* response = rows.values()[model.schema.leftStep].hi;
    for (Index i = 0; i < rows.rows().count(); ++i) {
      double projection = 0;
      for (Index j = 0; j < model.coefficientCount(); ++j) projection += projected.z(i, j) * effects.hi(j);
      sample.residuals.push_back(rows.residuals()[i]);
      sample.leverages.push_back(projected.leverage[i]);
      sample.complements.push_back(projected.complement[i]);
      sample.fitted.push_back(response[i] * responseScale - rows.residuals()[i] / rows.rootWeight(i));
      sample.linearPredictor.push_back(projection / rows.rootWeight(i));
      sample.dataRows.push_back(rows.rows().rowAt(i));
    }
  }
  return sample;
}

Eigen::MatrixXd collectBasis(const Model& model, const DataSource& data) {
  FittedRows rows(model, data);
  Eigen::MatrixXd basis;
  basis.resize(model.schema.rowsUsed, model.solution.rank());
  for (Index firstRow = 0; rows.next(); firstRow += rows.rows().count()) {
    for (Index j = 0, column = 0; j < model.coefficientCount(); ++j) {
      if (model.solution.isKept(j))
        std::copy_n(&rows.projected().z(0, j), rows.rows().count(), &basis(firstRow, column++));
    }
  }
  return basis;
}

void subtractProjection(const Eigen::MatrixXd& basis, double* values) {
  for (Index j = 0; j < basis.cols(); ++j) {
    const double* column = &basis(0, j);
    addMultiple({values}, {-dot(column, values, basis.rows())}, {column}, basis.rows(), Precision::Double);
  }
}

}  // namespace betahat
