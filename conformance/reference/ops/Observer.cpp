#include "conformance/reference/ops/Observer.h"

#include "mlir/IR/TypeUtilities.h"

namespace vksmith::reference {

static bool isExact(const Cell &cell, const Ranges &ranges) {
  return cell.state == State::Exact ||
         (cell.state == State::Ranged && floats::isExact(ranges.rangeOf(cell)));
}

static TypedAttr attributeOf(Type type, uint64_t bits) {
  APInt wide(64, bits);
  if (type.isIndex())
    return IntegerAttr::get(type, wide);
  APInt narrow = wide.trunc(type.getIntOrFloatBitWidth());
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(real.getFloatSemantics(), narrow));
  return IntegerAttr::get(type, narrow);
}

void Observer::Sightings::add(SimtMachine &machine, Lanes lanes, ArrayRef<Reg> elements,
                              Scalar type) {
  for (auto [position, element] : llvm::enumerate(elements))
    for (Lane lane : lanes) {
      const Cell &cell = machine.at(element, lane);
      uint64_t extended = signedOf(cell.bits, type.width);
      if (position == bits.size())
        bits.push_back(extended);
      if (bits[position] != extended || !isExact(cell, machine.world.ranges)) {
        isUniform = false;
        return;
      }
    }
}

void Observer::watch(Translator &t, ValueRange values) {
  for (Value value : values) {
    if (!isa<VectorType>(value.getType()) && !value.getType().isIntOrIndexOrFloat())
      continue;
    std::unique_ptr<Sightings> &entry = seen[value];
    if (!entry)
      entry = std::make_unique<Sightings>();
    t.emit([sightings = entry.get(), elements = t.regs(value),
            type = t.scalarOf(value)](SimtMachine &machine, Lanes lanes) {
      // The budget must bound the time, however long the vectors are.
      machine.spend((elements.size() - 1) * lanes.size());
      if (sightings->isUniform)
        sightings->add(machine, lanes, elements, type);
    });
  }
}

UniformValues Observer::uniformValues() const {
  UniformValues values;
  for (const auto &[value, sightings] : seen) {
    if (!sightings->isUniform || sightings->bits.empty())
      continue;
    SmallVector<Attribute> elements;
    for (uint64_t bits : sightings->bits)
      elements.push_back(attributeOf(getElementTypeOrSelf(value), bits));
    auto vector = dyn_cast<VectorType>(value.getType());
    values[value] =
        cast<TypedAttr>(vector ? DenseElementsAttr::get(vector, elements) : elements.front());
  }
  return values;
}

} // namespace vksmith::reference
