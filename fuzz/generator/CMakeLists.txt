vksmith_library(vksmith_generator USES vksmith_forms vksmith_profile SOURCES
  Dense.cpp DenseLinks.cpp SpirvForms.cpp ml/Aggregates.cpp ml/MlCase.cpp ml/SmallTypes.cpp
  CaseConfig.cpp Choices.cpp Generator.cpp Genome.cpp HostProgram.cpp KernelBuilder.cpp Mutator.cpp
  Numbers.cpp OpTable.cpp Operands.cpp Results.cpp Text.cpp Values.cpp Writer.cpp
  ops/Affine.cpp ops/Branches.cpp ops/Combiner.cpp ops/Debug.cpp ops/Floats.cpp ops/Integers.cpp
  ops/Lifetimes.cpp
  ops/Math.cpp ops/Memory.cpp ops/Reductions.cpp ops/Regions.cpp ops/Subgroups.cpp ops/Tile.cpp
  ops/VectorAccesses.cpp ops/Vectors.cpp ops/Workgroups.cpp
  ops/chains/Accesses.cpp ops/chains/Allocations.cpp ops/chains/Arrays.cpp ops/chains/Chain.cpp
  ops/chains/ChainLinks.cpp ops/chains/ChainOps.cpp ops/chains/Circles.cpp ops/chains/Hiding.cpp
  ops/chains/IndexChains.cpp ops/chains/Telling.cpp ops/chains/ValueChains.cpp
  ops/chains/VectorArithmetic.cpp ops/chains/VectorChains.cpp ops/chains/VectorMoves.cpp
  ops/chains/VectorSources.cpp ops/chains/Views.cpp
  ops/structures/Branches.cpp ops/structures/Loops.cpp ops/structures/Nests.cpp
  ops/structures/Structure.cpp)

vksmith_test(generator_test USES vksmith_generator
  SOURCES test/GeneratorTest.cpp test/GenomeTest.cpp test/ProfileTest.cpp)
vksmith_test(generator_quality_test HEADERS vksmith_mlir_headers
  SOURCES test/AgainstLlvmTest.cpp test/QualityTest.cpp
  ${PROJECT_SOURCE_DIR}/conformance/reference/test/Programs.cpp
  USES vksmith_generator vksmith_lowering vksmith_reference)
