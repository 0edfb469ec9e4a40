#include "bindings/host_data.hpp"

namespace betahat {

HostData::HostData(Request& request)
    : rowCount_(request.count()),
      names_(request.texts()),
      lookUpColumn_(request),
      lookUpLevels_(request),
      columns_(names_.size()) {}

const HostData::Described& HostData::described(std::size_t column) const {
  auto& known = columns_[column];
  if (known) return *known;
  Request answer = lookUpColumn_(column);
  const HostArray values(answer);
  ColumnInfo info{static_cast<ColumnKind>(answer.count()), answer.count(), answer.flag(), answer.flag()};
  for (std::optional<Error>* problem : {&info.problem, &info.factorProblem}) {
    if (auto code = answer.optionalText()) problem->emplace(std::move(*code), std::string(answer.text()));
  }
  return known.emplace(Described{values, std::move(info)});
}

}  // namespace betahat
