package main

import (
	"path"
	"regexp"
	"slices"
	"testing"
)

func TestTheManualTravelsWithItsPictures(t *testing.T) {
	t.Chdir("../..")
	files, picture, seen := ok(manual())(t), regexp.MustCompile(`!\[[^\]]*\]\(([^)]+)\)`), 0
	for _, page := range files {
		for _, link := range picture.FindAllSubmatch(page.content, -1) {
			want := path.Join(path.Dir(page.name), string(link[1]))
			if seen++; !slices.ContainsFunc(files, func(f file) bool { return f.name == want }) {
				t.Errorf("%s shows %s, which is left behind", page.name, want)
			}
		}
	}
	if seen == 0 {
		t.Error("found no picture")
	}
}
