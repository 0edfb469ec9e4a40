#include "bindings/model_messages.hpp"

#include "inference/state.hpp"

namespace betahat {

FitOptions readFitOptions(Request& request) {
  FitOptions options{request.number(), request.flag(), static_cast<StandardErrors>(request.count()),
                     request.optionalText()};
  options.references.resize(request.count());
  for (auto& [column, level] : options.references) {
    column = request.text();
    level = request.text();
  }
  options.excluded = request.counts();
  return options;
}

Model readModel(Request& request) {
  State state{std::vector<double>(request.count())};
  for (double& number : state.numbers) number = request.number();
  state.texts = request.texts();
  state.version = static_cast<int>(request.count());
  return loadModel(std::move(state));
}

void writeMatrix(Reply& reply, const Eigen::MatrixXd& matrix) {
  reply.number(matrix.cols());
  for (Index j = 0; j < matrix.cols(); ++j)
    reply.numberList({matrix.col(j).data(), static_cast<std::size_t>(matrix.rows())});
}

void writeAnovaRow(Reply& reply, const AnovaRow& row) {
  reply.text(row.source);
  reply.numbers({row.df, row.sumSq, row.meanSq, row.statistic, row.pValue});
}

HostResults::HostResults(Reply& reply, std::size_t rowCount, std::size_t count, std::size_t flagCount) {
  arrays_.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    arrays_.push_back(i + flagCount < count ? HostArray::numbers(rowCount, reply) : HostArray::flags(rowCount, reply));
  }
}

}  // namespace betahat
