package index

import (
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/robotsaudit/robotsaudit/internal/source/robots"
)

// A Catalog is the [Table] for sources that are no index. It holds their entries
// in memory. Once it is sealed, it is safe for concurrent use.
type Catalog struct {
	location string
	bodies   *bodyStore
	encoder
	hasDates bool

	// blocks hold the entries. Each follows the place of the previous entry whose key has the same hash.
	blocks [][]byte
	latest map[uint64]place
	seed   maphash.Seed
	entry  []byte
}

// A place has a block's number, from 1, in its high half, and an offset in that block in its low half. 0 is none.
type place uint64

const (
	placeSize = 8
	blockSize = 256 << 10
)

var catalogs atomic.Int64

// NewCatalog starts a catalog that reads the files on disk with readPath.
func NewCatalog(readPath func(path string) (string, error)) *Catalog {
	return &Catalog{
		location: fmt.Sprint("catalog ", catalogs.Add(1)), bodies: newBodyStore(readPath),
		latest: map[uint64]place{}, seed: maphash.MakeSeed(),
	}
}

// Add lists a file.
func (c *Catalog) Add(file *robots.File) (err error) {
	var body int
	var failure error
	if file.IsOnDisk {
		body = c.bodies.numberOfPath(file.Path)
	} else {
		var text string
		text, failure = file.Read()
		if robots.IsFatal(failure) {
			return failure
		}
		if failure == nil {
			body, err = c.bodies.numberOfBody(text)
		}
	}
	c.hasDates = c.hasDates || !file.CapturedAt.IsZero()

	hash := maphash.String(c.seed, keyOf(file.Site))
	c.entry = c.appendEntry(binary.LittleEndian.AppendUint64(c.entry[:0], uint64(c.latest[hash])), file, body, failure)
	if len(c.blocks) == 0 || len(c.blocks[len(c.blocks)-1])+len(c.entry) > blockSize {
		c.blocks = append(c.blocks, make([]byte, 0, blockSize))
	}
	block := &c.blocks[len(c.blocks)-1]
	c.latest[hash] = place(len(c.blocks))<<32 | place(len(*block))
	*block = append(*block, c.entry...)
	return err
}

// Seal frees what only [Catalog.Add] needs.
func (c *Catalog) Seal() { c.bodies.numbers = nil }

// Close removes the temporary file.
func (c *Catalog) Close() { c.bodies.spool.close() }

// HasDates implements [Table].
func (c *Catalog) HasDates() bool { return c.hasDates }

// Files implements [Table].
func (c *Catalog) Files() iter.Seq2[*robots.File, error] {
	return func(yield func(*robots.File, error) bool) {
		for _, block := range c.blocks {
			for len(block) > 0 {
				var entry []byte
				entry, block = cutField(block[placeSize:])
				if !yield(c.fileOf(entry), nil) {
					return
				}
			}
		}
	}
}

func (c *Catalog) appendFiles(dst []*robots.File, key string) ([]*robots.File, error) {
	first := len(dst)
	for at := c.latest[maphash.String(c.seed, key)]; at != 0; {
		stored := c.blocks[at>>32-1][uint32(at):]
		if entry, _ := cutField(stored[placeSize:]); string(keyIn(entry)) == key {
			dst = append(dst, c.fileOf(entry))
		}
		at = place(binary.LittleEndian.Uint64(stored))
	}
	slices.Reverse(dst[first:])
	return dst, nil
}

func (c *Catalog) fileOf(entry []byte) *robots.File {
	file, number := decode(entry, c.location, c.names)
	if number != noBody {
		c.bodies.attach(file, number)
	}
	return file
}
