package serve

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/writeback"
)

// A saving is what saving would write.
type saving struct {
	Edits []writeback.Edit
	// Seal stands for Edits, so that only what was shown is written.
	Seal string
	// Override holds the changes to a bundled game, which has no files to write to.
	Override string
}

func (v *visit) saving() (*saving, error) {
	if v.broken != nil {
		return nil, v.broken
	}
	if v.applyEdits(); len(v.played) == 0 {
		return nil, hint{errors.New("there are no changes to save")}
	}
	if len(v.base.Files()) == 0 {
		text, err := v.base.OverrideTOML(settingsOf(v.played)...)
		return &saving{Override: text}, err
	}
	edits, err := v.base.sources.Plan(settingsOf(v.played)...)
	seal := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", edits)))
	for i, e := range edits {
		k, _ := v.base.knob(e.Path)         // it was played
		edits[i].Old = cmp.Or(e.Old, k.Was) // a new key has no text yet
		if strings.HasPrefix(e.Why, ownFile) {
			edits[i].Why = "a pasted stat block has no file"
		}
	}
	return &saving{Edits: edits, Seal: seal}, err
}

func (v *visit) planSave() (job, error) {
	s, err := v.saving()
	return once("", func(context.Context, func(done, total int64)) (answer, error) { return answer{Saving: s}, nil }), err
}

// save writes the edits, if they come to what was shown under a seal.
func (v *visit) save(seal string) error {
	s, err := v.saving()
	if err != nil {
		return err
	}
	if s.Seal == "" || s.Seal != seal {
		return errors.New("nothing is written, as the files or the changes are no longer as they were shown")
	}
	written, err := v.base.sources.Apply(settingsOf(v.played)...)
	if err != nil {
		return err
	}
	var files []string
	stays := map[string]bool{} // an override counts only where it is named, so the lab goes on playing its edits
	for _, e := range written {
		if stays[e.Path] = e.Override; !slices.Contains(files, e.File) {
			files = append(files, e.File)
		}
	}
	v.Edits = slices.DeleteFunc(v.Edits, func(e edit) bool { return !stays[e.Path] && v.skipped[e.Path] == nil })
	v.View, v.notice = runView, "Saved to "+strings.Join(files, ", ")+"."
	v.stock.clear()
	v.stock = v.stock.stock()
	v.load()
	return nil
}
