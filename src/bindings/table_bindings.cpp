// src/js/data/exchange.ts is the other side.
#include <emscripten/bind.h>

#include "bindings/host.hpp"
#include "table/read_columns.hpp"
#include "table/read_table.hpp"

namespace betahat {
namespace {

// A choice crosses as its index, and its absence as -1.
template <class Choice>
std::optional<Choice> readChoice(Request& request) {
  const int index = static_cast<int>(request.number());
  return index < 0 ? std::nullopt : std::optional(static_cast<Choice>(index));
}

template <class Choice>
void writeChoice(Reply& reply, std::optional<Choice> choice) {
  reply.number(choice ? static_cast<int>(*choice) : -1);
}

CellFormat readFormat(Request& request) {
  return {readChoice<DecimalMark>(request), readChoice<DateOrder>(request), readChoice<bool>(request),
          readChoice<bool>(request), std::string(request.text())};
}

void writeProblem(Reply& reply, const std::optional<ColumnProblem>& problem) {
  reply.number(problem.has_value());
  if (!problem) return;
  reply.text(problem->code);
  reply.text(problem->message);
  reply.counts(problem->rows);
  reply.texts(problem->cells);
  reply.optionalText(problem->option);
}

void writeColumn(Reply& reply, const Column& column) {
  reply.text(column.name);
  reply.number(static_cast<int>(column.kind));
  HostArray::numbers(column.rowCount, reply).write(0, {column.values.get(), column.rowCount});
  reply.texts(column.levels);
  writeChoice(reply, column.format.decimal);
  writeChoice(reply, column.format.dateOrder);
  writeChoice(reply, column.format.ignoreCase);
  writeChoice(reply, column.format.percentAsFraction);
  reply.text(column.format.unit);
  reply.number(column.rowLabels);
  reply.number(column.hasAssumedDecimal);
  writeProblem(reply, column.problem);
  writeProblem(reply, column.factorProblem);
  reply.notes(column.notes);
}

void answerReadTable(Request& request, Reply& reply) {
  const HostText text(request);
  ReadOptions options{readChoice<char>(request), readChoice<bool>(request), readFormat(request), request.texts()};
  for (auto& name : request.texts())
    options.kinds.emplace_back(std::move(name), static_cast<ColumnKind>(request.count()));
  options.columns = request.texts();
  options.lines = {request.count(), request.count(), request.count()};
  options.rowLabels = readChoice<bool>(request);
  options.skipSummaryRows = readChoice<bool>(request);

  const Table table = readTable(text.view(), std::move(options));
  reply.numbers(
      {static_cast<double>(table.rowCount), static_cast<double>(table.delimiter), static_cast<double>(table.header)});
  reply.notes(table.notes);
  reply.list(table.columns, [&](const Column& column) {
    writeColumn(reply, column);
    writeChoice(reply, column.writtenOrder);
    reply.list(column.missing, [&](const MissingMark& mark) {
      reply.text(mark.text);
      reply.number(mark.count);
    });
  });
}

// JavaScript keeps the evidence between calls, and does not look into it.
void handleFindFormatEvidence(Request& request, Reply& reply) {
  FormatEvidence evidence;
  for (const std::string& cells : request.texts()) addFormatEvidence(cells, evidence);
  reply.counts(std::array<std::size_t, 6>{evidence.marks.only[0], evidence.marks.only[1], evidence.orders.only[0],
                                          evidence.orders.only[1], evidence.hasAmbiguousCommas, evidence.hasDollars});
}

FormatEvidence readFormatEvidence(Request& request) {
  if (request.count() == 0) return {};
  return {{{request.count(), request.count()}}, {{request.count(), request.count()}}, request.flag(), request.flag()};
}

void answerReadCells(Request& request, Reply& reply) {
  const HostText cells(request);
  const FormatEvidence evidence = readFormatEvidence(request);
  ColumnPlan plan{std::string(request.text()), readChoice<ColumnKind>(request)};
  const ReadOptions options{.format = readFormat(request), .isFitted = request.flag()};
  const std::vector<std::string> levels = request.texts();
  if (!levels.empty()) plan.levels = &levels;

  const Column column = readCells(cells.view(), plan, options, evidence);
  reply.number(column.dependsOnOthers);
  writeColumn(reply, column);
}

}  // namespace

EMSCRIPTEN_BINDINGS(table) {
  emscripten::function("readTable", &entry<answerReadTable>);
  emscripten::function("readCells", &entry<answerReadCells>);
  emscripten::function("findFormatEvidence", &entry<handleFindFormatEvidence>);
}

}  // namespace betahat
