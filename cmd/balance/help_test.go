package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// allCommands returns cmd and those below it.
func allCommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, allCommands(sub)...)
	}
	return all
}

const statBlock = `Lurker
Medium beast, unaligned
Armor Class 12
Hit Points 13 (3d8)
Speed 30 ft.
STR DEX CON INT WIS CHA
12 (+1) 14 (+2) 10 (+0) 2 (-4) 10 (+0) 5 (-3)
Challenge 1/4 (50 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.
`

// TestHelpExamplesWork runs each command's examples in order, in a project that "balance init" has made.
func TestHelpExamplesWork(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	for _, cmd := range allCommands(newRootCommand()) {
		t.Run(cmd.CommandPath(), func(t *testing.T) {
			t.Parallel()
			if cmd.Short == "" || !strings.Contains(cmd.Example, cmd.CommandPath()) {
				t.Fatal("it lacks a summary or an example")
			}
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "lurker.txt"), []byte(statBlock), 0o666); err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines("balance init\n" + cmd.Example) {
				if line = strings.TrimSpace(line); strings.HasPrefix(line, "benchstat ") || strings.HasPrefix(line, "balance serve") { // which never ends
					continue
				}
				run := exec.CommandContext(t.Context(), "sh", "-c", briefly(cmd, line))
				run.Dir = dir
				// An audit may find fault.
				if out, err := run.CombinedOutput(); err != nil && (cmd.Name() != "audit" || run.ProcessState.ExitCode() == int(exitBadInput)) {
					t.Errorf("%s: %v\n%.600s", line, err, out)
				}
			}
		})
	}
}

// briefly changes an example so that it ends, and soon.
func briefly(cmd *cobra.Command, line string) string {
	line = strings.NewReplacer(" --watch", "", "audit rookery", "audit rookery --levels 1 --roster Wizard,Fighter").Replace(line)
	if strings.HasPrefix(line, cmd.CommandPath()) {
		line += map[string]string{"audit": " --trials 20", "sensitivity": " --trials 100", "bench": " --count 1 --trials 10"}[cmd.Name()]
	}
	return line
}

func TestAFlagHasOneShorthandAndAShorthandOneFlag(t *testing.T) {
	shorthands, names := map[string]string{}, map[string]string{}
	for _, cmd := range allCommands(newRootCommand()) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if other, ok := shorthands[f.Name]; ok && other != f.Shorthand {
				t.Errorf("%s: --%s is %q for short, but %q elsewhere", cmd.CommandPath(), f.Name, f.Shorthand, other)
			}
			if other, ok := names[f.Shorthand]; ok && f.Shorthand != "" && other != f.Name {
				t.Errorf("%s: -%s is --%s, but --%s elsewhere", cmd.CommandPath(), f.Shorthand, f.Name, other)
			}
			shorthands[f.Name], names[f.Shorthand] = f.Shorthand, f.Name
		})
	}
}

func TestTheManualListsEveryCommand(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range allCommands(newRootCommand())[1:] {
		name := strings.TrimPrefix(cmd.CommandPath(), "balance ")
		if !strings.Contains(string(page), "| `"+name) {
			t.Errorf("docs/reference/commands.md has no row for %s", name)
		}
	}
}
