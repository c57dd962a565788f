// Package misuse turns a caller's slips into errors, at the door of an exported function.
package misuse

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

const module = "github.com/balancelab/balancelab/"

// Nil returns an error if an argument is nil, or an interface that holds a nil pointer or function.
func Nil(args ...any) error {
	for _, arg := range args {
		if arg == nil {
			return errors.New("a context, reader or writer is nil; give one")
		}
		if v := reflect.ValueOf(arg); (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil() {
			return fmt.Errorf("the %T is nil; check the error of the call that should have made it", arg)
		}
	}
	return nil
}

// Unmade is like [Nil], but also refuses a pointer to the zero value of one of this module's
// types, such as a scenario that was never loaded.
func Unmade(args ...any) error {
	if err := Nil(args...); err != nil {
		return err
	}
	for _, arg := range args {
		if v := reflect.ValueOf(arg); v.Kind() == reflect.Pointer && v.Elem().IsZero() && strings.HasPrefix(v.Type().Elem().PkgPath(), module) {
			return fmt.Errorf("the %T is empty; use one that its package made", arg)
		}
	}
	return nil
}
