#version 450
layout(local_size_x = 256) in;
layout(binding = 0) restrict readonly buffer Values { float values[]; };
layout(binding = 1) restrict writeonly buffer Sums { float sums[]; };
layout(push_constant) uniform Parameters { uint size; };
shared float partial[256];

void main() {
  uint thread = gl_LocalInvocationID.x;
  uint threads = gl_NumWorkGroups.x * 256;
  float sum = 0;
  for (uint i = gl_GlobalInvocationID.x; i < size; i += threads)
    sum += values[i];
  partial[thread] = sum;
  barrier();
  for (uint width = 128; width != 0; width >>= 1) {
    if (thread < width)
      partial[thread] += partial[thread + width];
    barrier();
  }
  if (thread == 0)
    sums[gl_WorkGroupID.x] = partial[0];
}
