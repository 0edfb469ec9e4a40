#include <emscripten/bind.h>

#include "bindings/host_data.hpp"
#include "bindings/model_messages.hpp"
#include "choosing/compare.hpp"
#include "choosing/hypothesis.hpp"
#include "choosing/select.hpp"

namespace betahat {
namespace {

void writeFit(Reply& reply, double dfResidual, double sse, const Goodness& goodness) {
  reply.numbers({dfResidual, sse, goodness.rSquared, goodness.adjRSquared, goodness.aic, goodness.bic});
}

void writeRowsAndNotes(Reply& reply, const SharedRows& rows, const Notes& notes) {
  reply.number(rows.count());
  reply.notes(notes);
  reply.counts(rows.columns());
}

void answerCompare(Request& request, Reply& reply) {
  const HostData data(request);
  const std::vector<std::string> formulas = request.texts();
  Notes notes;
  const SharedRows rows(data, formulas, readFitOptions(request), notes);
  const auto denominator = static_cast<Denominator>(request.count());
  for (const auto& [dfResidual, sse, goodness, test, rSquaredChange] : compare(rows, denominator, notes)) {
    writeFit(reply, dfResidual, sse, goodness);
    reply.numbers({test.df, test.sumSq, test.statistic, test.pValue, rSquaredChange});
  }
  writeRowsAndNotes(reply, rows, notes);
}

void answerTestHypothesis(Request& request, Reply& reply) {
  const Model model = readModel(request);
  Notes notes;
  const HypothesisTest test = testHypothesis(model, request.texts(), notes);
  reply.numbers({test.statistic, test.df, model.dfResidual(), test.pValue});
  reply.list(test.rows, [&](const CoefficientRow& row) {
    reply.text(row.term);
    reply.numbers({row.estimate, row.stdError, row.statistic, row.pValue, row.lower, row.upper});
  });
  reply.notes(notes);
}

void answerSelectModels(Request& request, Reply& reply) {
  const HostData data(request);
  const std::vector<std::string> formulas = request.texts();
  Notes notes;
  const SharedRows rows(data, formulas, readFitOptions(request), notes);
  const auto method = static_cast<SearchMethod>(request.count());
  const Selection selection = selectModels(rows, method, static_cast<Criterion>(request.count()), notes);
  const auto write = [&](const CandidateModel& candidate) {
    reply.text(candidate.formula);
    reply.texts(candidate.terms);
    writeFit(reply, candidate.dfResidual, candidate.sse, candidate.goodness);
    reply.number(candidate.cp);
  };
  write(selection.best);
  reply.list(selection.candidates, write);
  writeRowsAndNotes(reply, rows, notes);
}

}  // namespace

EMSCRIPTEN_BINDINGS(choosing) {
  emscripten::function("compare", &entry<answerCompare>);
  emscripten::function("testHypothesis", &entry<answerTestHypothesis>);
  emscripten::function("selectModels", &entry<answerSelectModels>);
}

}  // namespace betahat
