package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/model"
)

// addWholeFlag adds a flag for a number from least to most. Unlike pflag's own, it reads 010 as ten.
func addWholeFlag(cmd *cobra.Command, name, usage string, least, most uint64, set func(uint64)) {
	cmd.Flags().Func(name, usage, func(text string) error {
		n, err := strconv.ParseUint(strings.ReplaceAll(text, "_", ""), 10, 64)
		switch {
		case n > most || errors.Is(err, strconv.ErrRange):
			return fmt.Errorf("the limit is %d", most)
		case err != nil || n < least:
			return fmt.Errorf("give a whole number from %d up, in digits", least)
		}
		set(n)
		return nil
	})
}

// addPositiveFlag adds a flag for an option whose zero value means that it was not given.
func addPositiveFlag(cmd *cobra.Command, name, usage string, value *float64) {
	addDecimalFlag(cmd, name, usage, func(x float64) error {
		if *value = x; x <= 0 {
			return errors.New("give a number above 0, such as 0.01")
		}
		return nil
	})
}

func addDecimalFlag(cmd *cobra.Command, name, usage string, set func(float64) error) {
	cmd.Flags().Func(name, usage, func(text string) error {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return errors.New("give a decimal number, such as 0.01 for 1%")
		}
		return set(x)
	})
}

// mostSmall bounds a level, and a modifier, a DC or a rank either way.
const mostSmall = model.MaxLevel

func addModifierFlag(cmd *cobra.Command, name, usage string, value *int) {
	cmd.Flags().Func(name, usage, func(text string) (err error) {
		*value, err = parseSmall(text, -mostSmall)
		return err
	})
}

// addValuesFlag adds a flag for numbers and ranges, with commas between them.
func addValuesFlag(cmd *cobra.Command, name, usage string, least int, values *[]int) {
	cmd.Flags().Func(name, usage, func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			first, last, isRange := strings.Cut(item, "..")
			if !isRange {
				last = first
			}
			from, fromErr := parseSmall(first, least)
			to, toErr := parseSmall(last, least)
			if err := cmp.Or(fromErr, toErr); err != nil {
				return fmt.Errorf("%w, or ranges of them, as in 8..16 or 1,5,10", err)
			}
			if from > to {
				return fmt.Errorf("a range runs upwards; write %d..%d", to, from)
			}
			for v := from; v <= to; v++ {
				*values = append(*values, v)
			}
		}
		return nil
	})
}

func parseSmall(text string, least int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < least || n > mostSmall {
		return 0, fmt.Errorf("give whole numbers from %d to %d", least, mostSmall)
	}
	return n, nil
}
