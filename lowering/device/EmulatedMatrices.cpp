// Matrices on a device that cannot multiply them. The lanes of a subgroup form a grid, which is
// repeated over each matrix, so a lane finds the factors of its elements in its own row and column.
#include "lowering/device/Matrices.h"
#include "lowering/types/Types.h"
#include "support/AnyOp.h"

namespace vksmith::lowering {
namespace {

using Kind = gpu::MMAElementwiseOp;

gpu::MMAMatrixType matrixOf(Value value) { return cast<gpu::MMAMatrixType>(value.getType()); }

struct Grid {
  int64_t rows, columns;

  /// The elements that a lane holds. Where the grid does not divide the matrix, some are copies.
  int64_t rowsOf(gpu::MMAMatrixType type) const {
    return llvm::divideCeilSigned(type.getShape()[0], rows);
  }
  int64_t columnsOf(gpu::MMAMatrixType type) const {
    return llvm::divideCeilSigned(type.getShape()[1], columns);
  }
  int64_t partsOf(gpu::MMAMatrixType type) const { return rowsOf(type) * columnsOf(type); }
};

/// The one with the fewest copies, and of those the squarest.
Grid chooseGrid(Operation *root, int64_t lanes) {
  auto costOf = [&](Grid grid) {
    int64_t parts = 0;
    root->walk([&](Operation *op) {
      for (Type type : op->getResultTypes())
        if (auto matrix = dyn_cast<gpu::MMAMatrixType>(type))
          parts += grid.partsOf(matrix);
    });
    return std::pair(parts, grid.rows + grid.columns);
  };
  Grid best = {1, lanes};
  for (Grid grid = best; grid.columns > 0; grid = {grid.rows * 2, grid.columns / 2})
    best = costOf(grid) < costOf(best) ? grid : best;
  return best;
}

class MatrixEmulator {
public:
  MatrixEmulator(KernelModule &kernel, Grid grid, const Split &split)
      : kernel(kernel), grid(grid), split(split), emit(split.emit), op(split.op) {}

  SplitResults emulate() {
    if (std::optional<MatrixAccess> access = MatrixAccess::of(op))
      return op->getNumResults() != 0 ? SplitResults{load(*access)} : store(*access);
    if (auto extract = dyn_cast<gpu::SubgroupMmaExtractThreadLocalOp>(op))
      return {{extractOwn(extract)}};
    gpu::MMAMatrixType type = matrixOf(op->getResult(0));
    auto splat = [&](Value value) {
      return Values(grid.partsOf(type), withSignednessOf(elementOf(type), value, emit));
    };
    return {
        TypeSwitch<Operation *, Values>(op)
            .Case([&](gpu::SubgroupMmaConstantMatrixOp) { return splat(split.operandParts[0][0]); })
            .Case([&](gpu::SubgroupMmaComputeOp product) { return multiply(product); })
            .Case([&](gpu::SubgroupMmaElementwiseOp each) { return applyToEach(each); })
            .Case([&](gpu::SubgroupMmaInsertThreadLocalOp insert) { return insertOwn(insert); })
            .Case([&](arith::SelectOp select) {
              Values parts;
              for (auto [a, b] : llvm::zip(split.operandParts[1], split.operandParts[2]))
                parts.push_back(emit(split[select.getCondition()][0]).select(a, b));
              return parts;
            })
            .Default([&](Operation *) { return splat(emit.constant(elementOf(type), 0)); })};
  }

private:
  Expr lane() { return emit(emit.create<gpu::LaneIdOp>(IntegerAttr())); }

