package serve

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/balancelab/balancelab/internal/watch"
)

// A shelf holds the games, and what has been loaded from their files since any was last saved.
type shelf struct {
	path  string
	bases []string

	mu     sync.Mutex
	saves  int
	games  []game
	loaded map[any]any
	watch  func(paths ...string)
	ready  chan struct{} // closed once watch is set
}

// shelfSize is how many rulesets, fights and finished reports are kept.
const shelfSize = 16

func newShelf(path string, bases []string) (*shelf, error) {
	games, err := findGames(path)
	return &shelf{path: path, bases: bases, games: games, loaded: map[any]any{}, ready: make(chan struct{})}, err
}

// follow clears the shelf whenever a file is saved, until ctx ends.
func (s *shelf) follow(ctx context.Context) {
	start := sync.OnceFunc(func() { close(s.ready) })
	watch.Loop(ctx, 150*time.Millisecond, func(_ context.Context, watch func(...string)) {
		if s.watch == nil {
			s.watch = watch
		}
		for _, g := range s.clear() {
			for _, l := range g.Scenarios {
				watch(l.Source) // and so its folder, for new ones
			}
		}
		start()
	})
}

// clear forgets all that was read, and returns the games as they are now.
func (s *shelf) clear() []game {
	games, err := findGames(s.path)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil { // else the path is gone for now, which loading will say
		s.games = games
	}
	s.saves++
	s.loaded = map[any]any{}
	return s.games
}

// edition returns a number that changes whenever the files do.
func (s *shelf) edition() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.saves
}

// A stock is the shelf in one edition. What is put in an older one is dropped with it.
type stock struct {
	*shelf
	edition int
	games   []game
	loaded  map[any]any
}

func (s *shelf) stock() stock {
	<-s.ready
	s.mu.Lock()
	defer s.mu.Unlock()
	return stock{s, s.saves, s.games, s.loaded}
}

func (s stock) get(key any) any {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.loaded[key]
}

func (s stock) put(key, value any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.loaded) >= shelfSize {
		clear(s.loaded)
	}
	s.loaded[key] = value
}

// load returns what is kept under key, or else reads and keeps it. Either way its files are watched.
func load[T interface{ Files() []string }](s stock, key any, read func() (T, error)) (T, error) {
	if value, ok := s.get(key).(T); ok {
		return value, nil
	}
	value, err := read()
	if err != nil {
		s.watch(watch.Blamed(err)...)
		return value, err
	}
	s.watch(value.Files()...)
	s.put(key, value)
	return value, nil
}

func (s stock) basesOf(g game) []string { return slices.Concat(s.bases, g.bases) }
