#include "choosing/nesting.hpp"

#include <algorithm>
#include <cmath>

#include "design/encoder.hpp"
#include "inference/contrast.hpp"
#include "solve/least_squares.hpp"

namespace betahat {
namespace {

/// One model's working rows, taken in stretches that need not be its own blocks.
struct DesignCursor {
  DesignCursor(const Model& fitted, const DataSource& data)
      : model(fitted),
        values(model.schema.program, model.schema.fittedSteps(), data, rowChoiceFor(model.schema, model.options, data)),
        encoder(model.schema, model.layout, values),
        targets(model.layout.columns.size(), kAbsent) {}

  /// How many rows are at hand, once the last `taken` are passed; 0 at the end.
  Index advance(Index taken) {
    first += taken;
    if (!block || first == block->rows) {
      block = encoder.next();
      first = 0;
    }
    return block ? block->rows - first : 0;
  }

  /// Of its blocks.
  Index width() const { return encoder.isSparse() ? model.layout.slots.size() : model.layout.columns.size(); }
  Index responseSlot() const {
    return encoder.isSparse() ? model.layout.columns[model.layout.response()].slot : model.layout.response();
  }

  const Model& model;
  Evaluator values;
  Encoder encoder;
  /// Where each column goes in the joint design, if anywhere.
  std::vector<std::size_t> targets;
  const Block* block = nullptr;
  Index first = 0;
};

/// The smaller model's columns, those that the larger adds, any difference between their offsets, and the smaller's
/// response. Its rank is the larger's just if the two are nested.
class JointDesign final : public BlockSource {
 public:
  JointDesign(const Model& smaller, const Model& larger, const std::vector<std::size_t>& added, bool offsetsDiffer,
              const DataSource& data)
      : sides_{{smaller, data}, {larger, data}}, offsetsDiffer_(offsetsDiffer) {
    for (Index j = 0; j < smaller.coefficientCount(); ++j) sides_[0].targets[j] = basisCount_++;
    for (const std::size_t j : added) sides_[1].targets[j] = basisCount_++;
    if (offsetsDiffer) sides_[1].targets[larger.layout.response()] = basisCount_++;
    sides_[0].targets[smaller.layout.response()] = basisCount_;
    responseRatio_ = std::ldexp(1, smaller.responseExponent() - larger.responseExponent());
    // A sparse block has the slots of both models side by side.
    const Index capacity = sides_[1].values.rows().capacity(), firstSlots = sides_[0].width();
    const Index slots = firstSlots + sides_[1].width();
    const bool sparse = paysToBeSparse(slots, columnCount());
    block_.values = WideMatrix(capacity, sparse ? slots : columnCount());
    if (sparse) block_.places.resize(capacity, slots);
    response_ = sparse ? sides_[0].responseSlot() : basisCount_;
    difference_ = sparse ? firstSlots + sides_[1].responseSlot() : basisCount_ - 1;
  }

  std::size_t rowCount() const override { return sides_[0].encoder.rowCount(); }
  Index basisCount() const override { return basisCount_; }
  Index columnCount() const override { return basisCount_ + 1; }
  bool isSparse() const override { return block_.isSparse(); }

  InputErrorScales computeErrorScales(const Eigen::VectorXd& norms) const override {
    InputErrorScales scales(norms.size());
    for (const auto& side : sides_) {
      Eigen::VectorXd sideNorms(side.model.solution.size());
      for (Index j = 0; j < sideNorms.size(); ++j) sideNorms[j] = side.model.solution.columns[j].norm;
      const InputErrorScales sideScales = side.encoder.computeErrorScales(sideNorms);
      for (Index j = 0; j < sideNorms.size(); ++j) {
        if (side.targets[j] != kAbsent) scales[side.targets[j]] = sideScales[j];
      }
    }
    if (offsetsDiffer_) {
      InputErrorScale& difference = scales[basisCount_ - 1];
      difference.binary += responseRatio_ * scales[basisCount_].binary;
      difference.decimal += responseRatio_ * scales[basisCount_].decimal;
      difference.float32 += responseRatio_ * scales[basisCount_].float32;
    }
    return scales;
  }

  void rewind(Precision precision) override {
    block_.precision = precision;
    block_.rows = 0;
    for (auto& side : sides_) {
      side.encoder.rewind(precision);
      side.block = nullptr;
    }
  }

