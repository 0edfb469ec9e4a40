// Wide arithmetic, the kernels and the factorization.
#include <random>

#include <Eigen/QR>
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "inference/summary.hpp"
#include "solve/factorizer.hpp"
#include "solve/kernels.hpp"
#include "written_data.hpp"

using namespace betahat;
using Eigen::MatrixXd;
using Eigen::VectorXd;

namespace {

using Precise = boost::multiprecision::cpp_bin_float_50;

/// Uniform on (-1, 1). The standard's distributions differ between libraries; its engines do not.
MatrixXd drawn(Index rows, Index columns, std::mt19937_64& engine) {
  MatrixXd matrix(rows, columns);
  for (double& entry : matrix.reshaped()) entry = (engine() >> 11) * 0x1p-52 - 1;
  return matrix;
}

MatrixXd orthonormal(Index rows, Index columns, std::mt19937_64& engine) {
  MatrixXd basis = drawn(rows, columns, engine);
  for (Index j = 0; j < columns; ++j) {
    for (Index i = 0; i < j; ++i) basis.col(j) -= basis.col(i).dot(basis.col(j)) * basis.col(i);
    basis.col(j).normalize();
  }
  return basis;
}

/// By the normal equations in 50 digits, of which a squared condition number of 1e24 leaves 26.
VectorXd preciseSolution(const MatrixXd& x, const VectorXd& y) {
  const Index p = x.cols();
  std::vector<std::vector<Precise>> rows(p, std::vector<Precise>(p + 1));
  for (Index i = 0; i < p; ++i) {
    for (Index j = 0; j < i; ++j) rows[i][j] = rows[j][i];
    for (Index j = i; j <= p; ++j) {
      for (Index k = 0; k < x.rows(); ++k) rows[i][j] += Precise(x(k, i)) * (j < p ? x(k, j) : y[k]);
    }
  }
  for (Index k = 0; k < p; ++k) {
    for (Index i = 0; i < p; ++i) {
      const Precise multiple = rows[i][k] / rows[k][k];
      for (Index j = k; j <= p && i != k; ++j) rows[i][j] -= multiple * rows[k][j];
    }
  }
  VectorXd solution(p);
  for (Index i = 0; i < p; ++i) solution[i] = static_cast<double>(rows[i][p] / rows[i][i]);
  return solution;
}

VectorXd ourSolution(const MatrixXd& x, const VectorXd& y) {
  WrittenData data{{"y", Values(y.begin(), y.end())}};
  for (Index j = 0; j < x.cols(); ++j) data.add({"x" + std::to_string(j), Values(x.col(j).begin(), x.col(j).end())});
  const auto [model, estimates] = fitted(data, "y ~ 0 + .");
  VectorXd solution(x.cols());
  for (Index j = 0; j < x.cols(); ++j) solution[j] = estimateOf(j, model, estimates);
  return solution;
}

}  // namespace

TEST_CASE("wide numbers keep about 106 bits") {
  const auto isClose = [](Wide value, const Precise& expected) {
    return abs(Precise(value.hi) + value.lo - expected) <= 0x1p-102 * expected;
  };
  const Wide third = Wide{1} / Wide{3}, root = squareRoot({2});
  CHECK(isClose(exactProduct(0.1, 0.7), Precise(0.1) * 0.7));
  CHECK(isClose(third, Precise(1) / 3));
  CHECK(isClose(root * root, 2));
  CHECK(isClose(third + third * third, Precise(4) / 9));
}

TEST_CASE("the kernels agree with plain products at every width") {
  const Index width = GENERATE(1, 2, 3, 4, 5, 6, 7, 8, 9), rows = 16;
  std::mt19937_64 engine(width);
  // Small whole numbers make every sum exact. The rows past `rows` must be ignored.
  const MatrixXd a = (9 * drawn(rows + 8, width, engine)).array().round();
  const MatrixXd upper = MatrixXd((9 * drawn(width, width, engine)).array().round()).triangularView<Eigen::Upper>();
  MatrixXd product(a.rows(), width);
  multiplyByUpper(a, rows, upper, product);
  CHECK(product.topRows(rows) == a.topRows(rows).lazyProduct(upper));
  for (Index first = 0; first <= width; ++first) {
    WideMatrix total(width, width);
    addCrossProducts(a, rows, first, total);
    for (Index j = first; j < width; ++j) {
      for (Index i = 0; i <= j; ++i) CHECK(total.hi(i, j) == a.col(i).head(rows).dot(a.col(j).head(rows)));
    }
  }
}

TEST_CASE("the factor is the inverse of R, and holds the relation of each other column") {
  // The columns are a = (2, 0, 0), b = (1, 1, 0), a - b and the target (3, 1, 2).
  WideMatrix crossProducts(4, 4);
  crossProducts.hi << 4, 2, 2, 6, 0, 2, 0, 4, 0, 0, 2, 2, 0, 0, 0, 14;
  Solution solution{3};
  const Factorizer factorizer(solution, crossProducts, Precision::Extended, {}, 3);
  const MatrixXd& t = solution.transform.hi;
  checkClose(Values(t.data(), t.data() + t.size()), {0.5, 0, 0, 0, -0.5, 1, 0, 0, -1, 1, 1, 0, -1, -1, 0, 1});
  CHECK(solution.rank() == 2);
  CHECK(solution.columns[3].residualNorm == 2);
  CHECK(factorizer.firstUnsettled() == 4);
}

TEST_CASE("coefficients are at least as close to the true ones as Householder QR's") {
  // 6,000 rows are past the size up to which the first pass is in extended precision.
  const Index rows = GENERATE(40, 6000), columns = 5;
  for (int digits = 0; digits <= 12; ++digits) {
    std::mt19937_64 engine(rows + digits);
    MatrixXd scaled = orthonormal(rows, columns, engine);
    for (Index j = 0; j < columns; ++j) scaled.col(j) *= std::pow(10, -digits * j / (columns - 1.0));
    const MatrixXd x = scaled.lazyProduct(orthonormal(columns, columns, engine));
    const double noise = (digits % 2 == 0 ? 1 : 1e-6) / std::sqrt(rows);
    const VectorXd y = x.rowwise().sum() + noise * drawn(rows, 1, engine);

    const VectorXd truth = preciseSolution(x, y);
    const double ours = (ourSolution(x, y) - truth).norm() / truth.norm();
    const double householder = (x.householderQr().solve(y) - truth).norm() / truth.norm();
    CAPTURE(rows, digits, ours, householder);
    CHECK(ours <= householder);
    CHECK(ours <= 1e-13);
  }
}
