// Package body reads a robots.txt no further than it counts.
package body

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/robotsaudit/robotsaudit/engine"
)

// Limit is one byte past what counts, so that the engine sees that there was more.
const Limit = engine.MaxSize + 1

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Read returns the first [Limit] bytes of r.
func Read(r io.Reader) (string, error) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	_, err := buffer.ReadFrom(io.LimitReader(r, Limit))
	return buffer.String(), err
}

// ErrEncoding marks a body that may be sound, but that we cannot unpack.
var ErrEncoding = errors.New("unsupported Content-Encoding")

// ReadEncoded is [Read] for an HTTP body, so the limit applies after unpacking.
func ReadEncoded(r io.Reader, contentEncoding string) (text string, err error) {
	switch strings.ToLower(contentEncoding) {
	case "gzip", "x-gzip":
		r, err = gzip.NewReader(r)
	case "deflate":
		r, err = zlib.NewReader(r)
	case "br", "zstd", "compress":
		err = fmt.Errorf("%w %s", ErrEncoding, contentEncoding)
	}
	if errors.Is(err, io.EOF) {
		return "", nil // an empty body has no header to unpack
	}
	if err != nil {
		return "", err
	}
	return Read(r)
}
