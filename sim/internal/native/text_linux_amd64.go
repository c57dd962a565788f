//go:build !checked

package native

import (
	"errors"
	"syscall"

	"github.com/balancelab/balancelab/sim/internal/native/amd64"
	"golang.org/x/sys/cpu"
)

// enter calls code with the address of its data in r14.
func enter(code *byte, data *amd64.Data)

func newText() (*text, error) {
	if !cpu.X86.HasSSE41 {
		return nil, errors.ErrUnsupported
	}
	bytes, err := syscall.Mmap(-1, 0, maxText+maxStack, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON|syscall.MAP_NORESERVE)
	if err != nil {
		return nil, err
	}
	return &text{bytes: bytes[:maxText]}, nil
}

func release(t *text) { _ = syscall.Munmap(t.memory()) }

func (t *text) edit(change func() error) error {
	if err := syscall.Mprotect(t.bytes, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		return err
	}
	return errors.Join(change(), syscall.Mprotect(t.bytes, syscall.PROT_READ|syscall.PROT_EXEC))
}
