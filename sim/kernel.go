package sim

import (
	"fmt"
	"strings"

	"github.com/vantage-dice/vantage/sim/internal/kernel"
)

// A Kernel is a set of inner loops for one kind of CPU. It changes how fast the
// dice are rolled, and never the counts.
type Kernel int

// The kernels, fastest first.
const (
	Auto Kernel = iota // the fastest that this CPU has
	AVX512
	AVX2
	NEON
	Portable // plain Go, for any CPU
)

// String returns the kernel's name, as [ParseKernel] takes it.
func (k Kernel) String() string {
	if k < Auto || k > Portable {
		return fmt.Sprintf("Kernel(%d)", int(k))
	}
	return [...]string{"auto", "avx512", "avx2", "neon", "portable"}[k]
}

// ParseKernel returns the kernel with this name, in any case.
// A kernel that this CPU lacks is an error.
func ParseKernel(name string) (Kernel, error) {
	for k := Auto; k <= Portable; k++ {
		if strings.EqualFold(strings.TrimSpace(name), k.String()) {
			_, err := k.set()
			return k, err
		}
	}
	return Auto, fmt.Errorf("there is no kernel %q: %s", name, choices())
}

// Best returns the kernel that [Auto] stands for on this CPU.
func Best() Kernel {
	k := AVX512
	for k.find() == nil {
		k++
	}
	return k
}

// find returns nil if this CPU lacks the kernel.
func (k Kernel) find() *kernel.Set {
	switch k {
	case Auto:
		return Best().find()
	case AVX512:
		return kernel.AVX512()
	case AVX2:
		return kernel.AVX2()
	case NEON:
		return kernel.NEON()
	case Portable:
		return kernel.Portable()
	}
	return nil
}

func (k Kernel) set() (*kernel.Set, error) {
	if set := k.find(); set != nil {
		return set, nil
	}
	return nil, fmt.Errorf("this CPU cannot run the %v kernel: %s", k, choices())
}

func choices() string {
	var names []string
	for k := Auto; k < Portable; k++ {
		if k.find() != nil {
			names = append(names, k.String())
		}
	}
	return fmt.Sprintf("choose %s or %v", strings.Join(names, ", "), Portable)
}
