// A warp: 32 lanes that run in step, and here play one game between them.
//
// Every lane must reach each of these calls. A value is uniform, the same in all lanes, unless a comment says "by
// lane".
#pragma once

#include <cstdint>

#ifdef __CUDACC__
// With a warp to a block, shared memory belongs to one game.
template <typename... Arguments>
int launch(void (*kernel)(Arguments...), int warps, void* stream, Arguments... arguments) {
    kernel<<<warps, 32, 0, static_cast<cudaStream_t>(stream)>>>(arguments...);
    return cudaGetLastError();
}
#else
#include "emulator.h"
#endif

#define INLINE __device__ __forceinline__

constexpr int LANES = 32;
constexpr unsigned ALL_LANES = ~0U;

INLINE int lane() { return int(threadIdx.x); }
INLINE unsigned lanes_where(bool flag) { return __ballot_sync(ALL_LANES, flag); }
INLINE int from_lane(int value, int source) { return __shfl_sync(ALL_LANES, value, source); }
INLINE int warp_max(int value) { return __reduce_max_sync(ALL_LANES, value); }
INLINE int warp_sum(int value) { return __reduce_add_sync(ALL_LANES, value); }
INLINE unsigned warp_or(unsigned value) { return __reduce_or_sync(ALL_LANES, value); }

INLINE uint64_t warp_or(uint64_t value) {
    return warp_or(unsigned(value)) | uint64_t(warp_or(unsigned(value >> 32))) << 32;
}

// By lane: the value of the lane whose number differs in the bits of `mask`.
INLINE uint64_t from_partner(uint64_t value, int mask) { return __shfl_xor_sync(ALL_LANES, value, mask); }

// By lane: the sum over the lanes before this one.
INLINE int sum_before(int value) {
    int sum = value;
    for (int distance = 1; distance < LANES; distance *= 2) {
        const int earlier = __shfl_up_sync(ALL_LANES, sum, distance);
        if (lane() >= distance) sum += earlier;
    }
    return sum - value;
}

// Adds to a counter that all warps share, and returns what it held.
INLINE int reserve(int* counter, int count) { return from_lane(lane() == 0 ? atomicAdd(counter, count) : 0, 0); }

// Writes a uniform value for every lane to read.
template <typename T> INLINE void publish(T& place, const T& value) {
    __syncwarp();
    if (lane() == 0) place = value;
    __syncwarp();
}
