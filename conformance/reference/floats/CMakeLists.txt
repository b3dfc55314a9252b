vksmith_library(vksmith_reference_floats USES vksmith_target
  SOURCES Arithmetic.cpp BasicFunctions.cpp Bounds.cpp Conversions.cpp Libm.cpp
          MathFunctions.cpp Operation.cpp Range.cpp Rewriting.cpp SmallFloats.cpp Value.cpp)

vksmith_test(floats_test SOURCES test/FloatsTest.cpp test/SmallFloatsTest.cpp
             USES vksmith_reference_floats vksmith_support)
