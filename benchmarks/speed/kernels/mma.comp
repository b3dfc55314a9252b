#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#pragma use_vulkan_memory_model
layout(local_size_x = 32) in;
layout(binding = 0) restrict readonly buffer A { float16_t a[]; };
layout(binding = 1) restrict readonly buffer B { float16_t b[]; };
layout(binding = 2) restrict writeonly buffer C { float c[]; };
const uint size = 2048;
const int byRow = gl_CooperativeMatrixLayoutRowMajor;
#define Sum coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>

void main() {
  uint left = gl_WorkGroupID.x * 32, top = gl_WorkGroupID.y * 32;
  Sum s00 = Sum(0), s01 = Sum(0), s10 = Sum(0), s11 = Sum(0);
  for (uint k = 0; k < size; k += 16) {
    coopmat<float16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> a0, a1;
    coopmat<float16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB> b0, b1;
    coopMatLoad(a0, a, top * size + k, size, byRow);
    coopMatLoad(a1, a, (top + 16) * size + k, size, byRow);
    coopMatLoad(b0, b, k * size + left, size, byRow);
    coopMatLoad(b1, b, k * size + left + 16, size, byRow);
    s00 = coopMatMulAdd(a0, b0, s00);
    s01 = coopMatMulAdd(a0, b1, s01);
    s10 = coopMatMulAdd(a1, b0, s10);
    s11 = coopMatMulAdd(a1, b1, s11);
  }
  coopMatStore(s00, c, top * size + left, size, byRow);
  coopMatStore(s01, c, top * size + left + 16, size, byRow);
  coopMatStore(s10, c, (top + 16) * size + left, size, byRow);
  coopMatStore(s11, c, (top + 16) * size + left + 16, size, byRow);
}
