package workbook

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func written(t testing.TB, cells ...Cell) []byte {
	t.Helper()
	var out bytes.Buffer
	rows := func(yield func([]Cell, bool) bool) { yield(cells, false) }
	if err := Write(&out, Sheet{Name: "Ours", Rows: rows}, Sheet{Name: "Theirs", Rows: rows}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

const firstSheet = "xl/worksheets/sheet1.xml"

// withSheet returns a workbook whose first sheet holds some XML. Its style 1 is a percentage.
func withSheet(t testing.TB, content string) []byte {
	t.Helper()
	book := must[*Book](t)(Open(written(t, Cell{Text: "5%", Kind: Percent})))
	sheet := `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">` + content + `</worksheet>`
	return must[[]byte](t)(repack(book.archive, map[string][]byte{firstSheet: []byte(sheet)}))
}

func rowsOf(t testing.TB, data []byte) []Row {
	t.Helper()
	return must[[]Row](t)(must[*Book](t)(Open(data)).Rows("Ours"))
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	cells := []Cell{Typed("=1+1"), Typed("2-8"), Typed("2.0"), Typed("-1.5"), Typed("NaN"), Typed(" a\n<b> "), Typed("_x0041_"), {Text: "53.1%", Kind: Percent}}
	got := rowsOf(t, written(t, cells...))[0].Cells
	for i := range cells {
		cells[i].Row, cells[i].Column = 1, i+1
	}
	if diff := cmp.Diff(cells, got); diff != "" || got[2].Kind != Text || got[3].Kind != Number {
		t.Errorf("%v\n%s", got, diff)
	}
}

func TestCellsAsSpreadsheetsSaveThem(t *testing.T) {
	got := rowsOf(t, withSheet(t, `<sheetData><row r="2" hidden="1">
<c><f>0.1*3</f><v>0.30000000000000004</v></c><c s="1"><v>0.07</v></c><c><f>A2</f><v/></c><c t="str"><f>""</f><v></v></c>
<c t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="b"><v>1</v></c><c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c>
</row></sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>`))
	first := Cell{"0.3", Number, true, 2, 1, true}
	want := []Row{{2, []Cell{
		first, {"7%", Percent, false, 2, 2, false}, {"=", Unvalued, true, 2, 3, false}, {"", Text, true, 2, 4, false},
		{"#DIV/0!", Error, true, 2, 5, false}, {"true", Truth, false, 2, 6, false}, {"ab", Text, false, 2, 7, false},
	}}, {3, []Cell{first}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func archiveOf(t testing.TB, header zip.FileHeader) []byte {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	must[io.Writer](t)(w.CreateRaw(&header))
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestRefusals(t *testing.T) {
	sound := written(t, Typed("1"))
	const compound = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	for _, c := range []struct {
		data []byte
		want string
	}{
		{[]byte(compound + "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00"), "locked with a password"},
		{[]byte(compound + "W\x00o\x00r\x00k\x00b\x00o\x00o\x00k\x00"), "old .xls"},
		{archiveOf(t, zip.FileHeader{Name: "content.xml"}), ".ods"},
		{archiveOf(t, zip.FileHeader{Name: firstSheet, UncompressedSize64: MaxUnpacked + 1}), "limit of 64 MiB"},
		{archiveOf(t, zip.FileHeader{Name: "word/document.xml"}), "damaged"},
		{sound[:len(sound)/2], "damaged"},
		{nil, "damaged"},
		{withSheet(t, `<sheetData><row><c><v>1</v></c>`), "damaged"},
		{withSheet(t, `<sheetData><row><c t="s"><v>9</v></c></row></sheetData>`), "damaged"},
		{withSheet(t, `<sheetData><row><c r="XFD1"><v>1</v></c></row></sheetData>`), "limit of 1024 columns"},
	} {
		book, err := Open(c.data)
		if err == nil {
			_, err = book.Rows("Ours")
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error %v, want %q", err, c.want)
		}
	}
}

func TestSetChangesItsCellsAndWhatFollowsFromThem(t *testing.T) {
	sheet := func(a, b, c, d string) string {
		return `<sheetData><row r="1">` + a + b + c + d + `<c r="E1"><f>2+2</f><v>4</v></c></row></sheetData><!-- kept -->`
	}
	data := withSheet(t, sheet(`<c r="A1" s="1"><v>3</v></c>`, `<c r="B1"><v>1</v></c>`, `<c r="C1"><f>A1*2</f><v>6</v></c>`, `<c r="D1"><f>UNHEARD(A1)</f><v>1</v></c>`))
	got := must[*Book](t)(Open(must[[]byte](t)(Set(data, Edit{"Ours", 1, 1, "5"}, Edit{"Ours", 1, 2, "=2d6<"}))))
	want := must[*Book](t)(Open(withSheet(t, sheet(`<c r="A1" s="1" t="n"><v>5</v></c>`,
		`<c r="B1" s="0" t="inlineStr"><is><t xml:space="preserve">=2d6&lt;</t></is></c>`,
		`<c r="C1" s="0" t="n"><f>A1*2</f><v>10</v></c>`, `<c r="D1" s="0" t="n"><f>UNHEARD(A1)</f></c>`))))
	for _, f := range want.archive.File {
		if diff := cmp.Diff(string(want.part(f.Name)), string(got.part(f.Name))); diff != "" {
			t.Errorf("%s: %s", f.Name, diff)
		}
	}
	for column, want := range map[int]string{3: "Ours!C1 holds a formula", 9: "is empty"} {
		if _, err := Set(data, Edit{"Ours", 1, column, "1"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
