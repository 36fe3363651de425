//go:build unix

package jit

import "golang.org/x/sys/unix"

// executable returns a copy that can be run, and that can no longer be written.
func executable(code []byte) ([]byte, error) {
	memory, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	copy(memory, code)
	if err := unix.Mprotect(memory, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		release(memory)
		return nil, err
	}
	return memory, nil
}

func release(memory []byte) { _ = unix.Munmap(memory) }
