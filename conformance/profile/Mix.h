// How large cases are, and how often they hold what their profile allows.
#pragma once

#include "target/ElementType.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace vksmith {

/// A case or a kernel draws one item of each list, so an item that is repeated is more likely. No
/// list may be empty. The defaults pack much into each case, which suits a compiler that is mostly
/// right.
struct Mix {
  /// What `--size` is divided by.
  std::vector<int> sizeDivisors = {1};
  /// The most statements of a fuzzer's fresh input.
  int maxGenes = 24;
  /// Unless 0, a seeded case with more lines than this many times `--size` is drawn again.
  int maxLinesPerSize = 0;

  /// Cases that keep to a few types and ops, and how many of each they draw.
  int skewedPercent = 80;
  std::vector<int> typeCounts = {2, 3, 4, 5, 6, 7};
  std::vector<int> opCounts = {6, 12, 25, 50};
  /// Scales the weights of a family's ops, or of those that need a construct, by its name.
  std::map<std::string, int, std::less<>> weightPercents = {};
  /// Inputs that are constants, and vector inputs that are kernel arguments.
  std::vector<int> constantPercents = {5, 15, 15, 50};
  int vectorArgumentPercent = 6;

  /// Cases with a `spirv.target_env`, if they may go without.
  int targetEnvPercent = 60;
  /// Cases that draw on the optional passes.
  int optionalPassPercent = 20;
  /// Cases that are written in other forms of SPIR-V, and seeded ones that are dense kernels.
  int formPercent = 0, densePercent = 0;
  /// Seeded cases on the types and ops of machine learning.
  int mlPercent = 0;
  /// A later SPIR-V 1.x than the usual one is kept only this often when it is drawn.
  uint32_t usualMaxSpirvMinor = 6;
  int laterSpirvPercent = 100;

  /// Elementwise ops on vectors, and their shapes, of which the profile may leave some out.
  std::vector<int> vectorPercents = {0, 10, 10, 40};
  std::vector<std::vector<int64_t>> vectorShapes = {{2}, {2}, {3},    {4},    {4},    {1},      {},
                                                    {5}, {8}, {2, 2}, {2, 3}, {1, 2}, {2, 1, 2}};
  /// Narrow types that cross buffers as i32 or f32.
  int widenedPercent = 10;
  ElementTypeSet alwaysWidened = {};

  /// Cases whose float ops may meet NaN, infinities and -0.
  int specialsCasePercent = 100;
  /// Whether comparisons and tests such as math.isnan mostly meet them, in any case.
  bool floatTestsFavourSpecials = true;

  /// Loops that run at least once, so that a fault in skipping one does not hide all others.
  int nonEmptyLoopPercent = 20;
  /// Contended atomics that stay within a workgroup, between barriers.
  int workgroupAtomicPercent = 35;

  int severalKernelsPercent = 12;
  /// Launches of at most eight threads, or of one subgroup where lanes are named.
  int tinyLaunchPercent = 0;
  /// Blocks that are short and have one dimension, beyond their usual share.
  int plainBlockPercent = 0;
  /// Axes along which a grid has several blocks.
  int gridAxisPercent = 30;
  int explicitBindingsPercent = 15;
  /// Kernels whose buffers may be other than plain globals, and how many of their buffers are.
  int bufferFormKernelPercent = 100;
  std::vector<int> bufferFormPercents = {0, 20, 60};

  bool operator==(const Mix &) const = default;
};

} // namespace vksmith
