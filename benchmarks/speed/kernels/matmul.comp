#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) restrict readonly buffer A { float a[]; };
layout(binding = 1) restrict readonly buffer B { float b[]; };
layout(binding = 2) restrict writeonly buffer C { float c[]; };
layout(push_constant) uniform Parameters { uint size; };
shared float tileA[16][16], tileB[16][16];

void main() {
  uint x = gl_LocalInvocationID.x, y = gl_LocalInvocationID.y;
  uint column = gl_GlobalInvocationID.x, row = gl_GlobalInvocationID.y;
  float sum = 0;
  for (uint start = 0; start < size; start += 16) {
    float fromA = a[row * size + start + x], fromB = b[(start + y) * size + column];
    tileA[y][x] = fromA;
    tileB[y][x] = fromB;
    barrier();
    for (uint k = 0; k < 16; ++k)
      sum += tileA[y][k] * tileB[k][x];
    barrier();
  }
  c[row * size + column] = sum;
}
