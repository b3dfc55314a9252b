#version 450
layout(local_size_x = 256) in;
layout(binding = 0) restrict readonly buffer A { float a[]; };
layout(binding = 1) restrict readonly buffer B { float b[]; };
layout(binding = 2) restrict writeonly buffer Sums { float sums[]; };
layout(push_constant) uniform Parameters { uint size; float scale; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < size)
    sums[i] = a[i] + scale * b[i];
}
