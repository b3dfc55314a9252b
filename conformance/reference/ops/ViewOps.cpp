// The memref ops that make or inspect a view, and touch no element.
#include "conformance/reference/ops/Layout.h"
#include "support/Subviews.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace vksmith::reference {
namespace {

/// Calls `visit` with each register of the layout whose value the type states.
void forEachStatic(MemRef &memref, MemRefType type,
                   function_ref<void(Reg &, int64_t, const char *)> visit) {
  auto [strides, offset] = type.getStridesAndOffset();
  auto visitIfStatic = [&](Reg &reg, int64_t value, const char *name) {
    if (!ShapedType::isDynamic(value))
      visit(reg, value, name);
  };
  visitIfStatic(memref.offset, offset, "offset");
  for (int64_t dimension = 0; dimension < type.getRank(); ++dimension) {
    visitIfStatic(memref.sizes[dimension], type.getDimSize(dimension), "size");
    visitIfStatic(memref.strides[dimension], strides[dimension], "stride");
  }
}

/// The stride of a dimension of size 1 is arbitrary, so the type has the last word.
void bindView(Translator &t, Value result, MemRef memref) {
  forEachStatic(memref, cast<MemRefType>(result.getType()),
                [&](Reg &reg, int64_t value, const char *) { reg = t.index(value); });
  memref.rank.reset();
  t.bind(result, memref.flatten());
}

void expectEqual(Translator &t, Reg actual, Reg stated, const char *name) {
  if (actual == stated)
    return;
  t.perform([=](SimtMachine &machine, Lane lane) {
    Cell has = machine.at(actual, lane), needs = machine.at(stated, lane);
    if (!worstOf(has, needs).isUnusable() && has.bits != needs.bits)
      machine.undefined(lane, Twine("needs a ") + name + " of " + Twine(needs.bits) +
                                  ", but the memref has " + Twine(has.bits));
  });
}

/// Calls `check(machine, lane, values)` with `operands` as signed numbers, unless one is poison.
template <typename Check>
void checkIndices(Translator &t, Regs operands, Check check) {
  t.perform([=](SimtMachine &machine, Lane lane) {
    Position values;
    for (Reg operand : operands) {
      if (machine.at(operand, lane).isUnusable())
        return;
      values.push_back(signedOf(machine.at(operand, lane).bits, machine.indexWidth()));
    }
    check(machine, lane, values);
  });
}

void expectSizes(Translator &t, const Regs &sizes) {
  checkIndices(t, sizes, [](SimtMachine &machine, Lane lane, const Position &values) {
    for (int64_t size : values)
      if (size < 0)
        machine.undefined(lane, "has the negative size " + Twine(size), Fault::Undocumented);
  });
}

/// An empty slice may lie anywhere.
void expectSlice(Translator &t, size_t dimension, Reg offset, Reg size, Reg step, Reg bound) {
  auto check = [=](SimtMachine &machine, Lane lane, const Position &values) {
    int64_t first = values[0], count = values[1], whole = values[3], last = 0;
    if (count > 0 &&
        (llvm::MulOverflow(count - 1, values[2], last) || llvm::AddOverflow(first, last, last) ||
         std::min(first, last) < 0 || std::max(first, last) >= whole))
      machine.undefined(lane, "is out of its source's bounds: indices " + Twine(first) + " to " +
                                  Twine(last) + " in dimension " + Twine(dimension) +
                                  ", whose size is " + Twine(whole));
  };
  checkIndices(t, {offset, size, step, bound}, check);
}

Reg productOf(Translator &t, ArrayRef<Reg> sizes) {
  Reg product = t.index(1);
  for (Reg size : sizes)
    product = t.multiply(product, size);
  return product;
}

void padToUnranked(Translator &t, MemRef &memref) {
  if (memref.sizes.size() > MemRef::kMostDimensions)
    t.unsupported("makes an unranked memref of too many dimensions");
  if (!memref.rank)
    memref.rank = t.index(memref.sizes.size());
  memref.sizes.resize(MemRef::kMostDimensions, t.index(1));
  memref.strides.resize(MemRef::kMostDimensions, t.index(0));
}

void castMemRef(Translator &t, memref::CastOp op) {
  MemRef memref = t.memref(op.getSource());
  auto type = dyn_cast<MemRefType>(op.getType());
  if (!type) {
    padToUnranked(t, memref);
    return t.bind(op.getResult(), memref.flatten());
  }
  if (memref.rank)
    expectEqual(t, *memref.rank, t.index(type.getRank()), "rank");
  memref.sizes.resize(type.getRank(), t.index(1));
  memref.strides.resize(type.getRank(), t.index(0));
  forEachStatic(memref, type, [&](Reg &reg, int64_t value, const char *name) {
    auto stride = llvm::find_if(memref.strides, [&](Reg &each) { return &each == &reg; });
    if (stride == memref.strides.end())
      return expectEqual(t, reg, t.index(value), name);
    Reg matters = t.isLess(t.index(1), memref.sizes[stride - memref.strides.begin()]);
    expectEqual(t, t.select(matters, reg, t.index(value), {}), t.index(value), name);
  });
  bindView(t, op.getResult(), memref);
}

void same(Translator &t, Operation *op) { t.bind(op->getResults(), t.regs(op->getOperands())); }

/// An allocation is taken to be as aligned as the op says, so only a memref.view can break it.
void assumeAlignment(Translator &t, memref::AssumeAlignmentOp op) {
  same(t, op);
  if (op->use_empty())
    return;
  int64_t alignment = op.getAlignment();
  checkIndices(t, {t.memref(op.getMemref()).baseByte},
               [=](SimtMachine &machine, Lane lane, const Position &values) {
                 if (values[0] % alignment != 0)
                   machine.undefined(lane, "assumes an alignment of " + Twine(alignment) +
                                               ", but the memref starts at byte " +
                                               Twine(values[0]) + " of its allocation");
               });
}

void expectDisjoint(const View &first, const View &second, Lane lane) {
  if (first.buffer != second.buffer)
    return;
  DenseSet<uint64_t> cells;
  first.forEach(lane, [&](View::Place place) {
    cells.insert_range(llvm::seq(place.cell, place.cell + first.span));
  });
  second.forEach(lane, [&](View::Place place) {
    for (uint64_t cell : llvm::seq(place.cell, place.cell + second.span))
      if (cells.contains(cell))
        first.machine.undefined(lane,
                                "has operands that share element " +
                                    Twine(cell % first.buffer->extent) + " of the memory from " +
                                    describe(first.machine.world.opAt(first.buffer->createdBy)));
  });
}

void distinctObjects(Translator &t, memref::DistinctObjectsOp op) {
  same(t, op);
  for (unsigned second = 0; second < op->getNumOperands(); ++second) {
    for (unsigned first = 0; first < second; ++first) {
      if (op->getResult(first).use_empty() || op->getResult(second).use_empty())
        continue;
      t.perform([a = t.memref(op->getOperand(first)),
                 b = t.memref(op->getOperand(second))](SimtMachine &machine, Lane lane) {
        expectDisjoint(View(machine, a, lane, Agent::Runtime),
                       View(machine, b, lane, Agent::Runtime), lane);
      });
    }
  }
}

void subview(Translator &t, memref::SubViewOp op) {
  MemRef source = t.memref(op.getSource()), result = source;
  Regs offsets = t.indices(op.getMixedOffsets()), sizes = t.indices(op.getMixedSizes()),
       steps = t.indices(op.getMixedStrides());
  llvm::SmallBitVector dropped = droppedDimsOf(op);
  result.sizes.clear();
  result.strides.clear();
  expectSizes(t, sizes);
  for (auto [dimension, stride] : llvm::enumerate(source.strides)) {
    expectSlice(t, dimension, offsets[dimension], sizes[dimension], steps[dimension],
                source.sizes[dimension]);
    result.offset = t.add(result.offset, t.multiply(offsets[dimension], stride));
    if (dropped[dimension])
      continue;
    result.sizes.push_back(sizes[dimension]);
    result.strides.push_back(t.multiply(steps[dimension], stride));
  }
  bindView(t, op.getResult(), result);
}

void viewBytes(Translator &t, memref::ViewOp op) {
  MemRef source = t.memref(op.getSource());
  MemRef result = freshLayout(t, op.getType(), sizesOf(t, op.getType(), op.getSizes()));
  result.buffer = source.buffer;
  Reg shift = t.reg(op.getByteShift());
  result.baseByte = t.add(source.baseByte, shift);
  int64_t bytes = result.element.bytes();
  expectSizes(t, result.sizes);
  expectSlice(
      t, 0, shift,
      t.multiply(productOf(t, result.sizes), t.index(bytes * scalarsInElement(op.getType()))),
      t.index(1), source.sizes[0]);
  if (!t.isHost)
    checkIndices(t, {shift, result.baseByte}, [=](SimtMachine &machine, Lane, const Position &at) {
      if (at[0] % bytes != 0 && at[1] % bytes != 0)
        machine.unsupported("starts between two of its elements, which a kernel cannot address");
    });
  bindView(t, op.getResult(), result);
}

void reinterpret(Translator &t, memref::ReinterpretCastOp op) {
  MemRef memref = t.memref(op.getSource());
  memref.offset = t.indices(op.getMixedOffsets()).front();
  memref.sizes = t.indices(op.getMixedSizes());
  memref.strides = t.indices(op.getMixedStrides());
  expectSizes(t, memref.sizes);
  bindView(t, op.getResult(), memref);
}

void expandShape(Translator &t, memref::ExpandShapeOp op) {
  MemRef source = t.memref(op.getSrc()), result = source;
  result.sizes = t.indices(op.getMixedOutputShape());
  expectSizes(t, result.sizes);
  result.strides.assign(result.sizes.size(), t.index(1));
  for (auto [dimension, group] : llvm::enumerate(op.getReassociationIndices())) {
    Reg product = t.index(1);
    for (int64_t part : llvm::reverse(group)) {
      result.strides[part] = t.multiply(source.strides[dimension], product);
      product = t.multiply(product, result.sizes[part]);
    }
    expectEqual(t, source.sizes[dimension], product, "size");
  }
  bindView(t, op.getResult(), result);
}

void collapseShape(Translator &t, memref::CollapseShapeOp op) {
  MemRef source = t.memref(op.getSrc()), result = source;
  result.sizes.clear();
  result.strides.clear();
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    Reg size = t.index(1), stride = source.strides[group.back()];
    for (int64_t part : llvm::reverse(group)) {
      Reg own = source.strides[part];
      stride = t.select(t.isEqual(size, t.index(1)), own, stride, {});
      Reg matters = t.both(t.isLess(t.index(1), source.sizes[part]), t.isLess(t.index(0), size));
      expectEqual(t, own, t.select(matters, t.multiply(stride, size), own, {}), "stride");
      size = t.multiply(size, source.sizes[part]);
    }
    result.sizes.push_back(size);
    result.strides.push_back(stride);
  }
  bindView(t, op.getResult(), result);
}

