// Package revision lays out a game's files as a git revision has them, in a temporary folder,
// so that they load as any others do. It changes nothing in the repository.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Revision is a copy of the files of one commit. It mirrors the whole file system, so that a
// path from one file to another holds even if it leaves the repository.
type Revision struct {
	name   string
	top    string          // of the repository
	mirror string          // stands for the root of the file system
	seen   map[string]bool // the files of the working tree that git tracks, or would
}

// ruleFiles are the extensions of what a game may have read at a revision, and no longer does.
var ruleFiles = []string{".toml", ".json", ".csv", ".tsv", ".xlsx", ".eldiron"}

// Checkout copies a revision of the repository that holds some files, which a game has just been
// read from. Those that git does not see, as in a submodule or outside, are copied as they are now.
func Checkout(ctx context.Context, name string, files []string) (_ *Revision, err error) {
	r := &Revision{name: name, seen: map[string]bool{}}
	commit, err := r.findRepository(ctx, files)
	if err != nil {
		return nil, err
	}
	if r.mirror, err = os.MkdirTemp("", "balance-rev-"); err != nil {
		return nil, err
	}
	r.mirror = resolved(r.mirror)
	defer func() {
		if err != nil {
			r.Close()
		}
	}()
	working, err := r.git(ctx, nil, "", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	for file := range strings.SplitSeq(working, "\x00") {
		r.seen[filepath.Join(r.top, file)] = true
	}
	var read []string
	for _, file := range files {
		if read = append(read, located(file)); !r.seen[located(file)] {
			if err := r.copyAsItIs(file); err != nil {
				return nil, err
			}
		}
	}
	return r, r.extract(ctx, commit, read)
}

// findRepository settles on the first that holds one of the files and has the revision.
func (r *Revision) findRepository(ctx context.Context, files []string) (commit string, err error) {
	if len(files) == 0 {
		return "", errors.New("--rev: all of this game is built into the program; give a scenario or a ruleset of your own")
	}
	if _, err := exec.LookPath("git"); err != nil {
		return "", errors.New("--rev needs git; install it, or compare with a copy of the old files")
	}
	for _, file := range files {
		r.top = filepath.Dir(located(file))
		top, gitErr := r.git(ctx, nil, "", "rev-parse", "--show-toplevel")
		if gitErr != nil {
			err = fmt.Errorf("--rev: %s is not in a repository: %w", file, gitErr)
			continue
		}
		r.top = resolved(strings.TrimSuffix(top, "\n"))
		if commit, err = r.git(ctx, nil, "", "rev-parse", "--verify", "--quiet", "--end-of-options", r.name+"^{commit}"); err != nil {
			return "", fmt.Errorf("--rev: the repository at %s has no revision %q; give a branch, a tag or a commit, and in CI fetch it first", r.top, r.name)
		}
		return strings.TrimSpace(commit), nil
	}
	return "", err
}

// extract goes through an index of its own, so that git applies its filters, such as LFS.
func (r *Revision) extract(ctx context.Context, commit string, read []string) error {
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(r.mirror, "balance.index")}
	if _, err := r.git(ctx, env, "", "read-tree", commit); err != nil {
		return err
	}
	all, err := r.git(ctx, env, "", "ls-files", "-z", "--stage")
	if err != nil {
		return err
	}
	var wanted strings.Builder
	for entry := range strings.SplitSeq(all, "\x00") {
		mode, file, _ := strings.Cut(entry, "\t")
		const link = "120000"
		if strings.HasPrefix(mode, link) || slices.Contains(ruleFiles, strings.ToLower(filepath.Ext(file))) || slices.Contains(read, filepath.Join(r.top, file)) {
			wanted.WriteString(file + "\x00")
		}
	}
	_, err = r.git(ctx, env, wanted.String(), "checkout-index", "--force", "--prefix="+filepath.ToSlash(r.mirrored(r.top))+"/", "-z", "--stdin")
	return err
}

func (r *Revision) git(ctx context.Context, env []string, input string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = r.top, append(os.Environ(), env...), strings.NewReader(input), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(complaint.String()))
	}
	return string(out), nil
}

func (r *Revision) copyAsItIs(file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	copied := r.mirrored(located(file))
	if err := os.MkdirAll(filepath.Dir(copied), 0o700); err != nil {
		return err
	}
	return os.WriteFile(copied, data, 0o600)
}

func (r *Revision) mirrored(whole string) string {
	return filepath.Join(r.mirror, whole[len(filepath.VolumeName(whole)):])
}

// Path returns where the revision has a file or a folder of the working tree. It leaves any other
// name alone, such as that of a bundled ruleset.
func (r *Revision) Path(name string) string {
	old := r.mirrored(located(name))
	for _, path := range []string{name, old} {
		if _, err := os.Stat(path); err != nil {
			return name
		}
	}
	return old
}

// Vouch checks the files that a game was loaded from at the revision. One from the working tree
// would hide its own changes.
func (r *Revision) Vouch(files []string) error {
	for _, file := range files {
		if r.seen[resolved(file)] {
			return fmt.Errorf("--rev: %s is not in %s, or is named by an absolute path; commit it, or name it from the file that uses it", file, r.name)
		}
	}
	return nil
}

// Explain gives an error in the revision's files their names as git has them: main:rules/spells.csv.
func (r *Revision) Explain(err error) error {
	if err == nil {
		return nil
	}
	text := strings.NewReplacer(r.mirrored(r.top)+string(filepath.Separator), r.name+":", r.mirror, "").Replace(err.Error())
	return fmt.Errorf("--rev: the game does not load at %s: %s", r.name, text)
}

// Close removes the copy.
func (r *Revision) Close() { _ = os.RemoveAll(r.mirror) } // it is temporary in any case

// resolved returns a path from the root, without links if it exists.
func resolved(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// located is resolved for a path that may itself be a link, which git tracks as such.
func located(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return resolved(path)
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}