  const Block* next() override {
    const Index taken = block_.rows;
    block_.rows = std::min(sides_[0].advance(taken), sides_[1].advance(taken));
    if (block_.rows == 0) return nullptr;
    block_.values.hi.setZero();
    block_.values.lo.setZero();
    take(sides_[0], 0);
    take(sides_[1], sides_[0].width());
    if (offsetsDiffer_)
      addMultiple(block_.values[difference_], {-responseRatio_}, block_.values[response_], block_.rows,
                  block_.precision);
    return &block_;
  }

 private:
  void take(const DesignCursor& side, Index firstSlot) {
    const Block& from = *side.block;
    const bool allDense = !from.isSparse() && !isSparse();
    for (Index s = 0; s < side.width(); ++s) {
      const WideView values = from.values[s].from(side.first);
      if (allDense && side.targets[s] != kAbsent) copy(block_.values[side.targets[s]], values, block_.rows);
      for (Index i = 0; i < block_.rows && !allDense; ++i) {
        const std::size_t target = side.targets[from.isSparse() ? from.places(side.first + i, s) : s];
        if (isSparse()) block_.places(i, firstSlot + s) = target == kAbsent ? 0 : target;
        if (target != kAbsent) block_.values[isSparse() ? firstSlot + s : target].set(i, values[i]);
      }
    }
  }

  DesignCursor sides_[2];
  bool offsetsDiffer_;
  double responseRatio_;
  Index basisCount_ = 0;
  /// Where the block holds these two columns.
  Index response_, difference_;
  Block block_;
};

std::vector<double> leftValuesOf(const Model& model, const DataSource& data) {
  const Schema& schema = model.schema;
  Evaluator values(schema.program, {schema.leftStep}, data, rowChoiceFor(schema, model.options, data));
  std::vector<double> all(schema.rowsUsed);
  for (double* to = all.data(); values.next();) to = std::copy_n(values[schema.leftStep].hi, values.rows().count(), to);
  return all;
}

}  // namespace

std::optional<double> nestedSumOfSquares(const Fit& smaller, const Fit& larger, const DataSource& data) {
  const Model &small = smaller.model, &large = larger.model;
  // On the same rows, columns of the same name are the same.
  const auto names = small.coefficientNames();
  std::vector<std::size_t> added;
  for (Index j = 0; j < large.coefficientCount(); ++j) {
    if (std::ranges::find(names, large.nameOf(j)) == names.end()) added.push_back(j);
  }
  const bool offsetsDiffer = !haveSameOffsets(small, large);

  if (!offsetsDiffer && names.size() + added.size() == large.coefficientCount()) {
    std::vector<std::vector<Contrast>> zeros(1);
    for (const std::size_t j : added) zeros[0].push_back({{j, 1}});
    const double sumSq = extraSumsOfSquares(zeros, large, larger.estimates)[0].sumSq;
    return std::ldexp(sumSq, 2 * (large.responseExponent() - small.responseExponent()));
  }

  JointDesign design(small, large, added, offsetsDiffer, data);
  const Solution joint = solve(design);
  if (joint.rank() > large.solution.rank()) return std::nullopt;
  // Summed from its parts, it keeps the digits that a difference of two SSEs would lose.
  WideMatrix effects(joint.basisCount);
  joint.coordinatesOf(joint.basisCount, effects[0]);
  const double* extra = effects[0].hi + small.coefficientCount();
  return small.response().determined ? 0 : dot(extra, extra, joint.basisCount - small.coefficientCount());
}

bool haveSameOffsets(const Model& a, const Model& b) {
  const auto haveSameLabel = [](const Variable& x, const Variable& y) { return x.label == y.label; };
  return std::ranges::is_permutation(a.formula().offsets, b.formula().offsets, haveSameLabel);
}

bool haveSameResponse(const Model& a, const Model& b, const DataSource& data) {
  if (labelOf(a.formula().response.expression) == labelOf(b.formula().response.expression)) return true;
  const auto agree = [](double x, double y) { return std::abs(x - y) <= 8 * kRoundoff * std::abs(x); };
  return std::ranges::equal(leftValuesOf(a, data), leftValuesOf(b, data), agree);
}

}  // namespace betahat
