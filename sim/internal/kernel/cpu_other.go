//go:build !amd64 && !arm64

package kernel

// AVX512 returns nil, as this CPU has only the portable kernels.
func AVX512() *Set { return nil }

// AVX2 returns nil, as this CPU has only the portable kernels.
func AVX2() *Set { return nil }

// NEON returns nil, as this CPU has only the portable kernels.
func NEON() *Set { return nil }
