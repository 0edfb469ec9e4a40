#include <emscripten/bind.h>

#include "bindings/host_data.hpp"
#include "bindings/model_messages.hpp"
#include "diagnostics/added_variable.hpp"
#include "diagnostics/assumptions.hpp"
#include "diagnostics/diagnose.hpp"
#include "diagnostics/normality.hpp"

namespace betahat {
namespace {

void answerDiagnose(Request& request, Reply& reply) {
  const Model model = readModel(request);
  const HostData data(request);
  HostResults results(reply, data.rowCount(), diagnosed::Count);
  Notes notes;
  const auto [press, predictedRSquared, durbinWatson, breuschPagan, shapiroWilk, lackOfFit, unusual] =
      diagnose(model, data, results, notes);
  reply.numbers({press, predictedRSquared, durbinWatson, breuschPagan.statistic, breuschPagan.df, breuschPagan.pValue,
                 shapiroWilk.statistic, shapiroWilk.pValue, static_cast<double>(lackOfFit.has_value())});
  if (lackOfFit) {
    reply.numbers({lackOfFit->df, lackOfFit->sumSq, lackOfFit->meanSq, lackOfFit->dfPureError,
                   lackOfFit->sumSqPureError, lackOfFit->meanSqPureError, lackOfFit->statistic, lackOfFit->pValue});
  }
  reply.list(unusual, [&](const UnusualRow& row) {
    reply.number(row.row);
    reply.number(row.largeResidual);
    reply.number(row.highLeverage);
  });
  reply.notes(notes);
}

void answerTestAssumption(Request& request, Reply& reply) {
  const Model model = readModel(request);
  const HostData data(request);
  const auto test = static_cast<AssumptionTest>(request.count());
  const AssumptionOptions options{request.flag(),
                                  request.optionalText(),
                                  static_cast<Alternative>(request.count()),
                                  request.count(),
                                  {request.count(), static_cast<std::uint32_t>(request.count())}};
  Notes notes;
  const TestResult result = testAssumption(model, data, test, options, notes);
  reply.numbers({result.statistic, result.df > 0 ? result.df : NAN, result.dfResidual, result.expected, result.pValue});
  reply.notes(notes);
}

void answerAddedVariable(Request& request, Reply& reply) {
  const Model model = readModel(request);
  const HostData data(request);
  HostResults results(reply, data.rowCount(), 2);
  reply.number(writeAddedVariable(model, data, request.text(), results));
}

void answerNormalQuantiles(Request& request, Reply&) {
  std::vector<double> values(request.count());
  const HostArray array(request);
  array.read(0, values);
  toNormalScores(values);
  array.write(0, values);
}

}  // namespace

EMSCRIPTEN_BINDINGS(diagnostics) {
  emscripten::function("diagnose", &entry<answerDiagnose>);
  emscripten::function("testAssumption", &entry<answerTestAssumption>);
  emscripten::function("addedVariable", &entry<answerAddedVariable>);
  emscripten::function("normalQuantiles", &entry<answerNormalQuantiles>);
}

}  // namespace betahat
