/* A 64-bit hash for comparing states between runs and machines. It is not cryptographic.
 *
 * Each call folds a value into the hash so far; start from 0. */
#ifndef FOEWIT_HASH_H
#define FOEWIT_HASH_H

#include "foewit/core.h"

#ifdef __cplusplus
extern "C" {
#endif

FW_API uint64_t fw_hash_u64(uint64_t hash, uint64_t value);

/* Folds in the bits, so 0 and -0 differ. */
FW_API uint64_t fw_hash_float(uint64_t hash, float value);

/* The bytes of padding, pointers and size_t differ between platforms: keep them out. */
FW_API uint64_t fw_hash_bytes(uint64_t hash, const void *data, size_t size);

#ifdef __cplusplus
}
#endif

#endif