void transpose(Translator &t, memref::TransposeOp op) {
  MemRef source = t.memref(op.getIn()), result = source;
  for (size_t dimension = 0; dimension < source.sizes.size(); ++dimension) {
    unsigned from = op.getPermutation().getDimPosition(dimension);
    result.sizes[dimension] = source.sizes[from];
    result.strides[dimension] = source.strides[from];
  }
  bindView(t, op.getResult(), result);
}

void reshape(Translator &t, memref::ReshapeOp op) {
  auto type = dyn_cast<MemRefType>(op.getType());
  if (!type)
    t.unsupported("to an unranked memref is not supported");
  MemRef source = t.memref(op.getSource()), shape = t.memref(op.getShape());
  Regs sizes;
  for (int64_t dimension = 0; dimension < type.getRank(); ++dimension)
    sizes.push_back(t.resize(t.load({shape, {t.index(dimension)}, {}}), shape.element.width,
                             t.indexWidth, true));
  expectSizes(t, sizes);
  expectEqual(t, productOf(t, source.sizes), productOf(t, sizes), "size");
  for (auto [size, stated] : llvm::zip(sizes, type.getShape()))
    if (ShapedType::isStatic(stated))
      expectEqual(t, size, t.index(stated), "size");
  MemRef result = freshLayout(t, type, sizes);
  result.buffer = source.buffer;
  result.baseByte = source.baseByte;
  bindView(t, op.getResult(), result);
}

