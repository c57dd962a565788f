//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// shellIn runs a script in dir, and returns what it said and its exit status.
func shellIn(t *testing.T, dir, script string, env ...string) (string, int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	said, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(said), cmd.ProcessState.ExitCode()
}

// TestTheWorkflowOfInitGuardsTheGame runs the workflow's check as GitHub does, from the top of the repository.
func TestTheWorkflowOfInitGuardsTheGame(t *testing.T) {
	for _, c := range []struct {
		name, folder, from, file, fair, unfair string
		hurried                                bool // too many gates to decide in a test
	}{
		{"at the top", ".", "", "rules.toml", "MAX_HP = 36", "MAX_HP = 46", false},
		{"in a folder", `-games/my "$duel"`, "", "abilities.csv", "2d8+WITS", "3d8+WITS", false},
		{"driftwood", "game", "driftwood", "ruleset.toml", "full_sap = 28", "full_sap = 56", false},
		{"a class that rookery's duel lacks", "game", "rookery", "classes.toml", "POWER = 3, MAX_HP = 58", "POWER = 3, MAX_HP = 200", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			top, summary := t.TempDir(), filepath.Join(t.TempDir(), "summary.md")
			workflow, status := shellIn(t, top, `mkdir .git; balance init --from "$FROM" -- "$FOLDER"; cat .github/workflows/*.yml`,
				"FROM="+c.from, "FOLDER="+c.folder)
			parts := regexp.MustCompile(`(?s)PROJECT: ([^\n]*)\n.*@latest\n.*- run: (balance [^\n]*)`).FindStringSubmatch(workflow)
			if status != 0 || parts == nil {
				t.Fatal(workflow)
			}
			project, err := strconv.Unquote(parts[1])
			if err != nil {
				t.Fatal(err)
			}
			env := []string{"PROJECT=" + project, "GITHUB_STEP_SUMMARY=" + summary}
			check, balanced := parts[2], 0
			if c.hurried {
				check, balanced = check+" --trials 100 --max-trials 100", 3
			}
			if said, status := shellIn(t, top, check, env...); status != balanced {
				t.Fatalf("the game as written exits %d:\n%s", status, said)
			}

			file := filepath.Join(top, c.folder, "rules", c.file)
			rules, err := os.ReadFile(file)
			if err == nil {
				err = os.WriteFile(file, bytes.Replace(rules, []byte(c.fair), []byte(c.unfair), 1), 0o666)
			}
			if err != nil {
				t.Fatal(err)
			}
			said, status := shellIn(t, top, check, env...)
			blamed := regexp.MustCompile(`::error file=([^,]*),`).FindStringSubmatch(said)
			if status != 1 || blamed == nil || filepath.Dir(blamed[1]) != c.folder {
				t.Errorf("with %s for %s it exits %d:\n%s", c.unfair, c.fair, status, said)
			}
			if pages, err := os.ReadFile(summary); err != nil || !regexp.MustCompile(`(?s)^# Check .*\n# Check failed.*FAIL`).Match(pages) {
				t.Errorf("the job summary lacks a check: %v\n%s", err, pages)
			}
		})
	}
}

func TestTheSlurmRecipeRefusesAPartialArray(t *testing.T) {
	recipe, err := filepath.Abs("../../docs/recipes/slurm.sbatch")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	task := func(id, last int) (string, int) {
		return shellIn(t, dir, `sh "$RECIPE" run driftwood-brawl --trials 30`, "RECIPE="+recipe, "SLURM_CPUS_PER_TASK=1",
			"SLURM_ARRAY_TASK_ID="+strconv.Itoa(id), "SLURM_ARRAY_TASK_MIN=0", "SLURM_ARRAY_TASK_MAX="+strconv.Itoa(last),
			"SLURM_ARRAY_TASK_COUNT="+strconv.Itoa(last+1))
	}
	if said, status := task(2, 2); status != 0 {
		t.Fatal(said)
	}
	// Tasks 0 and 1 never started, so no checkpoint of theirs knows the array.
	if said, status := task(0, 1); status != 2 || !strings.Contains(said, "of 3 tasks from 0 to 2, not 2 tasks") {
		t.Errorf("tasks 0-1 alone exit %d: %s", status, said)
	}
	for id := range 3 {
		if said, status := task(id, 2); status != 0 {
			t.Fatal(said)
		}
	}
	if said, status := shellIn(t, dir, "balance merge shards/*.json"); status != 0 {
		t.Error(said)
	}
}
