// Package serve is the lab in a browser, which `balance serve` opens.
//
// The server remembers no page. A page keeps its [state] in its address, and asks by sending that
// with what the user did. It gets back the new state, the HTML of its controls, and then the same
// reports that the commands write. To ask again it drops the connection, which ends the older work.
package serve

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/balancelab/balancelab/internal/look"
)

// Limits on a request, which docs/serve.md states.
const (
	maxRequest = 256 << 10 // bytes
	maxState   = 64 << 10  // bytes, which leaves a request room to quote it and add to it
	maxEdits   = 200
	maxMembers = 20 // rows of a side
	maxCells   = 1000
	maxJobs    = 4 // at once; others wait
	maxWork    = 10 * time.Minute
)

//go:embed web
var web embed.FS

// Options say what a lab opens.
type Options struct {
	// Path is a scenario, a ruleset or a folder with either. Without one, the lab has the bundled games.
	Path  string
	Bases []string // hold rulesets that others build on
	Port  int      // 0 for any that is free
}

// A Lab serves the pages of one game, or of the bundled ones.
type Lab struct {
	listener net.Listener
	token    string
	shelf    *shelf
	jobs     chan struct{} // holds a value for each that is at work
}

// Listen opens a lab on the loopback interface. A file with faults is no error, as the page shows those.
func Listen(options Options) (*Lab, error) {
	shelf, err := newShelf(options.Path, options.Bases)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", options.Port))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port, or give none", err)
	}
	return &Lab{listener, rand.Text(), shelf, make(chan struct{}, maxJobs)}, nil
}

// URL returns the address of the page. Whoever knows it can change the game's files.
func (l *Lab) URL() string { return fmt.Sprintf("http://%s/%s/", l.listener.Addr(), l.token) }

// Serve answers until ctx ends, and returns its error.
func (l *Lab) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler:           l.guard(l.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		MaxHeaderBytes:    64 << 10,
	}
	go l.shelf.follow(ctx)
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(l.listener); ctx.Err() == nil {
		return err
	}
	return ctx.Err()
}

func (l *Lab) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, file := range map[string]string{"/{$}": "lab.html", "/lab.css": "lab.css", "/lab.js": "lab.js"} {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, web, "web/"+file) })
	}
	mux.HandleFunc("GET /report.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		_, _ = io.WriteString(w, look.Style) // fails only if the page has gone
	})
	mux.HandleFunc("GET /edition", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, l.shelf.edition()) })
	mux.HandleFunc("POST /ask", l.ask)
	return mux
}

// guard admits only the lab's own page. The token keeps out other programs, Origin other sites,
// and Host a site whose name has been pointed at this machine.
func (l *Lab) guard(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(l.listener.Addr().String())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy",
			"default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case r.Host != "127.0.0.1:"+port && r.Host != "localhost:"+port:
			http.Error(w, "The lab answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
		case origin != "http://"+r.Host && (origin != "" || r.Method != http.MethodGet):
			http.Error(w, "The lab answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(l.token)) != 1:
			http.Error(w, "Open the whole address that balance serve printed. It is new each time the lab starts.", http.StatusForbidden)
		case r.URL.Path == "/"+token:
			http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)
		default:
			http.StripPrefix("/"+token, next).ServeHTTP(w, r)
		}
	})
}

// A question is what a page sends.
type question struct {
	State string `json:"state"` // as it was last given
	Acts  []act  `json:"acts"`  // since then
	// Quiet asks only for the controls, and leaves alone any answer that is on its way.
	Quiet bool `json:"quiet"`
}

// ask replies with a line of JSON for each [message].
func (l *Lab) ask(w http.ResponseWriter, r *http.Request) {
	var q question
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest)) // to its end, or a dropped connection would go unseen
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		http.Error(w, fmt.Sprintf("That is more than the lab takes at once: the limit is %d KiB.", maxRequest>>10), http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil || json.Unmarshal(body, &q) != nil || len(q.Acts) > maxEdits {
		http.Error(w, "The lab cannot read this request.", http.StatusBadRequest)
		return
	}
	select {
	case l.jobs <- struct{}{}:
		defer func() { <-l.jobs }()
	case <-r.Context().Done():
		return
	}
	ctx, cancel := context.WithTimeoutCause(r.Context(), maxWork,
		fmt.Errorf("the lab stops work after %g minutes; the command below has no such limit", maxWork.Minutes()))
	defer cancel()
	w.Header().Set("Content-Type", "application/jsonl")
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	newVisit(l.shelf, q.State, func(m message) {
		if encoder.Encode(m) != nil || http.NewResponseController(w).Flush() != nil {
			cancel()
		}
	}).reply(ctx, q)
}