void metadata(Translator &t, memref::ExtractStridedMetadataOp op) {
  MemRef source = t.memref(op.getSource());
  Regs results = {source.buffer, source.baseByte, t.index(0), source.offset};
  results.append(source.sizes);
  results.append(source.strides);
  t.bind(op->getResults(), results);
}

Reg rankOf(Translator &t, const MemRef &memref) {
  return memref.rank ? *memref.rank : t.index(memref.sizes.size());
}

void rank(Translator &t, memref::RankOp op) {
  t.bind(op.getResult(), rankOf(t, t.memref(op.getMemref())));
}

void dimension(Translator &t, memref::DimOp op) {
  MemRef memref = t.memref(op.getSource());
  Reg which = t.reg(op.getIndex()), rank = rankOf(t, memref);
  t.perform([=](SimtMachine &machine, Lane lane) {
    if (machine.usable(machine.at(which, lane), lane, "as a dimension").bits >=
        machine.at(rank, lane).bits)
      machine.undefined(lane, "asks for a dimension that the memref does not have");
  });
  t.bind(op.getResult(), t.pick(which, memref.sizes));
}

/// Each buffer gets an address range of its own.
void pointer(Translator &t, memref::ExtractAlignedPointerAsIndexOp op) {
  if (t.indexWidth < 64)
    t.requireHost();
  MemRef memref = t.memref(op.getSource());
  Reg range = t.index(int64_t(1) << (t.indexWidth == 64 ? 32 : 20));
  Reg address = t.add(t.multiply(memref.buffer, range), memref.baseByte);
  // A pass may move allocations.
  if (t.world.followsMlirAlone())
    address = t.produce(
        [address](SimtMachine &machine, Lane lane) { return machine.at(address, lane).opened(); });
  t.bind(op.getResult(), address);
}

} // namespace

void addViewOps(Handlers &handlers) {
  handlers.add({"memref.memory_space_cast"}, same);
  handlers.add(assumeAlignment, distinctObjects, castMemRef, subview, viewBytes, reinterpret,
               expandShape, collapseShape, transpose, reshape, metadata, rank, dimension, pointer);
}

} // namespace vksmith::reference
