package graph

// A Pool hands out zeroed slices that all end their lives at once, which spares the collector.
type Pool[T any] struct {
	chunks   [][]T
	nth, off int
}

// Take returns n values.
func (p *Pool[T]) Take(n int) []T {
	for ; p.nth == len(p.chunks) || p.off+n > len(p.chunks[p.nth]); p.off = 0 {
		if p.nth == len(p.chunks) {
			p.chunks = append(p.chunks, make([]T, max(n, 256)))
		} else {
			p.nth++
		}
	}
	taken := p.chunks[p.nth][p.off:][:n:n]
	p.off += n
	clear(taken)
	return taken
}

// Reset takes all back.
func (p *Pool[T]) Reset() { p.nth, p.off = 0, 0 }
