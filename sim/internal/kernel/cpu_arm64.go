package kernel

// AVX512 returns nil, as this is not an x86 CPU.
func AVX512() *Set { return nil }

// AVX2 returns nil, as this is not an x86 CPU.
func AVX2() *Set { return nil }

// NEON returns the NEON kernels. Go itself needs NEON on arm64.
func NEON() *Set { return neonSet() }
