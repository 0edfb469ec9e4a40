#pragma once

#include <cstddef>
#include <vector>

#include "base/wide_matrix.hpp"

namespace betahat {

/// Some rows of the working columns, each times the root of its weight.
struct Block {
  Index rows = 0;
  Precision precision = Precision::Double;
  /// Stored by column, with zeros from `rows` to `paddedRows()`. The low halves are set only in extended precision.
  WideMatrix values;
  /// Empty if `values` has every column. Otherwise each row holds only what may be non-zero, and this says where.
  Eigen::MatrixXi places;
  /// Null without weights.
  const double* rootWeights = nullptr;

  Index paddedRows() const { return (rows + 7) / 8 * 8; }
  bool isSparse() const { return places.size() > 0; }
};

/// A scattered product in extended precision costs about as much as 30 in the dense kernel.
inline bool paysToBeSparse(std::size_t slots, std::size_t columns) { return 30 * slots * slots < columns * columns; }

/// Rounding to 15 digits has a root mean square error of up to 26 roundoffs, against the 2 allowed for binary rounding.
constexpr double kDecimalToBinaryRatio = 16;

/// Norms to which the rounding error in one column's input data is proportional.
struct InputErrorScale {
  /// The error from rounding to doubles is at most 2 × 2⁻⁵³ × this.
  double binary = 0;
  /// Replaces `binary` where rounding to 15 digits is allowed for. At least `binary`.
  double decimal = 0;
  /// The error from rounding to float32 is at most 2⁻²⁴ × this.
  double float32 = 0;
  /// Equal for columns that are computed from the same data columns; 0 for constants and indicators.
  std::size_t sourceKey = 0;
};

using InputErrorScales = std::vector<InputErrorScale>;

/// A least-squares problem that can be read many times over: the basis columns, then those to be fitted by them.
class BlockSource {
 public:
  virtual ~BlockSource() = default;
  virtual std::size_t rowCount() const = 0;
  virtual Index basisCount() const = 0;
  virtual Index columnCount() const = 0;
  virtual bool isSparse() const = 0;
  /// For each column, given the columns' norms.
  virtual InputErrorScales computeErrorScales(const Eigen::VectorXd& norms) const = 0;
  virtual void rewind(Precision precision) = 0;
  /// Null after the last block.
  virtual const Block* next() = 0;
};

}  // namespace betahat
