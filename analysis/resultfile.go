package analysis

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/boyi-engine/boyi/internal/store/filelock"
	"github.com/boyi-engine/boyi/internal/store/journal"
	"github.com/boyi-engine/boyi/internal/store/outfile"
)

// checkpoint says what an output file holds once it has reached a length.
type checkpoint struct {
	Bytes int64 `json:"bytes"`
	// Output is the CRC-32 of those bytes.
	Output uint32 `json:"output_crc"`
	// Entries counts the entries that they answer, and Input digests those.
	Entries int64  `json:"entries"`
	Input   uint64 `json:"input_crc,string"`
	Summary
}

// announcement precedes a write. Head is how the write starts, which tells a
// part of it from other text.
type announcement struct {
	checkpoint
	Head []byte `json:"head,omitempty"`
}

const headBytes = 128

// resultFile is an output file and its journal. Each write is announced in the
// journal first, so that bytes past the last announcement are never ours.
type resultFile struct {
	file    *os.File
	journal *journal.Writer
	reached checkpoint
}

func openResults(path string, s settings) (f *resultFile, err error) {
	journalPath := path + ResumeSuffix
	if sizeOf(journalPath) == 0 {
		if err := outfile.Check(path, nil); err != nil {
			return nil, err
		}
	}
	f = &resultFile{}
	next, err := f.openJournal(path, s)
	if errors.Is(err, journal.ErrSettings) && sizeOf(path) == 0 {
		// The results have been removed, so their journal protects nothing.
		if err = os.Remove(journalPath); err == nil {
			next, err = f.openJournal(path, s)
		}
	}
	if errors.Is(err, journal.ErrSettings) {
		return nil, fmt.Errorf("%w; name another output file, or remove %s", err, path)
	}
	if err != nil {
		return nil, err
	}
	if f.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return nil, errors.Join(err, f.journal.Close())
	}
	if err := filelock.Exclusive(f.file); err != nil {
		return nil, errors.Join(fmt.Errorf("%s is %w", path, err), f.close())
	}
	if err := f.cutTornWrite(next); err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// openJournal finds the last checkpoint that the file has reached, and returns
// the announcement that follows it, if there is one.
func (f *resultFile) openJournal(path string, s settings) (next *announcement, err error) {
	size := int64(-1)
	f.journal, err = journal.Open(path+ResumeSuffix, journal.Format{Name: "boyi-analysis", Version: 1}, s, func(a announcement) error {
		if size < 0 {
			size = sizeOf(path) // Only now is the journal locked, and the size final.
		}
		if a.Bytes <= size {
			f.reached, next = a.checkpoint, nil
		} else if next == nil {
			next = &a
		}
		return nil
	})
	return next, err
}

// cutTornWrite verifies the file, and leaves it open at its checkpoint.
func (f *resultFile) cutTornWrite(next *announcement) error {
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, f.file, f.reached.Bytes); err != nil {
		return err
	}
	torn, err := io.ReadAll(io.NewSectionReader(f.file, f.reached.Bytes, headBytes))
	if err != nil {
		return err
	}
	if sum.Sum32() != f.reached.Output || len(torn) > 0 && (next == nil || !bytes.HasPrefix(next.Head, torn)) {
		return fmt.Errorf("%s has been changed since it was written: name another file, or remove it", f.file.Name())
	}
	if next == nil {
		return nil
	}
	if err := f.file.Truncate(f.reached.Bytes); err != nil {
		return err
	}
	// Said again, the checkpoint supersedes the announcements that came to nothing.
	return f.journal.Append(announcement{checkpoint: f.reached})
}

func (f *resultFile) startsWith(text string) bool {
	head := make([]byte, len(text))
	_, err := f.file.ReadAt(head, 0)
	return err == nil && string(head) == text
}

func (f *resultFile) write(output []byte, after checkpoint) error {
	after.Bytes = f.reached.Bytes + int64(len(output))
	after.Output = crc32.Update(f.reached.Output, crc32.IEEETable, output)
	if err := f.journal.Append(announcement{after, output[:min(len(output), headBytes)]}); err != nil {
		return err
	}
	f.reached = after
	_, err := f.file.Write(output)
	return err
}

func (f *resultFile) close() error {
	return errors.Join(f.file.Sync(), f.file.Close(), f.journal.Close())
}
