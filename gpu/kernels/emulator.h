// As much of CUDA as the kernels use, so that they can be tested without a GPU.
//
// Each lane is a fiber, which hands over to the next at every warp-wide call. Warps run one after another.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <boost/context/fiber.hpp>
#include <cstdint>
#include <numeric>

#define __device__
#define __forceinline__ inline
#define __global__
#define __launch_bounds__(...)
#define __shared__ static

using std::max, std::min;

inline struct { unsigned x; } threadIdx, blockIdx;

namespace emulator {

using Values = std::array<uint64_t, 32>;

inline Values offered, gathered;
inline boost::context::fiber scheduler;

// Waits for all lanes, and returns the value of each.
inline const Values& gather(uint64_t value) {
    offered[threadIdx.x] = value;
    scheduler = std::move(scheduler).resume();
    return gathered;
}

template <typename T, typename Combine> T reduce(T value, Combine combine) {
    const Values& values = gather(value);
    return std::accumulate(values.begin() + 1, values.end(), T(values[0]), combine);
}

} // namespace emulator

template <typename... Arguments> int launch(void (*kernel)(Arguments...), int warps, void*, Arguments... arguments) {
    using boost::context::fiber;
    for (blockIdx.x = 0; blockIdx.x < unsigned(warps); ++blockIdx.x) {
        std::array<fiber, 32> lanes;
        for (fiber& lane : lanes) {
            lane = fiber(std::allocator_arg, boost::context::fixedsize_stack(1 << 16), [&](fiber&& scheduler) {
                emulator::scheduler = std::move(scheduler);
                kernel(arguments...);
                return std::move(emulator::scheduler);
            });
        }
        while (lanes[0]) {
            for (threadIdx.x = 0; fiber & lane : lanes) lane = std::move(lane).resume(), ++threadIdx.x;
            emulator::gathered = emulator::offered;
        }
    }
    return 0;
}

inline void __syncwarp() { emulator::gather(0); }
inline unsigned __reduce_or_sync(unsigned, unsigned value) { return emulator::reduce(value, std::bit_or<unsigned>()); }
inline int __reduce_add_sync(unsigned, int value) {
    return int(emulator::reduce(unsigned(value), std::plus<unsigned>()));
}
inline unsigned __ballot_sync(unsigned mask, bool flag) {
    return __reduce_or_sync(mask, unsigned(flag) << threadIdx.x);
}
inline int __shfl_sync(unsigned, int value, int source) { return int(emulator::gather(value)[source % 32]); }
inline int __shfl_up_sync(unsigned, int value, int by) { return int(emulator::gather(value)[(threadIdx.x - by) % 32]); }
inline uint64_t __shfl_xor_sync(unsigned, uint64_t value, int by) { return emulator::gather(value)[threadIdx.x ^ by]; }

inline int __reduce_max_sync(unsigned, int value) {
    return emulator::reduce(value, [](int one, int other) { return max(one, other); });
}

inline int atomicAdd(int* counter, int count) { return (*counter += count) - count; }
inline int __popcll(uint64_t bits) { return std::popcount(bits); }
inline int __popc(unsigned bits) { return std::popcount(bits); }
inline int __clz(int bits) { return std::countl_zero(unsigned(bits)); }
inline int __clzll(long long bits) { return std::countl_zero(uint64_t(bits)); }

inline uint64_t __brevll(uint64_t bits) {
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    return __builtin_bswap64((bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f));
}

// On the two 16-bit halves of each word.
inline unsigned __vadd2(unsigned one, unsigned other) {
    return ((one + other) & 0xffff) | ((one >> 16) + (other >> 16)) << 16;
}
inline unsigned __vsub2(unsigned one, unsigned other) {
    return ((one - other) & 0xffff) | ((one >> 16) - (other >> 16)) << 16;
}
