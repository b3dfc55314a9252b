vksmith_library(vksmith_spirv
  SOURCES Control.cpp Disassembly.cpp Floats.cpp Groups.cpp Instructions.cpp LinearAlgebra.cpp Matrices.cpp Packing.cpp
          Integers.cpp Interpreter.cpp Liberties.cpp Memory.cpp Module.cpp Values.cpp
  USES vksmith_support vksmith_verdict vksmith_runtime_static SPIRV-Tools-static)

vksmith_test(spirv_test SOURCES test/SpirvTest.cpp USES vksmith_spirv)
