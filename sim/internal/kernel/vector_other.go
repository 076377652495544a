package kernel

// AVX512 returns the AVX-512 kernels, or nil if this CPU lacks them.
func AVX512() *Set { return nil }

// AVX2 returns the AVX2 kernels, or nil if this CPU lacks them.
func AVX2() *Set { return nil }

// NEON returns the NEON kernels, or nil if this CPU lacks them.
func NEON() *Set { return nil }
