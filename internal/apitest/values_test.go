package apitest

import (
	"fmt"
	"math"
	"reflect"
)

// A misuse is a value that a careless caller might pass.
type misuse struct {
	name  string
	value reflect.Value
}

// misusesOf returns the plainly wrong values of a good one's type: zero, nil, negative and huge,
// also as the one item of a list, and in each field of a struct in turn.
func misusesOf(good reflect.Value) []misuse {
	t := good.Type()
	all := []misuse{{"zero", reflect.Zero(t)}}
	numbers := func(numbers ...any) {
		for _, n := range numbers {
			all = append(all, misuse{fmt.Sprint(n), reflect.ValueOf(n).Convert(t)})
		}
	}
	switch {
	case good.CanInt():
		numbers(-1, 1000, int64(-1)<<(t.Bits()-1), ^(int64(-1) << (t.Bits() - 1)))
	case good.CanUint():
		numbers(uint64(math.MaxUint64))
	case good.CanFloat():
		numbers(-1, math.MaxFloat64, math.Inf(1), math.NaN())
	case t.Kind() == reflect.String:
		all = append(all, misuse{"unknown", reflect.ValueOf("unknown").Convert(t)})
	case t.Kind() == reflect.Pointer:
		inner := reflect.Zero(t.Elem())
		if !good.IsNil() {
			inner = good.Elem()
		}
		for _, m := range misusesOf(inner) {
			pointer := reflect.New(t.Elem())
			pointer.Elem().Set(m.value)
			all = append(all, misuse{"&" + m.name, pointer})
		}
	case t.Kind() == reflect.Slice:
		items := []misuse{{"zero", reflect.Zero(t.Elem())}}
		if t.Elem().Kind() != reflect.Struct {
			items = misusesOf(items[0].value)
		}
		for _, m := range items {
			all = append(all, misuse{"[" + m.name + "]", reflect.Append(reflect.Zero(t), m.value)})
		}
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		holder := reflect.MakeMap(t)
		holder.SetMapIndex(reflect.ValueOf(combatant).Convert(t.Key()), reflect.Zero(t.Elem()))
		all = append(all, misuse{"{zero}", holder})
	case t.Kind() == reflect.Struct:
		for _, i := range exportedFields(t) {
			for _, m := range misusesOf(good.Field(i)) {
				changed := reflect.New(t).Elem()
				changed.Set(good)
				changed.Field(i).Set(m.value)
				all = append(all, misuse{t.Field(i).Name + "=" + m.name, changed})
			}
		}
	}
	return all
}

func exportedFields(t reflect.Type) (indices []int) {
	for i := range t.NumField() {
		if t.Field(i).IsExported() {
			indices = append(indices, i)
		}
	}
	return indices
}

// walk visits all that a caller can reach from v, and leaf says whether v holds nothing further.
// Of a map's values it visits copies.
func walk(v reflect.Value, visit func(v reflect.Value, leaf bool)) {
	leaf := false
	switch v.Kind() {
	case reflect.Invalid:
		return
	case reflect.Pointer, reflect.Interface:
		walk(v.Elem(), visit)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			walk(v.Index(i), visit)
		}
	case reflect.Map:
		for _, value := range v.Seq2() {
			walk(value, visit)
		}
	case reflect.Struct:
		for _, i := range exportedFields(v.Type()) {
			walk(v.Field(i), visit)
		}
	default:
		leaf = true
	}
	visit(v, leaf)
}

// contents counts the plain values that a caller can reach.
func contents(values []reflect.Value) map[string]int {
	counts := map[string]int{}
	for _, v := range values {
		walk(v, func(v reflect.Value, leaf bool) {
			if leaf && v.Kind() != reflect.Func {
				counts[fmt.Sprintf("%#v", v)]++
			}
		})
	}
	return counts
}

// erase wipes all that a caller can reach and change, short of overwriting an opaque value whole.
func erase(values []reflect.Value) {
	for _, v := range values {
		walk(v, func(v reflect.Value, _ bool) {
			if v.Kind() == reflect.Map {
				v.Clear()
			} else if v.CanSet() && v.Kind() != reflect.Struct {
				v.SetZero()
			}
		})
	}
}
