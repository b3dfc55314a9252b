// Steps that take something away and put nothing in its place.
#include "fuzz/reducer/KernelLaunch.h"
#include "fuzz/reducer/Steps.h"
#include "lowering/Pipeline.h"
#include "lowering/forms/Forms.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace vksmith::reducer {
namespace {

Edits dropEach(Draft &draft, function_ref<bool(Operation *)> isChosen) {
  Edits edits;
  draft.module().walk([&](Operation *op) {
    if (isChosen(op))
      edits.emplace_back([&draft, op] { draft.drop(op); });
  });
  return edits;
}

bool isPrint(Operation *op) {
  auto call = dyn_cast<func::CallOp>(op);
  return isa<vector::PrintOp>(op) || (call && call.getCallee().starts_with("print"));
}

void eraseParameter(gpu::GPUFuncOp function, unsigned position) {
  for (gpu::LaunchFuncOp launch : launchesOf(function))
    launch.getKernelOperandsMutable().erase(position);
  SmallVector<DictionaryAttr> attributes;
  function.getAllArgAttrs(attributes);
  attributes.erase(attributes.begin() + position);
  BitVector erased(function.getNumArguments());
  function.setType(function.getFunctionType().getWithoutArgsAndResults(erased.set(position), {}));
  function.setAllArgAttrs(attributes);
}

/// A parameter or an attribution.
void eraseArgument(BlockArgument argument) {
  Operation *owner = argument.getOwner()->getParentOp();
  auto function = dyn_cast<gpu::GPUFuncOp>(owner);
  ArrayRef<BlockArgument> shared = function ? function.getWorkgroupAttributions()
                                            : cast<gpu::LaunchOp>(owner).getWorkgroupAttributions();
  if (function && argument.getArgNumber() < function.getNumArguments()) {
    eraseParameter(function, argument.getArgNumber());
  } else if (function) {
    function.removeWorkgroupAttribAttrsAttr();
    function.removePrivateAttribAttrsAttr();
  }
  if (llvm::is_contained(shared, argument))
    owner->setAttr(gpu::GPUFuncOp::getNumWorkgroupAttributionsAttrName(),
                   Builder(owner).getI64IntegerAttr(std::ssize(shared) - 1));
  argument.getOwner()->eraseArgument(argument.getArgNumber());
}

using Capabilities = SmallVector<spirv::Capability>;
using Extensions = SmallVector<spirv::Extension>;

/// It reads the attribute when it is applied, since other edits may have changed it by then.
Edit editTarget(
    Operation *op,
    const std::function<void(Capabilities &, Extensions &, spirv::ResourceLimitsAttr &)> &change) {
  return [=] {
    auto target = op->getAttrOfType<spirv::TargetEnvAttr>(spirv::getTargetEnvAttrName());
    Capabilities capabilities(target.getCapabilities());
    Extensions extensions(target.getExtensions());
    spirv::ResourceLimitsAttr limits = target.getResourceLimits();
    change(capabilities, extensions, limits);
    auto triple =
        spirv::VerCapExtAttr::get(target.getVersion(), capabilities, extensions, op->getContext());
    op->setAttr(spirv::getTargetEnvAttrName(),
                spirv::TargetEnvAttr::get(triple, limits, target.getClientAPI(),
                                          target.getVendorID(), target.getDeviceType(),
                                          target.getDeviceID()));
  };
}

} // namespace

Edits dropRequests(Draft &draft) {
  ModuleOp module = draft.module();
  Edits edits;
  for (const char *name : {lowering::optional_pass::kAttribute, forms::kFormsAttribute})
    if (auto listed = module->getAttrOfType<ArrayAttr>(name))
      for (Attribute entry : SetVector<Attribute>(llvm::from_range, listed))
        edits.emplace_back([=] {
          SmallVector<Attribute> kept(module->getAttrOfType<ArrayAttr>(name).getValue());
          llvm::erase(kept, entry);
          module->setAttr(name, ArrayAttr::get(entry.getContext(), kept));
          if (kept.empty())
            module->removeAttr(name);
        });
  return edits;
}

Edits dropDeadCode(Draft &draft) {
  Edits edits;
  for (Operation *op : draft.alreadyDeadOps())
    edits.emplace_back([&draft, op] { draft.drop(op); });
  for (Value value : draft.alreadyDeadValues())
    edits.emplace_back([&draft, value] { draft.drop(value); });
  return edits;
}

Edits dropLaunches(Draft &draft) { return dropEach(draft, isLaunch); }

Edits dropKernelEffects(Draft &draft) {
  return dropEach(draft, [](Operation *op) { return isOnDevice(op) && hasOwnEffect(op); });
}

