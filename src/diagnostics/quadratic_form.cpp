#include "diagnostics/quadratic_form.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace betahat {
namespace {

constexpr double kNegligibleOffDiagonal = 1e-15;
constexpr int kMaxSweepCount = 60;
constexpr int kBisectionCount = 30;
constexpr double kQuadratureStep = 1.0 / 32;

/// Sets matrix(p, q) to 0 by a similarity transformation.
void applyJacobiRotation(Eigen::MatrixXd& matrix, Index p, Index q) {
  double *first = &matrix(0, p), *second = &matrix(0, q);
  const double offDiagonal = second[p], cotangent = (second[q] - first[p]) / (2 * offDiagonal);
  const double tangent = 1 / (cotangent + std::copysign(std::sqrt(1 + cotangent * cotangent), cotangent));
  const double cosine = 1 / std::sqrt(1 + tangent * tangent), sine = tangent * cosine;
  for (Index i = 0; i < matrix.rows(); ++i) {
    if (i == p || i == q) continue;
    const double x = first[i], y = second[i];
    matrix(p, i) = first[i] = cosine * x - sine * y;
    matrix(q, i) = second[i] = sine * x + cosine * y;
  }
  first[p] -= tangent * offDiagonal;
  second[q] += tangent * offDiagonal;
  first[q] = second[p] = 0;
}

/// The minimum of M(-c) / c over 0 < c < `limit`, where M is the moment-generating function.
double findSaddlePoint(const std::vector<double>& weights, double limit) {
  double low = 0, high = limit;
  for (int step = 0; step < kBisectionCount; ++step) {
    const double c = (low + high) / 2;
    double derivative = -1 / c;
    for (const double weight : weights) derivative -= weight / (1 + 2 * c * weight);
    (derivative < 0 ? low : high) = c;
  }
  return (low + high) / 2;
}

}  // namespace

std::vector<double> computeEigenvalues(Eigen::MatrixXd& matrix) {
  bool isDiagonal = false;
  for (int sweep = 0; sweep < kMaxSweepCount && !isDiagonal; ++sweep) {
    isDiagonal = true;
    for (Index q = 1; q < matrix.cols(); ++q) {
      for (Index p = 0; p < q; ++p) {
        if (std::abs(matrix(p, q)) <= kNegligibleOffDiagonal) continue;
        applyJacobiRotation(matrix, p, q);
        isDiagonal = false;
      }
    }
  }
  std::vector<double> eigenvalues(matrix.cols());
  for (Index j = 0; j < matrix.cols(); ++j) eigenvalues[j] = matrix(j, j);
  return eigenvalues;
}

// The inversion integral is (1/π) ∫ Re[M(-s) / s] dt along s = c + it, t > 0, with M(-s) = Π (1 + 2 s w)^(-1/2).
// Imhof's (1961) formula has c = 0, and loses a small probability to cancellation. Through the saddle point nothing
// cancels. After t = radius × sinh(u), the trapezoidal rule in u converges geometrically.
double computeNegativeProbability(const std::vector<double>& weights) {
  const double minWeight = std::ranges::min(weights);
  if (!(minWeight < 0)) return 0;
  const double branchPoint = -0.5 / minWeight, c = findSaddlePoint(weights, branchPoint);
  const double radius = std::min(c, branchPoint - c);
  double integral = 0, modulus = 1;
  for (int step = 0; modulus > 1e-17; ++step) {
    const double growth = std::exp(step * kQuadratureStep), t = radius * (growth - 1 / growth) / 2;
    // The integrand relative to its value at t = 0, times dt/du.
    double real = (growth + 1 / growth) / 2 / (1 + t * t / (c * c)), imaginary = -real * t / c;
    for (const double weight : weights) {
      // Multiplies by the principal value of (1 + ib)^(-1/2), which is x + iy.
      const double b = 2 * t * weight / (1 + 2 * c * weight), norm = std::sqrt(1 + b * b);
      const double x = std::sqrt((norm + 1) / 2) / norm, y = -x * b / (norm + 1);
      const double product = real * x - imaginary * y;
      imaginary = real * y + imaginary * x;
      real = product;
    }
    integral += step == 0 ? real / 2 : real;
    modulus = std::abs(real) + std::abs(imaginary);
  }
  double probability = integral * kQuadratureStep * radius / (c * std::numbers::pi);
  for (const double weight : weights) probability /= std::sqrt(1 + 2 * c * weight);
  return std::min(probability, 1.0);
}

}  // namespace betahat
