// Part of stage 3: the rows that go with a header, such as units, a survey's questions, or a second tier of names.
#pragma once

#include <cstddef>

#include "table/header.hpp"

namespace betahat {

/// Questions, sentences or Qualtrics' JSON, with no value among them.
bool isDescriptionRow(const SampleRow& row);

/// The row in which SurveyMonkey gives the kind of each answer.
bool isSurveyAnswerRow(const SampleRow& row);

/// The index of the first row of data below the names at `headerIndex`.
std::size_t findFirstRowAfterSubheaders(const Region& region, std::size_t headerIndex);

/// Completes the names from a neighbouring row, where each of the two has cells that the other leaves empty.
void mergeHeaderTiers(const Region& region, Header& header);

}  // namespace betahat
