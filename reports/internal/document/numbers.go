package document

// Numbers returns the grid.
func (h HeatMap) Numbers() Table {
	t := Table{Header: append([]string{h.RowAxis + ` \ ` + h.ColumnAxis}, h.Columns...)}
	for i, tiles := range h.Tiles {
		row := []Cell{Text(h.Rows[i])}
		for _, tile := range tiles {
			var cell Cell
			if !tile.Empty {
				cell = h.Unit.Brief(tile.Estimate)
				cell.Marked = tile.Marked
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	return t
}

// Numbers returns a row for each X and a column for each line.
func (c Curves) Numbers() Table {
	t := Table{Header: []string{c.XAxis}}
	for _, x := range c.X {
		t.Add(Text(x))
	}
	for _, line := range c.Lines {
		t.Header = append(t.Header, line.Name)
		for i, point := range line.Points {
			t.Rows[i] = append(t.Rows[i], c.Unit.Estimate(point))
		}
	}
	return t
}

// Numbers returns a row for each bin.
func (h Histogram) Numbers() Table {
	t := Table{Header: []string{h.XAxis, "share"}}
	for _, bin := range h.Bins {
		t.Add(Text(bin.Label), Share.Cell(bin.Share))
	}
	return t
}

// Numbers returns a row for each stack and a column for each part.
func (s Stacks) Numbers() Table {
	t := Table{Header: append([]string{s.Axis}, s.Parts...)}
	for _, stack := range s.Rows {
		row := []Cell{Text(stack.Label)}
		for _, share := range stack.Shares {
			row = append(row, Share.Cell(share))
		}
		t.Add(row...)
	}
	return t
}

// Numbers returns a row for each bar.
func (b Bars) Numbers() Table {
	t := Table{Header: []string{b.Axis, b.Measure}}
	for _, bar := range b.Rows {
		t.Add(Text(bar.Label), b.Unit.Estimate(bar.Estimate))
	}
	return t
}

// Numbers returns a row for each step and for each span.
func (l Timeline) Numbers() Table {
	t := Table{Header: []string{"", l.TimeAxis, l.Measure, "until"}}
	for _, track := range l.Tracks {
		for _, step := range track.Steps {
			t.Add(Text(track.Name), Number(step.Time), Number(step.Level))
		}
	}
	for _, lane := range l.Lanes {
		for _, span := range lane.Spans {
			t.Add(Text(lane.Name), Number(span.From), Cell{}, Number(span.To))
		}
	}
	return t
}