  /// Calls `visit` with the indices of each of this lane's elements, and whether it is no copy.
  void forEachPart(const MatrixAccess &access, function_ref<void(const Values &, Expr)> visit) {
    ArrayRef<int64_t> shape = access.type.getShape();
    Expr ownRow = lane().udiv(grid.columns), ownColumn = lane().urem(grid.columns);
    for (int64_t row = 0; row < shape[0]; row += grid.rows) {
      for (int64_t column = 0; column < shape[1]; column += grid.columns) {
        Expr isInside = emit.boolean(true);
        auto within = [&](Expr at, bool mayPass, int64_t size) {
          if (!mayPass)
            return at;
          isInside = isInside & at.ult(size);
          return at.apply<arith::MinUIOp>(size - 1);
        };
        Expr r = within(ownRow + row, row + grid.rows > shape[0], shape[0]);
        Expr c = within(ownColumn + column, column + grid.columns > shape[1], shape[1]);
        // The last index may pass its dimension, since only the address will count.
        Values indices =
            llvm::map_to_vector(access.indices, [&](Value each) { return split[each][0]; });
        indices.back() =
            (access.isTransposed ? c * access.lead + r : r * access.lead + c) + indices.back();
        visit(indices, isInside);
      }
    }
  }

  Values load(const MatrixAccess &access) {
    Values parts;
    forEachPart(access, [&](const Values &indices, Expr) {
      parts.push_back(emit.create<memref::LoadOp>(split[access.memref][0], indices));
    });
    return parts;
  }

  SplitResults store(const MatrixAccess &access) {
    auto part = split.operandParts[0].begin();
    forEachPart(access, [&](const Values &indices, Expr isInside) {
      emit.ifThen(isInside,
                  [&] { emit.create<memref::StoreOp>(*part, split[access.memref][0], indices); });
      ++part;
    });
    return {};
  }

  Values multiply(gpu::SubgroupMmaComputeOp product) {
    gpu::MMAMatrixType a = matrixOf(product.getOpA()), b = matrixOf(product.getOpB());
    Values sums = split.operandParts[2];
    Type type = sums[0].getType(), word = emit.builder.getI32Type();
    auto widened = [&](ValueRange parts, gpu::MMAMatrixType matrix) {
      return llvm::map_to_vector(parts, [&](Value part) {
        return isa<FloatType>(type)
                   ? emit(part).as<arith::ExtFOp>(type)
                   : emit(part).resize(type, !matrix.getElementType().isUnsignedInteger());
      });
    };
    auto left = widened(split.operandParts[0], a), right = widened(split.operandParts[1], b);
    Expr own = lane().resize(word), lanes = emit.i32(grid.rows * grid.columns);
    auto from = [&](Expr value, Expr source) {
      return emit(emit.create<gpu::ShuffleOp>(value, source, lanes, gpu::ShuffleMode::IDX)
                      .getShuffleResult());
    };
    for (int64_t k = 0; k < a.getShape()[1]; ++k) {
      Expr inOwnRow = (own & -grid.columns) + k % grid.columns;
      Expr inOwnColumn = (own & (grid.columns - 1)) + k % grid.rows * grid.columns;
      Exprs ofB;
      for (int64_t column = 0; column < grid.columnsOf(b); ++column)
        ofB.push_back(from(right[k / grid.rows * grid.columnsOf(b) + column], inOwnColumn));
      Value *sum = sums.begin();
      for (int64_t row = 0; row < grid.rowsOf(a); ++row) {
        Expr x = from(left[row * grid.columnsOf(a) + k / grid.columns], inOwnRow);
        for (Expr y : ofB) {
          *sum = x.isFloat() ? x.apply<math::FmaOp>(y, *sum) : x * y + *sum;
          ++sum;
        }
      }
    }
    return sums;
  }

  Values applyToEach(gpu::SubgroupMmaElementwiseOp each) {
    constexpr const char *kBinary[] = {
        "arith.addf", "arith.mulf", "arith.subf", "arith.maxnumf", "arith.minnumf", "arith.divf",
        "arith.addi", "arith.muli", "arith.subi", "arith.divsi",   "arith.divui"};
    Kind kind = each.getOpType();
    Type type = elementOf(each.getType());
    Values parts;
    for (auto [a, b] : llvm::zip(split.operandParts.front(), split.operandParts.back()))
      if (kind >= Kind::NEGATEF)
        parts.push_back(kind == Kind::EXTF ? emit(a).as<arith::ExtFOp>(type) : -emit(a));
      else
        parts.push_back(
            emit.builder
                .create({emit.location, kBinary[static_cast<size_t>(kind)], Values{a, b}, type})
                ->getResult(0));
    return parts;
  }

