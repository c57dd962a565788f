package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/workbook"
	"github.com/balancelab/balancelab/reports"
)

// reportFormats are the formats of a command that has none of its own.
var reportFormats = []reports.Format{reports.Table, reports.JSON, reports.CSV, reports.Markdown, reports.HTML, reports.XLSX}

func withFormats(own ...reports.Format) []reports.Format { return slices.Concat(reportFormats, own) }

// extensions gives the format of a file whose extension is not the format's name.
var extensions = map[string]reports.Format{"txt": reports.Table, "md": reports.Markdown, "htm": reports.HTML, "xml": reports.JUnit}

// An output is where and how a command writes its result.
type output struct {
	cmd     *cobra.Command
	formats []reports.Format
	format  reports.Format
	path    string
	extras  []*outFile
}

// addOutputFlags gives cmd --out and, if it has formats, --format, with the first as the
// default. It takes cmd.PreRunE, to find mistakes in them before any work is done.
func addOutputFlags(cmd *cobra.Command, formats ...reports.Format) *output {
	o := &output{cmd: cmd, formats: formats}
	cmd.Flags().StringVarP(&o.path, "out", "o", "", "write to `FILE` instead of standard output")
	if len(formats) > 0 {
		cmd.Flags().StringVarP((*string)(&o.format), "format", "f", "",
			fmt.Sprintf("write as `FORMAT`: %s (default: by --out, or %s)", strings.Join(o.names(), ", "), formats[0]))
		completeFlag(cmd, "format", cobra.FixedCompletions(o.names(), cobra.ShellCompDirectiveNoFileComp))
	}
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		if err := o.chooseFormat(); err != nil {
			return err
		}
		return o.checkFiles(args)
	}
	return o
}

func (o *output) names() []string {
	names := make([]string, len(o.formats))
	for i, format := range o.formats {
		names[i] = string(format)
	}
	return names
}

func (o *output) chooseFormat() error {
	if workbook.Is(o.path) && o.format == "" && (!strings.EqualFold(filepath.Ext(o.path), ".xlsx") || !slices.Contains(o.formats, reports.XLSX)) {
		if !slices.Contains(o.formats, reports.XLSX) {
			return fmt.Errorf("--out: %s writes no workbook; choose another file", o.cmd.CommandPath())
		}
		return errors.New("--out: a workbook is written as .xlsx; give the file that extension")
	}
	if len(o.formats) == 0 {
		return nil
	}
	if o.format == reports.XLSX && o.path == "" && isTerminal(o.cmd.OutOrStdout()) {
		return errors.New("--format: a workbook cannot be shown here; name its file with --out")
	}
	if o.format == "" {
		extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(o.path), "."))
		o.format = o.formats[0]
		for _, format := range o.formats {
			if extension == string(format) || extensions[extension] == format {
				o.format = format
			}
		}
	}
	if !slices.Contains(o.formats, o.format) {
		return fmt.Errorf("--format: %s has no format %q; choose from %s",
			o.cmd.CommandPath(), o.format, strings.Join(o.names(), ", "))
	}
	return nil
}

// write writes a report in the chosen format.
func (o *output) write(report *reports.Report) error {
	format := o.format
	if format == reports.Table && o.path == "" {
		format = tableFor(o.cmd.OutOrStdout())
	}
	err := o.stream(func(w io.Writer) error { return report.Write(w, format) })
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); err == nil && format == reports.GitHub && path != "" {
		return addToJobSummary(path, report)
	}
	return err
}

func addToJobSummary(path string, report *reports.Report) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("GITHUB_STEP_SUMMARY: %w", err)
	}
	return errors.Join(inside.Of(report).WriteJobSummary(file), file.Close())
}

// stream writes what is not a report. Once the command is interrupted, it writes no more.
func (o *output) stream(write func(io.Writer) error) error {
	ctx := o.cmd.Context()
	if o.path != "" {
		if info, err := os.Stat(o.path); err != nil || info.Mode().IsRegular() { // else it may be the terminal
			_, stop := startProgress(o.cmd, "Writing")
			defer stop()
		}
		return atomicfile.Write(o.path, func(w io.Writer) error { return cmp.Or(write(interruptible{ctx, w}), ctx.Err()) })
	}
	buffer := bufio.NewWriter(interruptible{ctx, o.cmd.OutOrStdout()})
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

func verbatim(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

type interruptible struct {
	ctx context.Context
	io.Writer
}

func (w interruptible) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// tableFor returns the table format, in colour if w is a terminal whose user wants that.
func tableFor(w io.Writer) reports.Format {
	if isTerminal(w) && os.Getenv("NO_COLOR") == "" {
		return reports.ANSITable
	}
	return reports.Table
}
