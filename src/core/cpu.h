/* Everything that depends on the compiler or the processor, so that no other file has to. */
#ifndef FOEWIT_CORE_CPU_H
#define FOEWIT_CORE_CPU_H

#include <stdbool.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define FWI_INLINE static __forceinline
#define FWI_NOINLINE __declspec(noinline)
#define FWI_LIKELY(condition) (condition)
#define FWI_UNLIKELY(condition) (condition)
#define FWI_PREFETCH(address) ((void)(address))

FWI_INLINE int fwi_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}

FWI_INLINE int fwi_highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#else
#define FWI_INLINE static inline __attribute__((always_inline))
#define FWI_NOINLINE __attribute__((noinline))
#define FWI_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define FWI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define FWI_PREFETCH(address) __builtin_prefetch(address)

/* The index of a set bit. `bits` must not be 0. */
FWI_INLINE int fwi_lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

FWI_INLINE int fwi_highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}
#endif

/* Compilers turn this into one instruction where there is one. */
FWI_INLINE int fwi_count_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + ((bits >> 2) & 0x3333333333333333u);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u) >> 56);
}

/* Wide code is chosen at run time. Write the loop once as FWI_INLINE, call it from a plain function
 * and from one marked FWI_WIDE, and pick by fwi_cpu_is_wide. Intrinsics go under FWI_HAS_AVX2.
 * Windows is left out because gcc does not align its stack for AVX there. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(FW_NO_SIMD)
#define FWI_HAS_AVX2 1
#define FWI_WIDE __attribute__((target("avx2,bmi,bmi2,popcnt")))

static inline bool fwi_cpu_is_wide(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#else
#define FWI_HAS_AVX2 0
#define FWI_WIDE

static inline bool fwi_cpu_is_wide(void) {
    return false;
}
#endif

#endif
