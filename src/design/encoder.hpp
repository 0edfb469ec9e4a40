#pragma once

#include <vector>

#include "design/block.hpp"
#include "design/evaluator.hpp"
#include "design/layout.hpp"
#include "design/level_index.hpp"
#include "design/nested_lookup.hpp"

namespace betahat {

/// Turns rows of data into blocks of working columns, for fitting, predicting and diagnosing alike.
class Encoder final : public BlockSource {
 public:
  enum class Form {
    Working,
    /// The response's column is 0, and need not be in the data.
    WithoutResponse,
    /// The design as users know it: dense, neither centred nor scaled, and without the response.
    Plain,
  };

  Encoder(const Schema& schema, const DesignLayout& layout, Evaluator& values, Form form = Form::Working);

  std::size_t rowCount() const override { return schema_.rowsUsed; }
  Index basisCount() const override { return layout_.coefficientCount; }
  Index columnCount() const override { return layout_.columns.size(); }
  bool isSparse() const override { return block_.isSparse(); }
  InputErrorScales computeErrorScales(const Eigen::VectorXd& norms) const override;
  void rewind(Precision precision) override;
  const Block* next() override;

  /// The first factor whose level in this row of the block the model has not seen, or kAbsent.
  std::size_t unknownFactorAt(Index row) const;
  /// Whether the model has not seen this row's level of a nested factor together with its parents' levels.
  bool hasUnknownCombination(Index row) const { return nested_.isUsed() && nested_.hasUnknownCombination(codes_, row); }

 private:
  void writeMonomial(const Monomial& monomial, WideSpan result);
  void writeBase(const Power& power, WideSpan result) const;
  void multiplyBy(WideSpan result, WideView factor) const;
  void placeCells(const Slot& slot, WideSpan values, int* places) const;

  const Schema& schema_;
  const DesignLayout& layout_;
  Evaluator& values_;
  Form form_;
  NestedLookup nested_;
  std::vector<LevelIndex> levels_;
  /// By row and factor.
  Eigen::MatrixXi codes_;
  Eigen::VectorXi places_;
  WideMatrix scratch_;
  Block block_;
};

}  // namespace betahat
