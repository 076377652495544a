//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

func peakMemory(p *os.ProcessState) int64 {
	usage, ok := p.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // It has 32 bits on some systems.
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
