package result_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/balancelab/balancelab/sim/result"
)

func ExampleRead() {
	r, err := result.Read(strings.NewReader(`{
		"format": 1, "name": "Firebolt DC", "seed": 1, "method": "monte_carlo",
		"axes": [{"name": "dc", "values": [10]}],
		"cells": [{"at": {"dc": 10}, "trials": 100000,
		           "metrics": {"win.a": {"value": 0.5312, "low": 0.5281, "high": 0.5343}}}]}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range r.Cells {
		fmt.Println(cell.At, cell.Metrics.Get("win.a").Value)
	}
	// Output: dc=10 0.5312
}
