// Vector loads and stores, as scalar ones. An element that is masked off is never touched.
#include "lowering/device/Vectors.h"

namespace vksmith::lowering {
namespace {

/// Where one element lives. A null condition always holds.
struct Place {
  Values indices;
  Value condition;

  void onlyIf(Expr more) { condition = condition ? more & condition : more; }
};

using Locate = std::function<Place(const Position &)>;

Values scalarsOf(const Split &split, ValueRange operands) {
  return llvm::map_to_vector(operands, [&](Value operand) { return split[operand][0]; });
}

/// The vector's dimensions are the memref's last ones.
Locate contiguous(const Split &split, ValueRange base, Value mask = {}) {
  return [&split, base, mask](const Position &position) {
    Place place{scalarsOf(split, base), mask ? elementAt(split, mask, position) : Value()};
    for (auto [index, step] : llvm::zip(llvm::reverse(place.indices), llvm::reverse(position)))
      index = split.emit(index) + step;
    return place;
  };
}

Locate indexed(const Split &split, ValueRange base, Value offsets, Value mask) {
  return [&split, base, offsets, mask](const Position &position) {
    Place place{scalarsOf(split, base), elementAt(split, mask, position)};
    Expr offset = split.emit(elementAt(split, offsets, position));
    if (!place.indices.empty())
      place.indices.back() =
          offset.resize(split.emit.builder.getIndexType(), true) + place.indices.back();
    return place;
  };
}

/// Enabled elements lie side by side. Positions must come in order.
Locate packed(const Split &split, ValueRange base, Value mask) {
  return [&split, mask, next = scalarsOf(split, base)](const Position &position) mutable {
    Place place{next, elementAt(split, mask, position)};
    next.back() = split.emit(place.condition).resize(next.back().getType()) + next.back();
    return place;
  };
}

Locate transferred(const Split &split, VectorTransferOpInterface op) {
  return [&split, op](const Position &position) mutable {
    Emitter &emit = split.emit;
    Place place{scalarsOf(split, op.getIndices()), {}};
    // The mask's dimensions follow the memref's order, and leave out broadcast ones.
    std::map<unsigned, int64_t> stepByMemrefDim;
    for (auto [vectorDim, expression] : llvm::enumerate(op.getPermutationMap().getResults())) {
      auto dim = dyn_cast<AffineDimExpr>(expression);
      if (!dim)
        continue;
      stepByMemrefDim[dim.getPosition()] = position[vectorDim];
      Value &index = place.indices[dim.getPosition()];
      index = emit(index) + position[vectorDim];
      if (!op.isDimInBounds(vectorDim))
        place.onlyIf(emit(index).slt(
            Value(emit.create<memref::DimOp>(split[op.getBase()][0], dim.getPosition()))));
    }
    if (Value mask = op.getMask())
      place.onlyIf(emit(elementAt(
          split, mask, Position(llvm::to_vector(llvm::make_second_range(stepByMemrefDim))))));
    return place;
  };
}

SplitResults load(const Split &split, Value memref, const Locate &locate, Value fallback = {}) {
  Emitter &emit = split.emit;
  return {buildElements(split, [&](const Position &position) -> Value {
    Place place = locate(position);
    auto read = [&] {
      return Values{emit.create<memref::LoadOp>(split[memref][0], place.indices)};
    };
    if (!place.condition)
      return read()[0];
    Value otherwise = elementAt(split, fallback, position);
    return emit.ifElse(place.condition, otherwise.getType(), read,
                       [&] { return Values{otherwise}; })[0];
  })};
}

SplitResults store(const Split &split, Value memref, const Locate &locate, Value vector) {
  forEachPosition(shapeOf(vector), [&](const Position &position) {
    Place place = locate(position);
    auto write = [&] {
      split.emit.create<memref::StoreOp>(elementAt(split, vector, position), split[memref][0],
                                         place.indices);
    };
    if (place.condition)
      split.emit.ifThen(place.condition, write);
    else
      write();
  });
  return {};
}

} // namespace

std::optional<SplitResults> splitVectorAccess(const Split &split) {
  return TypeSwitch<Operation *, std::optional<SplitResults>>(split.op)
      .Case([&](vector::LoadOp op) {
        return load(split, op.getBase(), contiguous(split, op.getIndices()));
      })
      .Case([&](vector::StoreOp op) {
        return store(split, op.getBase(), contiguous(split, op.getIndices()), op.getValueToStore());
      })
      .Case([&](vector::MaskedLoadOp op) {
        return load(split, op.getBase(), contiguous(split, op.getIndices(), op.getMask()),
                    op.getPassThru());
      })
      .Case([&](vector::MaskedStoreOp op) {
        return store(split, op.getBase(), contiguous(split, op.getIndices(), op.getMask()),
                     op.getValueToStore());
      })
      .Case([&](vector::GatherOp op) {
        return load(split, op.getBase(),
                    indexed(split, op.getOffsets(), op.getIndices(), op.getMask()),
                    op.getPassThru());
      })
      .Case([&](vector::ScatterOp op) {
        return store(split, op.getBase(),
                     indexed(split, op.getOffsets(), op.getIndices(), op.getMask()),
                     op.getValueToStore());
      })
      .Case([&](vector::ExpandLoadOp op) {
        return load(split, op.getBase(), packed(split, op.getIndices(), op.getMask()),
                    op.getPassThru());
      })
      .Case([&](vector::CompressStoreOp op) {
        return store(split, op.getBase(), packed(split, op.getIndices(), op.getMask()),
                     op.getValueToStore());
      })
      .Case([&](vector::TransferReadOp op) {
        return load(split, op.getBase(), transferred(split, op), op.getPadding());
      })
      .Case([&](vector::TransferWriteOp op) {
        return store(split, op.getBase(), transferred(split, op), op.getValueToStore());
      })
      .Default([](Operation *) { return std::nullopt; });
}

} // namespace vksmith::lowering
