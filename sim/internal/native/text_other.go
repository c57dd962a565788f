//go:build !linux || !amd64 || checked

package native

import (
	"errors"

	"github.com/balancelab/balancelab/sim/internal/native/amd64"
)

// Elsewhere no machine can be made, so nothing but newText is ever called. Nor can one be under the tag
// "checked", which changes how the engine lies in memory.

func newText() (*text, error) { return nil, errors.ErrUnsupported }

func release(*text) {}

func (*text) edit(func() error) error { return errors.ErrUnsupported }

func enter(_ *byte, data *amd64.Data) { data.Left = amd64.Abandoned }
