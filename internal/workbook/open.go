package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// MaxUnpacked is the most bytes that the parts of a workbook may hold together.
const MaxUnpacked = 64 << 20

// Is reports whether a file's name is that of a spreadsheet, whether or not Open reads its format.
func Is(name string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"}, strings.ToLower(filepath.Ext(name)))
}

// A Book is an open workbook. It is not safe for concurrent use.
type Book struct {
	file    *excelize.File
	archive *zip.Reader
	sheets  []string
	parts   map[string]string // the name in the archive of each sheet
	shared  []string          // the texts that cells give by number
	kinds   map[int]Kind      // of a number in each style met so far
}

var errDamaged = errors.New("the workbook is damaged, or is no .xlsx; open it in a spreadsheet and save it as .xlsx again")

// Open reads a workbook, or says why it cannot and what to do.
func Open(data []byte) (*Book, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) { // a compound file, whose directory is in UTF-16
		if bytes.Contains(data, []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))) {
			return nil, errors.New("the workbook is locked with a password; save a copy without one")
		}
		return nil, errors.New("this is an old .xls workbook; save it as .xlsx")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	if err := vet(archive); err != nil {
		return nil, err
	}
	// With both limits alike nothing is unpacked to disk, so there is nothing to close.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked, RawCellValue: true})
	if err != nil {
		return nil, errDamaged
	}
	b := &Book{file: file, archive: archive, parts: map[string]string{}, kinds: map[int]Kind{}}
	if err := b.index(); err != nil || len(b.sheets) == 0 {
		return nil, errDamaged
	}
	return b, nil
}

// vet refuses an archive by its directory, before anything is unpacked.
func vet(archive *zip.Reader) error {
	var size uint64
	for _, f := range archive.File {
		if f.Name == "content.xml" || f.Name == "xl/workbook.bin" {
			return errors.New("this is an .ods or .xlsb workbook; save it as .xlsx")
		}
		if size += min(f.UncompressedSize64, MaxUnpacked+1); size > MaxUnpacked {
			return fmt.Errorf("the workbook unpacks to more than the limit of %d MiB; save the sheets of the rules in one of their own", MaxUnpacked>>20)
		}
	}
	return nil
}

// index finds the sheets and reads the texts that they share.
func (b *Book) index() error {
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	if err := xml.Unmarshal(b.part("xl/_rels/workbook.xml.rels"), &links); err != nil || b.file.WorkBook == nil {
		return errDamaged
	}
	worksheets := map[string]string{}
	for _, link := range links.All {
		name, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			name = path.Join("xl", name)
		}
		switch path.Base(link.Type) {
		case "worksheet":
			worksheets[link.ID] = name
		case "sharedStrings":
			var err error
			if b.shared, err = scanTexts(b.part(name)); err != nil {
				return err
			}
		}
	}
	for _, sheet := range b.file.WorkBook.Sheets.Sheet {
		if name, ok := worksheets[sheet.ID]; ok {
			b.sheets, b.parts[sheet.Name] = append(b.sheets, sheet.Name), name
		}
	}
	return nil
}

func (b *Book) part(name string) []byte {
	content, _ := b.file.Pkg.Load(name)
	data, _ := content.([]byte)
	return data
}

// Sheets returns the names of the sheets that hold cells, hidden ones too, in order.
func (b *Book) Sheets() []string { return slices.Clip(b.sheets) }
