package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/bestiary"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/tree"
)

func newImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import [FILE...]",
		Short: "Turn fifth-edition stat blocks into a ruleset",
		Long: `Read stat blocks as they are pasted from a PDF, a web page or Markdown, in the 2014 or the 2024
layout, or the JSON of the 5e-database project. Write a ruleset that extends srd5 with them.
Without a FILE, or for -, standard input is read. Whatever is not played, and figures that
disagree, are listed on standard error.`,
		Example: "  balance import lurker.txt --out bestiary.toml",
	}
	out := addOutputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{"-"}
		}
		var sources []bestiary.Source
		for _, name := range args {
			source, err := readSource(cmd.InOrStdin(), name)
			if err != nil {
				return err
			}
			sources = append(sources, source)
		}
		imported, err := bestiary.Import(sources...)
		if err != nil {
			return err
		}
		if err := out.stream(verbatim(imported.TOML)); err != nil {
			return err
		}
		for _, note := range imported.Notes {
			fmt.Fprintln(cmd.ErrOrStderr(), printable.Line(note.Error()))
		}
		fmt.Fprintln(cmd.ErrOrStderr(), imported.Summary())
		return nil
	}
	return cmd
}

func readSource(stdin io.Reader, name string) (source bestiary.Source, err error) {
	if source.Name = name; name == "-" {
		source.Name = "standard input"
		source.Text, err = tree.ReadTextFrom(source.Name, stdin)
	} else {
		source.Text, err = tree.Disk.ReadText(name)
	}
	return source, err
}
