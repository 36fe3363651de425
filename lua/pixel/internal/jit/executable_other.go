//go:build !unix && !windows

package jit

func executable([]byte) ([]byte, error) { return nil, ErrUnavailable }

func release([]byte) {}