  template <typename Op>
  Expr ownIndexOf(Op access) {
    gpu::MMAMatrixType type = matrixOf(access.getMatrix());
    if (grid.partsOf(type) * kernel.target.subgroupSize != type.getShape()[0] * type.getShape()[1])
      kernel.refuse(op) << "the lanes of a subgroup do not hold equal parts of its matrix";
    return emit(split.operandParts.back()[0]);
  }

  Value extractOwn(gpu::SubgroupMmaExtractThreadLocalOp extract) {
    Expr index = ownIndexOf(extract), found = emit(split.operandParts[0][0]);
    for (auto [position, part] : llvm::drop_begin(llvm::enumerate(split.operandParts[0])))
      found = index.eq(position).select(part, found);
    return withSignednessOf(extract.getType(), found, emit);
  }

  Values insertOwn(gpu::SubgroupMmaInsertThreadLocalOp insert) {
    Expr index = ownIndexOf(insert);
    Values parts = split.operandParts[1];
    Value value = withSignednessOf(parts[0].getType(), split.operandParts[0][0], emit);
    for (auto [position, part] : llvm::enumerate(parts))
      part = index.eq(position).select(value, part);
    return parts;
  }

  KernelModule &kernel;
  Grid grid;
  const Split &split;
  Emitter &emit;
  Operation *op;
};

/// What the ops' verifiers let through. Empty if the op is sound.
StringRef flawOf(Operation *op) {
  if (std::optional<MatrixAccess> access = MatrixAccess::of(op))
    return access->memref.getType().getElementType() == elementOf(access->type) &&
                   !access->indices.empty() &&
                   std::ssize(access->indices) == access->memref.getType().getRank()
               ? ""
               : "it needs an index for each dimension, and a memref of the matrix's elements";
  if (isa<gpu::SubgroupMmaExtractThreadLocalOp, gpu::SubgroupMmaInsertThreadLocalOp>(op)) {
    bool inserts = isa<gpu::SubgroupMmaInsertThreadLocalOp>(op);
    return op->getNumOperands() == 2U + inserts &&
                   (!inserts || op->getOperand(1).getType() == op->getResult(0).getType())
               ? ""
               : "it needs exactly one index, and must keep the type of its matrix";
  }
  if (!isa<gpu::SubgroupMmaComputeOp, gpu::SubgroupMmaElementwiseOp>(op))
    return "";
  constexpr StringLiteral kUnsuited = "its operands do not suit each other or its result";
  if (op->getNumOperands() == 0)
    return kUnsuited;
  gpu::MMAMatrixType first = matrixOf(op->getOperand(0)), result = matrixOf(op->getResult(0));
  Type from = elementOf(first), to = elementOf(result);
  bool isSound = isa<FloatType>(from) == isa<FloatType>(to) && widthOf(from) <= widthOf(to);
  if (auto each = dyn_cast<gpu::SubgroupMmaElementwiseOp>(op)) {
    Kind kind = each.getOpType();
    isSound &=
        op->getNumOperands() == (kind >= Kind::NEGATEF ? 1 : 2) &&
        first.getShape() == result.getShape() && (from == to || kind == Kind::EXTF) &&
        isa<FloatType>(to) == (kind <= Kind::DIVF || kind == Kind::NEGATEF || kind == Kind::EXTF);
  } else {
    isSound &= elementOf(matrixOf(op->getOperand(1))) == from;
  }
  return isSound ? "" : kUnsuited;
}

/// Whether all threads of a block are sure to come to the op together.
bool isReachedByWholeBlock(Operation *op) {
  SetVector<Value> pending;
  auto addConditionOf = [&](Operation *control) {
    if (auto loop = dyn_cast<scf::WhileOp>(control))
      pending.insert(loop.getConditionOp().getCondition());
    else if (auto branch = dyn_cast<scf::IfOp>(control))
      pending.insert(branch.getCondition());
    return isa<scf::WhileOp, scf::IfOp>(control);
  };
  for (Operation *parent = op->getParentOp(); !isa<gpu::GPUFuncOp>(parent);
       parent = parent->getParentOp())
    if (!addConditionOf(parent))
      return false;
  for (size_t next = 0; next < pending.size(); ++next) {
    Value value = pending[next];
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      auto loop = dyn_cast<scf::WhileOp>(argument.getOwner()->getParentOp());
      unsigned number = argument.getArgNumber();
      if (loop && argument.getOwner() == loop.getAfterBody())
        pending.insert(loop.getConditionOp().getArgs()[number]);
      else if (loop)
        pending.insert_range(Values{loop.getInits()[number], loop.getYieldOp().getOperand(number)});
      continue;
    }
    Operation *source = value.getDefiningOp();
    if (!isa<arith::ArithDialect, index::IndexDialect>(source->getDialect()) &&
        !isa<gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp, memref::DimOp>(source))
      return false;
    pending.insert_range(source->getOperands());
  }
  return true;
}

/// A store follows the earlier accesses of its whole subgroup, and precedes the later ones. Where a
/// warp of 32 threads is several subgroups, each does the warp's work, so they must wait for each
/// other too.
void orderStores(KernelModule &kernel) {
  using Semantics = spirv::MemorySemantics;
  kernel.function.walk([&](gpu::SubgroupMmaStoreMatrixOp store) {
    bool joinsBlock = kernel.target.subgroupSize < kWarpSize && isReachedByWholeBlock(store);
    OpBuilder builder(store);
    for (bool isAfter : {false, true}) {
      if (isAfter)
        builder.setInsertionPointAfter(store);
      if (joinsBlock)
        gpu::BarrierOp::create(builder, store.getLoc());
      else
        spirv::ControlBarrierOp::create(
            builder, store.getLoc(), spirv::Scope::Subgroup, spirv::Scope::Subgroup,
            Semantics::AcquireRelease | Semantics::UniformMemory | Semantics::WorkgroupMemory);
    }
  });
}

} // namespace

