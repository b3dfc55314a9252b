#version 450
layout(local_size_x = 64) in;
layout(binding = 0) restrict readonly buffer From { uint from[]; };
layout(binding = 1) restrict writeonly buffer To { uint to[]; };
layout(push_constant) uniform Parameters { uint number; };

void main() {
  uint i = gl_LocalInvocationID.x;
  to[i] = from[(i + 1) & 63] * 3 + number;
}
