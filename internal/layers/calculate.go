package layers

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// calculate returns what a step, written at origin, makes of a value.
func calculate(s model.LayerStep, value *tree.Node, origin tree.Origin) (*tree.Node, error) {
	if value = tree.Merge(value, s.Set); value == nil {
		return nil, errors.New("is not written, so there is nothing to work from; write it, or use set")
	}
	onlyAdds := s.Multiply == nil && s.Minimum == nil && s.Maximum == nil
	if onlyAdds && s.Add == nil {
		return value.At(origin), nil
	}
	if x, ok := value.Number(); ok {
		return arithmetic(s, x, value.Kind() == tree.Integer, origin), nil
	}
	text, _ := value.Text()
	if _, err := dice.Parse(text); err != nil {
		return nil, fmt.Errorf("is %s, which is neither a number nor a sum", value)
	}
	if !onlyAdds {
		return nil, fmt.Errorf("is %s, which can be added to but not multiplied or clamped", value)
	}
	if n, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && float64(n)+*s.Add < 0 { // or "3" less 5 would read as the range 3-5
		return tree.NewString(origin, strconv.FormatFloat(float64(n)+*s.Add, 'f', -1, 64)), nil
	}
	return tree.NewString(origin, fmt.Sprintf("%s%+g", text, *s.Add)), nil
}

func arithmetic(s model.LayerStep, x float64, whole bool, origin tree.Origin) *tree.Node {
	if s.Multiply != nil {
		x = float64(x * *s.Multiply)
	}
	if s.Add != nil {
		x += *s.Add
	}
	rounding := s.Round
	if whole {
		rounding = cmp.Or(rounding, "nearest")
	}
	x = model.Rounded(x, rounding)
	if s.Minimum != nil {
		x = max(x, *s.Minimum)
	}
	if s.Maximum != nil {
		x = min(x, *s.Maximum)
	}
	if whole && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		return tree.NewInt(origin, int64(x))
	}
	return tree.NewFloat(origin, x)
}
