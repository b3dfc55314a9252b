// One SPIR-V variable behind some memrefs, and how elements of each type are reached in it.
#pragma once

#include "lowering/device/KernelModule.h"

namespace vksmith::lowering {

bool isWorkgroupMemory(MemRefType type);

/// How a kernel uses one allocation.
struct Usage {
  SetVector<Type> elementTypes;
  bool written = false;
  bool atomic = false;
};

/// An array of slots. A slot is an element if the device can store and, where needed, update it
/// atomically. Otherwise it is a word, which packs narrow elements or holds half of a wide one.
class Storage {
public:
  /// `origin` is a memref.global, an allocation, or gpu.dynamic_shared_memory.
  static std::optional<Storage> declare(KernelModule &kernel, Operation *origin,
                                        const Usage &usage);

  /// `index` is an i32 that counts elements of the type accessed.
  Expr load(Type element, Expr index) const;
  void store(Expr value, Expr index) const;
  /// Returns the old value. Uses the instruction for `kind` if there is one, else `update`.
  Expr modify(Type element, Expr index, function_ref<Expr(Expr)> update,
              std::optional<arith::AtomicRMWKind> kind, Value operand) const;

  /// A pointer to the slot in which the element begins.
  Value slotOf(Type element, Expr index) const;

  bool isBuffer() const { return storageClass == spirv::StorageClass::StorageBuffer; }
  /// 0 unless it is workgroup memory.
  int64_t workgroupBytes() const {
    return storageClass == spirv::StorageClass::Workgroup ? bytes : 0;
  }

private:
  struct Packed {
    Value pointer;
    Expr shift, mask;
  };

  bool declareArray(KernelModule &kernel, Operation *origin);
  void declareBlock(KernelModule &kernel, memref::GlobalOp resource);
  bool isShared() const { return storageClass != spirv::StorageClass::Function; }
  bool isPacked(Type element) const;
  Value pointerTo(Expr slotIndex) const;
  Packed locatePacked(Type element, Expr index) const;
  Expr atomic(StringRef name, Value pointer, Expr operand) const;
  spirv::Scope scope() const;

  spirv::StorageClass storageClass = spirv::StorageClass::Function;
  Type slot;
  int64_t bytes = 0;
  bool written = false;
  spirv::GlobalVariableOp global;
  Value local;
};

} // namespace vksmith::lowering