Edits dropHostEffects(Draft &draft) {
  // What follows the last launch brings the results to the prints.
  size_t launchesLeft = KernelLaunch::allIn(draft.module()).size();
  return dropEach(draft, [&](Operation *op) {
    launchesLeft -= launchesLeft != 0 && isLaunch(op);
    return !isOnDevice(op) && !isLaunch(op) && !isPrint(op) && hasOwnEffect(op) &&
           (launchesLeft != 0 || hasEffect<MemoryEffects::Free>(op) ||
            isa<cf::AssertOp, gpu::WaitOp>(op));
  });
}

Edits dropParameters(Draft &draft) {
  Edits edits;
  draft.module().walk([&](Operation *op) {
    auto function = dyn_cast<gpu::GPUFuncOp>(op);
    if (!isa<gpu::LaunchOp>(op) && !(function && function.isKernel()))
      return;
    for (BlockArgument argument : op->getRegion(0).getArguments())
      if (argument.use_empty() && (function || isa<MemRefType>(argument.getType())))
        edits.emplace_back([argument] { eraseArgument(argument); });
  });
  return edits;
}

Edits dropExplicitBindings(Draft &draft) {
  Edits edits;
  draft.module().walk([&](gpu::GPUFuncOp function) {
    edits.emplace_back([function]() mutable {
      for (unsigned position = 0; position < function.getNumArguments(); ++position)
        function.removeArgAttr(position, spirv::getInterfaceVarABIAttrName());
    });
  });
  return edits;
}

Edits dropHostBuffers(Draft &draft) {
  Edits edits;
  draft.module().walk([&](Operation *buffer) {
    if (!isa<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp, gpu::AllocOp>(buffer))
      return;
    SetVector<Operation *> users;
    users.insert(buffer);
    for (size_t next = 0; next < users.size(); ++next) {
      users.insert_range(users[next]->getUsers());
      // A copy ties two buffers together.
      for (Value operand : users[next]->getOperands())
        if (isa<BaseMemRefType>(operand.getType()) && operand.getDefiningOp())
          users.insert(operand.getDefiningOp());
    }
    if (llvm::none_of(users, [](Operation *op) { return isLaunch(op) || isOnDevice(op); }))
      edits.emplace_back([&draft, users = users.takeVector()] {
        for (Operation *user : users)
          draft.drop(user);
      });
  });
  return edits;
}

Edits dropFlags(Draft &draft) {
  MLIRContext *context = draft.module().getContext();
  Edits edits;
  for (Operation *op : deviceOpsBackwards(draft.module()))
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      Attribute none;
      if (isa<arith::FastMathFlagsAttr>(attribute.getValue()))
        none = arith::FastMathFlagsAttr::get(context, arith::FastMathFlags::none);
      else if (isa<arith::IntegerOverflowFlagsAttr>(attribute.getValue()))
        none = arith::IntegerOverflowFlagsAttr::get(context, arith::IntegerOverflowFlags::none);
      if (none && none != attribute.getValue())
        edits.emplace_back([=] { op->setAttr(attribute.getName(), none); });
    }
  return edits;
}

Edits dropPrints(Draft &draft) {
  return dropEach(draft, [](Operation *op) { return isPrint(op) && !isOnDevice(op); });
}

Edits dropAttributes(Draft &draft) {
  constexpr StringLiteral kOptional[] = {"alignment",       "isExact",     "known_block_size",
                                         "known_grid_size", "nontemporal", "uniform",
                                         "upper_bound"};
  Edits edits;
  draft.module().walk([&](Operation *op) {
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (StringRef name = attribute.getName();
          llvm::is_contained(kOptional, name) || name.starts_with("vksmith."))
        edits.emplace_back([=] { op->removeAttr(name); });
  });
  return edits;
}

Edits dropTargetFeatures(Draft &draft) {
  Edits edits;
  draft.module().walk([&](Operation *op) {
    auto target = op->getAttrOfType<spirv::TargetEnvAttr>(spirv::getTargetEnvAttrName());
    if (!target)
      return;
    for (spirv::Capability capability : target.getCapabilities())
      if (capability != spirv::Capability::Shader)
        edits.push_back(editTarget(
            op, [=](Capabilities &all, Extensions &, auto &) { llvm::erase(all, capability); }));
    for (spirv::Extension extension : target.getExtensions())
      edits.push_back(editTarget(
          op, [=](Capabilities &, Extensions &all, auto &) { llvm::erase(all, extension); }));
    spirv::ResourceLimitsAttr usual = spirv::getDefaultResourceLimits(op->getContext());
    if (target.getResourceLimits() != usual)
      edits.push_back(
          editTarget(op, [=](Capabilities &, Extensions &, auto &limits) { limits = usual; }));
  });
  return edits;
}

} // namespace vksmith::reducer