void emulateMatrices(KernelModule &kernel) {
  if (!anyOpIn(kernel.function, isMatrixOp))
    return;
  kernel.function.walk([&](Operation *op) {
    if (StringRef flaw = flawOf(op); !flaw.empty())
      kernel.refuse(op) << flaw;
  });
  if (kernel.wasRefused())
    return;
  orderStores(kernel);
  if (suitsCooperativeMatrices(kernel)) {
    kernel.module->setAttr(attr::kCooperative, UnitAttr::get(kernel.module.getContext()));
    return;
  }
  int64_t lanes = kernel.target.subgroupSize;
  if (std::optional<Dim3> block = kernel.workgroupSize()) {
    int64_t threads = int64_t{(*block)[0]} * (*block)[1] * (*block)[2];
    // A block may be one subgroup that is partly full.
    lanes = std::min(lanes, threads & -threads);
    if (threads > lanes && lanes < kernel.target.subgroupSize)
      kernel.refuse(kernel.function)
          << "its matrices need whole subgroups of " << kernel.target.subgroupSize << " threads";
  }
  Grid grid = chooseGrid(kernel.function, lanes);
  TypeConverter types;
  types.addConversion([](Type type) { return type; });
  types.addConversion([&](gpu::MMAMatrixType type, SmallVectorImpl<Type> &parts) {
    parts.append(grid.partsOf(type), elementOf(type));
    return success();
  });
  if (failed(splitValues(kernel.function, types, [&](const Split &split) {
        return MatrixEmulator(kernel, grid, split).emulate();
      })))
    kernel.refuse(kernel.function) << "its matrices cannot be emulated";
}

} // namespace vksmith::lowering
